// The parents of a tree whose nodes are numbered breadth first, in about half a byte a node.
//
// A node's parent is never before the last node's parent, so the sums `node + parent + 1` rise, and
// each is marked by a bit; a root's parent counts as -1. This is Jacobson's level-order unary
// degree sequence (LOUDS).
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "wend/containers/arena.hpp"
#include "wend/containers/node_id.hpp"

namespace wend::detail {

class LevelOrderTree {
 public:
  explicit LevelOrderTree(Budget& budget) : words_(budget) {}

  /// Adds the next node. A root's parent is `no_node`.
  void push(NodeId parent) {
    if (position(parent) >= end_) add_words(position(parent));
    last_->bits |= std::uint64_t{1} << (position(parent) % 64);
    ++size_;
  }

  /// Takes logarithmic time.
  [[nodiscard]] NodeId parent(NodeId id) const {
    std::size_t word = 0;  // The last with no more than `id` nodes before it.
    for (std::size_t step = std::bit_floor(words_.size()); step != 0; step /= 2) {
      if (word + step < words_.size() && words_[word + step].nodes_before <= id) word += step;
    }
    std::uint64_t bits = words_[word].bits;
    for (NodeId node = words_[word].nodes_before; node < id; ++node) bits &= bits - 1;
    return static_cast<NodeId>(64 * word + static_cast<std::size_t>(std::countr_zero(bits)) - id -
                               1);
  }

 private:
  struct Word {
    std::uint64_t bits;
    NodeId nodes_before;
  };

  [[nodiscard]] std::uint64_t position(NodeId parent) const {
    return std::uint64_t{size_} + NodeId{parent + 1};
  }

  [[gnu::noinline]] void add_words(std::uint64_t at) {
    for (; end_ <= at; end_ += 64) last_ = &words_.emplace(Word{0, size_});
  }

  Arena<Word> words_;
  Word* last_ = nullptr;
  std::uint64_t end_ = 0;  // The bits in `words_`.
  NodeId size_ = 0;
};

}  // namespace wend::detail
