// Looking up a state in a large hash table misses the cache twice, at the slot and at the node.
// Children wait here so that the misses of many overlap: group prefetching (Chen et al., 2004).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

namespace wend::detail {

/// `Child` has a member `key`. Only small and plain children wait, since others are slow to copy.
template <class Child>
class ChildBatch {
 public:
  static constexpr bool is_possible = std::is_trivially_copy_constructible_v<Child> &&
                                      std::is_trivially_destructible_v<Child> &&
                                      sizeof(Child) <= 88;

  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// True if the batch is now full, and must be flushed.
  template <class Table>
  [[nodiscard]] bool push(const Table& table, const Child& child) {
    hashes_[size_] = table.prefetch_slot(child.key);
    std::construct_at(&waiting_[size_].child, child);
    return ++size_ == capacity;
  }

  /// Calls `admit(child, lookup)` for each child, in order.
  template <class Table, class Admit>
  [[gnu::noinline, gnu::flatten]] void flush(const Table& table, const Admit& admit) {
    const std::size_t count = std::exchange(size_, 0);
    for (std::size_t i = 0; i < count; ++i) table.prefetch_node(hashes_[i]);
    for (std::size_t i = 0; i < count; ++i) {
      admit(waiting_[i].child, table.look_up(waiting_[i].child.key, hashes_[i]));
    }
  }

 private:
  static constexpr std::size_t capacity = is_possible ? 64 : 0;

  union Uninitialised {
    Uninitialised() {}  // NOLINT(modernize-use-equals-default): that would be deleted
    std::conditional_t<is_possible, Child, char> child;
  };

  std::size_t size_ = 0;
  std::array<std::uint64_t, capacity> hashes_;
  std::array<Uninitialised, capacity> waiting_;
};

}  // namespace wend::detail
