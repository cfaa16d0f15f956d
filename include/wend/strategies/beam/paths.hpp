// The paths that lead to a beam's nodes. They share their beginnings, and those that died out are
// dropped by mark and compact, so the memory follows the width and the depth rather than their
// product.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/containers/node_id.hpp"
#include "wend/containers/vector.hpp"

namespace wend::detail {

template <class Action>
struct BeamPath {
  std::vector<Action> actions;
  std::size_t root = 0;  ///< Which node of the first layer it leaves from.
};

template <class Action>
class BeamPaths {
 public:
  explicit BeamPaths(Budget& budget) : budget_(&budget), links_(budget), places_(budget) {}

  /// Forgets every path, and keeps the memory.
  void clear() {
    links_.clear();
    layer_ = pinned_ = root_mark;
  }

  /// Makes room for a layer of up to `count` nodes.
  [[nodiscard]] bool open_layer(std::size_t count) {
    if (links_.size() + count > links_.capacity()) {
      if (!compact()) return false;
      // Most of the time of `compact` goes on the links that stay, so leave room for many more than
      // those.
      const std::size_t room = 2 * links_.size() + layers_between_compactions * count;
      if (room >= root_mark) budget_->stop(Status::memory_limit);
      if (room >= root_mark || !links_.reserve(room)) return false;
    }
    opened_ = static_cast<std::uint32_t>(links_.size());
    return true;
  }
  /// Adds a node to the open layer, as a child of a node in the last.
  [[nodiscard]] bool add(std::uint32_t parent, const Action& action) {
    links_.push_back({layer_ + parent, action});
    return std::is_trivially_destructible_v<Action> || !budget_->stopped_by();
  }
  void close_layer() { layer_ = opened_; }

  /// The action that led to a node of the last layer; null in the first.
  [[nodiscard]] const Action* last(std::size_t node) const {
    return layer_ == root_mark ? nullptr : &links_[layer_ + node].action;
  }

  [[nodiscard]] BeamPath<Action> path(std::size_t node) const {
    BeamPath<Action> path;
    std::size_t at = layer_ + node;
    for (; at < root_mark; at = links_[at].parent) path.actions.push_back(links_[at].action);
    std::reverse(path.actions.begin(), path.actions.end());
    path.root = at - root_mark;
    return path;
  }

  /// Keeps the path to a node of the last layer from now on, in place of the one that was pinned.
  void pin(std::size_t node) { pinned_ = end_of(node); }

  // The paths as a tree for `route_to`. Its numbers hold until the next layer is opened.
  [[nodiscard]] NodeId end_of(std::size_t node) const { return static_cast<NodeId>(layer_ + node); }
  [[nodiscard]] NodeId pinned() const { return pinned_; }
  [[nodiscard]] NodeId parent(NodeId id) const {
    return id < root_mark ? links_[id].parent : no_node;
  }
  [[nodiscard]] const Action& action(NodeId id) const { return links_[id].action; }
  [[nodiscard]] std::size_t start(NodeId root) const { return root - root_mark; }

 private:
  static constexpr std::uint32_t root_mark = 1U << 31;
  static constexpr std::size_t layers_between_compactions = 16;

  struct Link {
    std::uint32_t parent;  // An earlier link, or `root_mark` plus a root.
    Action action;
  };

  /// Drops the links that lead to no node of the last layer, and not to the pinned one.
  [[nodiscard]] bool compact() {
    if (layer_ == root_mark) return true;
    // First a mark on each link that stays, then its new place. The spare slot takes the roots'.
    const auto size = static_cast<std::uint32_t>(links_.size());
    if (!places_.enlarge(std::size_t{size} + 1)) return false;
    std::fill(places_.data(), places_.data() + layer_, 0);
    std::fill(places_.data() + layer_, places_.data() + size, 1);
    places_[std::min(pinned_, size)] = 1;
    for (std::uint32_t i = size; i-- > 0;) places_[std::min(links_[i].parent, size)] |= places_[i];

    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < size; ++i) {
      const std::uint32_t stays = std::exchange(places_[i], kept);
      if (links_[i].parent < root_mark) links_[i].parent = places_[links_[i].parent];
      if constexpr (std::is_trivially_copyable_v<Link>) {
        links_[kept] = links_[i];
      } else if (kept != i) {
        std::swap(links_[kept], links_[i]);  // The dead go to the end, still counted.
      }
      kept += stays;
    }
    if (pinned_ < root_mark) pinned_ = places_[pinned_];
    layer_ = kept - (size - layer_);
    links_.truncate(kept);
    return true;
  }

  Budget* budget_;
  Vector<Link> links_;
  Vector<std::uint32_t> places_;
  std::uint32_t layer_ = root_mark;  // Where the last layer begins.
  NodeId pinned_ = root_mark;
  std::uint32_t opened_ = 0;
};

}  // namespace wend::detail
