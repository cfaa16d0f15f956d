// A `Card` as the solver's `Device`.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "wend/cuda/card_stack.hpp"
#include "wend/tiles/tables/device.hpp"

namespace wend::detail::gpu {

class CardDevice : public tiles::Device {
 public:
  CardDevice(std::unique_ptr<Card> card, std::optional<int> index, MemoryLimits limits,
             SearchTuning tuning = {})
      : card_(std::move(card)),
        index_(index),
        limits_(limits),
        tuning_(tuning),
        memory_(*card_, limits) {}

  /// Leaves the card idle, as starting it takes longer than most boards do.
  void open(int process_on_host) override {
    const std::scoped_lock lock(opening_);
    if (!name_.empty()) return;
    if (limits_.whole < limits_.least_to_search) {
      throw DeviceError("the limit on GPU memory is too low: a search needs " +
                        std::to_string(limits_.least_to_search / mebibyte) +
                        " MiB beside its tables; raise the limit, or use the CPU");
    }
    const int cards = count_cards();
    const int index = index_.value_or(process_on_host % cards);
    if (index < 0 || index >= cards) {
      throw DeviceError("there is no GPU " + std::to_string(index) + "; give one from 0 to " +
                        std::to_string(cards - 1));
    }
    CardInfo info{};
    check(card_->select(index, info));
    if (constexpr int turing = 75; info.compute_capability < turing) {
      throw DeviceError(std::string("the ") + info.name +
                        " is too old; use a GPU of compute capability 7.5 or later, or the CPU");
    }
    name_ = info.name;
  }

  std::unique_ptr<DeviceStack<TileStep>> stack(const tiles::PatternTables& tables,
                                               std::span<const tiles::Board<>> starts) override {
    if (TableAccess::set(tables)->groups() > most_groups) return nullptr;
    return std::make_unique<CardStack>(*card_, memory_, tuning_, tables, starts, searching_);
  }

  /// The card's model, once a `Solver` has been given it.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  int count_cards() {
    Presence presence{};
    int cards = 0;
    if (const Failure failure = card_->count(presence, cards)) {
      throw DeviceError(std::string("CUDA cannot start: ") + failure +
                        "; see whether nvidia-smi works, or use the CPU");
    }
    if (presence == Presence::no_driver) {
      throw DeviceError("no NVIDIA driver is installed; install one, or use the CPU");
    }
    if (presence == Presence::old_driver) {
      throw DeviceError(
          "the NVIDIA driver is older than the CUDA toolkit of this build; update the driver, "
          "build "
          "with an older toolkit, or use the CPU");
    }
    if (presence == Presence::no_card || cards < 1) {
      throw DeviceError("no GPU was found; check CUDA_VISIBLE_DEVICES, or use the CPU");
    }
    return cards;
  }

  std::unique_ptr<Card> card_;
  std::optional<int> index_;
  MemoryLimits limits_;
  SearchTuning tuning_;
  CardMemory memory_;
  std::string name_;
  std::mutex opening_;
  std::atomic<bool> searching_ = false;
};

}  // namespace wend::detail::gpu
