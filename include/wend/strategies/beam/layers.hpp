// The part of a beam search that knows nothing of states: its user scores the children of the last
// layer, and this keeps the best, has them made, and remembers their paths. A child costs only a
// score until it is chosen.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "wend/containers/vector.hpp"
#include "wend/strategies/beam/paths.hpp"
#include "wend/strategies/beam/select.hpp"

namespace wend::detail {

template <class Node, class Action>
class BeamLayers {
 public:
  /// How a child came about.
  struct Step {
    std::uint32_t parent;
    Action action;
  };

  explicit BeamLayers(Budget& budget)
      : paths_(budget), nodes_(budget), next_(budget), chosen_(budget) {}

  /// Begins anew. False, here and below, if the memory limit stopped the search.
  [[nodiscard]] bool start(std::span<const Node> roots) {
    paths_.clear();
    size_ = 0;
    if (!nodes_.enlarge(roots.size())) return false;
    std::copy(roots.begin(), roots.end(), nodes_.begin());
    size_ = roots.size();
    return true;
  }

  [[nodiscard]] std::span<const Node> nodes() const { return {nodes_.data(), size_}; }
  [[nodiscard]] const BeamPaths<Action>& paths() const { return paths_; }
  void pin(std::size_t node) { paths_.pin(node); }

  /// Replaces the layer by the children with the `width` least scores. `make(index, node)` fills
  /// in the node for `scores[index]` and gives its `Step`, or nothing to leave it out.
  template <class Score, class Make>
  [[nodiscard]] bool advance(std::span<const Score> scores, std::size_t width, Make&& make) {
    if (!chosen_.enlarge(selection_room(scores.size()))) return false;
    const std::span<const std::uint32_t> chosen = select_best(scores, width, chosen_);
    if (!next_.enlarge(chosen.size()) || !paths_.open_layer(chosen.size())) return false;
    std::size_t size = 0;
    for (const std::uint32_t index : chosen) {
      const std::optional<Step> step = make(index, next_[size]);
      if (!step) continue;
      if (!paths_.add(step->parent, step->action)) return false;
      ++size;
    }
    paths_.close_layer();
    std::swap(nodes_, next_);
    size_ = size;
    return true;
  }

 private:
  BeamPaths<Action> paths_;
  Vector<Node> nodes_;
  Vector<Node> next_;
  Vector<std::uint32_t> chosen_;
  std::size_t size_ = 0;
};

}  // namespace wend::detail
