// A card that the host plays, with the step that nvcc compiles for a real one.
#pragma once

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "wend/cuda/card.hpp"

namespace wend_test {

namespace gpu = wend::detail::gpu;

/// A warp of one lane.
struct LoneLane {
  static std::uint32_t lane() { return 0; }
  static std::uint32_t ballot(bool flag) { return flag ? 1 : 0; }
  static std::uint32_t from_first_lane(std::uint32_t value) { return value; }
  // Relaxed, as CUDA's are, so that ThreadSanitizer sees a race that they would not prevent.
  static gpu::Counter add(gpu::Counter* at, gpu::Counter value) {
    return __atomic_fetch_add(at, value, __ATOMIC_RELAXED);
  }
  static gpu::Counter exchange(gpu::Counter* at, gpu::Counter value) {
    return __atomic_exchange_n(at, value, __ATOMIC_RELAXED);
  }
};

/// Where 32 threads meet. Each brings some bits, and all leave with the bits of all.
class Meeting {
 public:
  std::uint32_t join(std::uint32_t bits) {
    std::unique_lock lock(mutex_);
    gathered_ |= bits;
    if (const std::uint64_t meeting = arrivals_++ / gpu::warp_size;
        arrivals_ % gpu::warp_size != 0) {
      ended_.wait(lock, [&] { return arrivals_ / gpu::warp_size > meeting; });
    } else {
      result_ = gathered_;
      gathered_ = 0;
      ended_.notify_all();
    }
    return result_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable ended_;
  std::uint64_t arrivals_ = 0;
  std::uint32_t gathered_ = 0;
  std::uint32_t result_ = 0;
};

/// One lane of 32, each on a thread.
struct ThreadLane : LoneLane {
  Meeting* meeting;
  std::uint32_t number;

  [[nodiscard]] std::uint32_t lane() const { return number; }
  [[nodiscard]] std::uint32_t ballot(bool flag) const {
    return meeting->join(flag ? 1U << number : 0);
  }
  [[nodiscard]] std::uint32_t from_first_lane(std::uint32_t value) const {
    return meeting->join(number == 0 ? value : 0);
  }
};

class HostCard final : public gpu::Card {
 public:
  // What the machine has.
  gpu::Presence presence = gpu::Presence::present;
  int cards = 1;
  int compute_capability = 90;
  std::uint64_t memory = 64 << 20;
  std::uint64_t claimed_free = 0;  ///< If not 0, it is reported in place of what is free.
  bool has_whole_warps = false;
  /// Called before each launch, which it may fail.
  std::function<gpu::Failure(const gpu::Launch&)> on_launch;

  // What was done with it.
  int selected = -1;
  bool was_started = false;
  std::uint64_t most_allocated = 0;
  std::uint64_t largest_upload = 0;
  std::uint64_t largest_uploads = 0;
  std::uint64_t launches = 0;

  gpu::Failure count(gpu::Presence& found, int& number) override {
    found = presence;
    number = cards;
    return nullptr;
  }
  gpu::Failure select(int index, gpu::CardInfo& info) override {
    selected = index;
    info = {"host card", compute_capability};
    return nullptr;
  }

  gpu::Failure free_bytes(std::uint64_t& bytes) override {
    was_started = true;
    bytes = claimed_free != 0 ? claimed_free : memory - allocated_;
    return nullptr;
  }
  gpu::Failure allocate(std::size_t bytes, void*& block) override {
    block = nullptr;
    if (allocated_ + bytes > memory) return nullptr;
    std::vector<unsigned char> dirty(bytes, 0xa5);
    block = dirty.data();
    blocks_[block] = std::move(dirty);
    most_allocated = std::max(most_allocated, allocated_ += bytes);
    return nullptr;
  }
  void release(void* block) override {
    allocated_ -= blocks_.at(block).size();
    blocks_.erase(block);
  }

  gpu::Failure clear(void* block, std::size_t bytes) override {
    if (!holds(block, bytes)) return bad_address;
    std::memset(block, 0, bytes);
    return nullptr;
  }
  gpu::Failure upload(void* to, const void* host, std::size_t bytes) override {
    if (!holds(to, bytes)) return bad_address;
    if (bytes > largest_upload) largest_uploads = 0;
    largest_upload = std::max<std::uint64_t>(largest_upload, bytes);
    if (bytes == largest_upload) ++largest_uploads;
    std::memcpy(to, host, bytes);
    return nullptr;
  }
  gpu::Failure download(void* host, const void* from, std::size_t bytes) override {
    if (!holds(from, bytes)) return bad_address;
    std::memcpy(host, from, bytes);
    return nullptr;
  }

  gpu::Failure launch(const gpu::Launch& launch) override {
    ++launches;
    if (const gpu::Failure failure = on_launch ? on_launch(launch) : nullptr) return failure;
    if (launch.parents.count == 0) return "an empty launch";
    if (!is_on_card(launch)) return bad_address;
    if (has_whole_warps) {
      run_whole_warps(launch);
      return nullptr;
    }
    // A card keeps no order among its threads.
    LoneLane lane;
    const std::uint32_t count = launch.parents.count;
    for (std::uint32_t thread = 0; thread < count; ++thread) {
      expand(launch, launches % 2 == 0 ? thread : count - 1 - thread, lane);
    }
    return nullptr;
  }

 private:
  static constexpr gpu::Failure bad_address = "an address is not the card's";

  [[nodiscard]] bool holds(const void* address, std::size_t bytes) const {
    auto block = blocks_.upper_bound(address);
    if (block == blocks_.begin()) return false;
    const std::vector<unsigned char>& data = (--block)->second;
    return std::less_equal<const void*>()(static_cast<const unsigned char*>(address) + bytes,
                                          data.data() + data.size());
  }

  /// The host could read its own memory where a card could not.
  [[nodiscard]] bool is_on_card(const gpu::Launch& launch) const {
    const gpu::Tables& tables = launch.tables;
    const std::array<const void*, 8> addresses{tables.transitions,
                                               tables.links,
                                               tables.changes,
                                               tables.words,
                                               launch.stack,
                                               launch.parents.stack,
                                               launch.transpositions.entries,
                                               launch.counts};
    return std::all_of(addresses.begin(), addresses.end(), [&](const void* address) {
      return address == nullptr || holds(address, 1);
    });
  }

  static void run_whole_warps(const gpu::Launch& launch) {
    Meeting meeting;
    std::vector<std::thread> lanes;
    lanes.reserve(gpu::warp_size);
    for (std::uint32_t number = 0; number < gpu::warp_size; ++number) {
      lanes.emplace_back([&, number] {
        ThreadLane lane{{}, &meeting, number};
        for (std::uint32_t first = 0; first < launch.parents.count; first += gpu::warp_size) {
          expand(launch, first + number, lane);
        }
      });
    }
    for (std::thread& lane : lanes) lane.join();
  }

  std::map<const void*, std::vector<unsigned char>> blocks_;
  std::uint64_t allocated_ = 0;
};

}  // namespace wend_test
