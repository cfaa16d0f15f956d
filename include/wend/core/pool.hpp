// The memory that a `Workspace` keeps between searches.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <utility>

#include "wend/core/look_schedule.hpp"
#include "wend/system/block.hpp"

namespace wend::detail {

/// Of an array of slots that each begin with a 32-bit number. A search that writes only numbers
/// from `next` up can tell them from the old ones, and so need not clear the array.
struct Stamp {
  /// As `slot_bytes`: the block has no numbers, and each of its users leaves it all zeros.
  static constexpr std::uint32_t left_zero = 1;

  std::uint32_t next = 0;
  std::uint32_t slot_bytes = 0;  ///< 0 for a block that is no such array.
};

struct StampedBlock {
  Block block;
  Stamp stamp{};
};

/// A spare block holds its own record in its first bytes, so keeping one allocates nothing.
class Pool {
  struct Spare {
    StampedBlock held;
    Spare* next;
  };

 public:
  /// Of a block that it keeps.
  static constexpr std::size_t least_bytes = sizeof(Spare);

  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() { clear(); }

  [[nodiscard]] std::uint64_t bytes() const { return bytes_ + look_block.size(); }
  /// Without the check's block. A search's statistics leave that out, as they do its steps.
  [[nodiscard]] std::uint64_t spare_bytes() const { return bytes_; }

  /// A block of `least` to `most` bytes, or an empty one. It begins with zeros, where its record
  /// was, and is otherwise as it was left. If there is none, one that is too small is freed, as the
  /// caller's new block will do its work too. So a problem that keeps growing leaves no trail.
  [[nodiscard]] StampedBlock take(std::size_t least, std::uint64_t most, std::size_t slot_bytes) {
    Spare** outgrown = nullptr;
    for (Spare** link = &shelf_for(least, slot_bytes != 0); *link != nullptr;
         link = &(*link)->next) {
      const auto& [block, stamp] = (*link)->held;
      if (block.size() > most || stamp.slot_bytes != slot_bytes) continue;
      if (block.size() >= least) return remove(*link);
      outgrown = link;
    }
    if (outgrown != nullptr) remove(*outgrown);
    return {};
  }

  void keep(StampedBlock spare) {
    Spare*& first = shelf_for(spare.block.size(), spare.stamp.slot_bytes != 0);
    bytes_ += spare.block.size();
    void* const place = spare.block.as<void>();
    first = ::new (place) Spare{std::move(spare), first};
  }

  [[gnu::cold, gnu::noinline]] void clear() {
    for (Spare*& first : shelves_) {
      while (first != nullptr) remove(first);
    }
    look_block.reset();
  }

  std::atomic<bool> in_use = false;
  /// For the check of a problem's claims, which later searches carry on.
  LookSchedules looks;
  Block look_block;

 private:
  /// The first shelf has the few stamped blocks. Each other has the sizes of one bit width.
  Spare*& shelf_for(std::uint64_t bytes, bool stamped) {
    return shelves_[stamped ? 0 : static_cast<std::size_t>(64 - std::countl_zero(bytes))];
  }

  StampedBlock remove(Spare*& link) {
    StampedBlock taken = std::move(link->held);
    link = link->next;
    bytes_ -= taken.block.size();
    std::memset(taken.block.as<void>(), 0, sizeof(Spare));
    return taken;
  }

  std::uint64_t bytes_ = 0;
  std::array<Spare*, 65> shelves_{};
};

}  // namespace wend::detail
