// The memory that a `Workspace` keeps between searches.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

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

class Pool {
 public:
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// A block of `least` to `most` bytes, or an empty one.
  [[nodiscard]] StampedBlock take(std::size_t least, std::uint64_t most, std::size_t slot_bytes) {
    std::vector<StampedBlock>& shelf = shelf_for(least, slot_bytes != 0);
    for (std::size_t i = shelf.size(); i-- > 0;) {
      const std::size_t size = shelf[i].block.size();
      if (size < least || size > most || shelf[i].stamp.slot_bytes != slot_bytes) continue;
      StampedBlock taken = std::exchange(shelf[i], std::move(shelf.back()));
      shelf.pop_back();
      bytes_ -= taken.block.size();
      return taken;
    }
    return {};
  }

  void keep(StampedBlock spare) noexcept {
    const std::size_t size = spare.block.size();
    WEND_DETAIL_TRY {
      shelf_for(size, spare.stamp.slot_bytes != 0).push_back(std::move(spare));
      bytes_ += size;
    } WEND_DETAIL_CATCH(const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it is freed
    }
  }

  [[gnu::cold]] void clear() {
    for (auto& shelf : shelves_) shelf.clear();
    bytes_ = 0;
  }

  std::atomic<bool> in_use = false;
  /// For the check of a problem's claims, which later searches carry on.
  LookSchedules looks;
  Block look_block;

 private:
  /// The first shelf has the few stamped blocks. Each other has the sizes of one bit width.
  std::vector<StampedBlock>& shelf_for(std::size_t bytes, bool stamped) {
    return shelves_[stamped
                        ? 0
                        : static_cast<std::size_t>(64 - std::countl_zero<std::uint64_t>(bytes))];
  }

  std::uint64_t bytes_ = 0;
  std::array<std::vector<StampedBlock>, 65> shelves_;
};

}  // namespace wend::detail
