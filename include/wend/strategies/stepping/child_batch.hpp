// Children that have been listed, and not yet entered in the table of states.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace wend::detail {

/// Only small and plain children wait, since others are slow to copy.
template <class Child, std::size_t most = 96>
class ChildBatch {  // NOLINT(*-member-init): a child is written before it is read
 public:
  static constexpr bool is_possible = std::is_trivially_copy_constructible_v<Child> &&
                                      std::is_trivially_destructible_v<Child> &&
                                      sizeof(Child) <= 96;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  const Child& operator[](std::size_t index) const { return waiting_[index].child; }

  /// True if the batch is now full, and must be flushed.
  [[nodiscard]] bool push(const Child& child) {
    std::construct_at(&waiting_[size_].child, child);
    return ++size_ == capacity;
  }

  void clear() { size_ = 0; }

  /// Empties the batch, and calls `admit(child, lookup)` for each in order. A child has a `key` and
  /// the `hash` from `prefetch_slot`. A look-up in a large table misses the cache at the slot and
  /// at the node, and here the misses of many overlap: group prefetching (Chen et al., 2004).
  template <class Table, class Admit>
  [[gnu::noinline, gnu::flatten]] void flush(const Table& table, const Admit& admit) {
    for (std::size_t i = 0; i < size_; ++i) table.prefetch_node((*this)[i].hash);
    const std::size_t count = std::exchange(size_, 0);
    for (std::size_t i = 0; i < count; ++i) {
      const Child& child = (*this)[i];
      admit(child, table.look_up(child.key, child.hash));
    }
  }

 private:
  static constexpr std::size_t capacity = is_possible ? most : 0;

  union Uninitialised {
    Uninitialised() {}  // NOLINT(modernize-use-equals-default): that would be deleted
    std::conditional_t<is_possible, Child, char> child;
  };

  std::size_t size_ = 0;
  std::array<Uninitialised, capacity> waiting_;
};

}  // namespace wend::detail
