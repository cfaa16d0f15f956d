// Divides a card's memory among the pattern tables, the stack and the transposition table, and
// keeps them there from one search to the next.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "wend/cuda/card.hpp"
#include "wend/system/error.hpp"

namespace wend::detail::gpu {

/// After a fault such as an illegal address, CUDA fails every call until the process ends.
inline void check(Failure failure) {
  if (failure == nullptr) return;
  throw DeviceError(std::string("the GPU failed: ") + failure +
                    "; start the program again, or use the CPU");
}

inline constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20;

/// In bytes.
struct MemoryLimits {
  std::uint64_t whole = ~std::uint64_t{0};
  /// Holds some tens of launches of the greatest width.
  std::uint64_t stack = 8192 * mebibyte;
  std::uint64_t transpositions = 16384 * mebibyte;
  /// For the stack and the transposition table. With less, the CPU would be as fast.
  std::uint64_t least_to_search = 16 * mebibyte;
};

/// An array of the host's that does not change while its owner lives.
struct HostArray {
  std::weak_ptr<const void> owner;
  const void* data;
  std::size_t bytes;
};

class CardMemory {
 public:
  CardMemory(Card& card, MemoryLimits limits) : card_(&card), limits_(limits) {}

  /// Gives the place on the card of each array, and copies those that are not there. Other arrays,
  /// and what the stack and the transposition table hold, may be lost.
  std::vector<const void*> place(std::span<const HostArray> arrays) {
    std::uint64_t all = 0;
    std::uint64_t missing = 0;
    for (const HostArray& array : arrays) {
      all += aligned(array.bytes);
      if (find(array) == nullptr) missing += aligned(array.bytes);
    }
    if (used_ + missing > tables_.bytes) {
      copies_.clear();
      used_ = 0;
      if (all > tables_.bytes) divide(all);
    }
    std::vector<const void*> places;
    for (const HostArray& array : arrays) {
      const void* known = find(array);
      places.push_back(known != nullptr ? known : copy(array));
    }
    return places;
  }

  // After `place`:
  [[nodiscard]] std::span<std::uint32_t> stack() const { return stack_.as<std::uint32_t>(); }
  [[nodiscard]] std::span<Entry> transpositions() const { return transpositions_.as<Entry>(); }
  [[nodiscard]] Counts* counts() const { return counts_.as<Counts>().data(); }

  /// Launches are numbered through the life of the transposition table, so it is cleared only once.
  Counter next_launch() { return ++launches_; }

 private:
  struct Release {
    Card* card;
    void operator()(void* data) const { card->release(data); }
  };
  struct Allocation {
    std::unique_ptr<void, Release> data{nullptr, Release{nullptr}};
    std::size_t bytes = 0;

    template <class T>
    [[nodiscard]] std::span<T> as() const {
      return {static_cast<T*>(data.get()), bytes / sizeof(T)};
    }
  };
  struct Copy {
    HostArray source;
    const void* place;
  };

  static std::uint64_t aligned(std::uint64_t bytes) { return (bytes + 255) / 256 * 256; }

  [[nodiscard]] const void* find(const HostArray& array) const {
    for (const auto& [source, place] : copies_) {
      if (source.data == array.data && source.bytes == array.bytes && !source.owner.expired()) {
        return place;
      }
    }
    return nullptr;
  }

  const void* copy(const HostArray& array) {
    void* place = tables_.as<std::byte>().data() + used_;
    check(card_->upload(place, array.data, array.bytes));
    used_ += aligned(array.bytes);
    copies_.push_back({array, place});
    return place;
  }

  /// Another process may take memory between the question and the allocation, so it tries less.
  void divide(std::uint64_t table_bytes) {
    release_all();
    std::uint64_t free = 0;
    check(card_->free_bytes(free));
    const std::uint64_t needed = table_bytes + limits_.least_to_search;
    const std::string need =
        "this search needs " + std::to_string(needed / mebibyte + 1) + " MiB on the GPU";
    if (needed > limits_.whole) {
      throw DeviceError(need + ", and the limit is " + std::to_string(limits_.whole / mebibyte) +
                        " MiB; raise the limit, or use the CPU");
    }
    // The driver needs some for itself.
    for (auto bytes = std::min(limits_.whole, free - free / 16); bytes >= needed;) {
      if (allocate_all(table_bytes, bytes - table_bytes)) return;
      release_all();
      bytes = bytes == needed ? 0 : std::max(bytes / 2, needed);
    }
    throw DeviceError(need + ", which has too little free memory (" +
                      std::to_string(free / mebibyte) +
                      " MiB); end its other programs, or use smaller tables or the CPU");
  }

  bool allocate_all(std::uint64_t table_bytes, std::uint64_t rest) {
    // Room for other tables, so that a batch of several shapes or goals copies each once.
    const std::uint64_t spare = std::min((rest - limits_.least_to_search) / 4, 2048 * mebibyte);
    rest -= spare + sizeof(Counts);
    const std::uint64_t stack =
        std::min(limits_.stack, rest - std::min(limits_.transpositions, rest / 2));
    constexpr std::uint64_t most_entries = ~std::uint32_t{0};
    const std::uint64_t entries =
        std::min(std::min(limits_.transpositions, rest - stack) / sizeof(Entry), most_entries);
    if (!allocate(counts_, sizeof(Counts)) || !allocate(stack_, stack) ||
        !allocate(transpositions_, entries * sizeof(Entry))) {
      return false;
    }
    if (entries > 0) check(card_->clear(transpositions_.data.get(), transpositions_.bytes));
    return allocate(tables_, table_bytes + spare);  // Last, as it stands for them all in `place`.
  }

  bool allocate(Allocation& allocation, std::uint64_t bytes) {
    if (bytes == 0) return true;
    void* data = nullptr;
    check(card_->allocate(static_cast<std::size_t>(bytes), data));
    if (data == nullptr) return false;
    allocation = {{data, Release{card_}}, static_cast<std::size_t>(bytes)};
    return true;
  }

  void release_all() {
    for (Allocation* one : {&tables_, &stack_, &transpositions_, &counts_}) *one = {};
  }

  Card* card_;
  MemoryLimits limits_;
  Allocation tables_;
  Allocation stack_;
  Allocation transpositions_;
  Allocation counts_;
  std::vector<Copy> copies_;
  std::uint64_t used_ = 0;  // Of `tables_`.
  Counter launches_ = 0;
};

}  // namespace wend::detail::gpu
