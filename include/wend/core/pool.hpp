// The memory that a `Workspace` keeps between searches.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "wend/system/block.hpp"

namespace wend::detail {

/// A block, and a number that each of its 32-bit words is below; 0 where none is known. A search
/// that writes only greater words can tell them from the old ones, and so need not clear the block.
struct StampedBlock {
  Block block;
  std::uint32_t stamp = 0;
};

class Pool {
 public:
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// A block of `least` to `most` bytes, or an empty one.
  [[nodiscard]] StampedBlock take(std::size_t least, std::uint64_t most, bool stamped) {
    std::vector<StampedBlock>& shelf = shelf_for(least, stamped);
    for (std::size_t i = shelf.size(); i-- > 0;) {
      if (shelf[i].block.size() < least || shelf[i].block.size() > most) continue;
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
      shelf_for(size, spare.stamp != 0).push_back(std::move(spare));
      bytes_ += size;
    } WEND_DETAIL_CATCH(const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it is freed
    }
  }

  [[gnu::cold]] void clear() {
    for (auto& shelf : shelves_) shelf.clear();
    bytes_ = 0;
  }

  std::atomic<bool> in_use = false;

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
