// Landmarks for a map that changes. They are built on a copy, and still never overestimate while no
// cell is cheaper than it was there: a door may shut, and open again.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "wend/grid/steps.hpp"
#include "wend/heuristics/landmarks.hpp"

namespace wend::detail {

/// Steps at whole costs, rounded down, with the map's cheapest cell counting as 1.
class WholeSteps : public grid::Steps {
 public:
  using Cost = std::int64_t;

  explicit WholeSteps(std::shared_ptr<const grid::Map> map)
      : Steps(*map, {}),
        scale_(map->is_uniform() ? 0 : 1 / map->least_cost()),
        owned_(std::move(map)) {}

  template <class Add>
  void successors(State cell, Add add) const {
    for_each_step(cell, [&](State next, Heading heading) { add(next, price(heading, next)); });
  }
  template <class Add>
  void predecessors(State cell, Add add) const {
    for_each_step(cell, [&](State before, Heading heading) { add(before, price(heading, cell)); });
  }

 private:
  [[nodiscard]] Cost price(Heading heading, State entered) const {
    const Cost length = step_length<Cost>(heading);
    if (scale_ == 0) return length;
    constexpr double dearest = 1e6;  // No sum overflows.
    const double cost = std::min(layout().cost(entered) * scale_, dearest);
    return static_cast<Cost>(static_cast<double>(length) * cost);
  }

  double scale_;  // 0 if all cells cost the same.
  std::shared_ptr<const grid::Map> owned_;
};

class MapLandmarks {
 public:
  /// They cover the region of `root`.
  MapLandmarks(const grid::Map& map, grid::Cell root, std::size_t count, Limits limits)
      : then_(std::make_shared<const grid::Map>(map)),
        marks_(WholeSteps(then_), root, count, std::move(limits)),
        revision_(map.revision()),
        has_gain_(static_cast<std::size_t>(map.height())) {}

  [[nodiscard]] const Landmarks<WholeSteps>& marks() const { return marks_; }
  /// The cost that they count as 1.
  [[nodiscard]] double least_cost() const { return then_->least_cost(); }
  [[nodiscard]] bool was_uniform() const { return then_->is_uniform(); }

  /// Whether they may be used on the map as it is now. It looks only at rows that have changed.
  [[nodiscard]] bool hold_for(const grid::Map& map) {
    if (MapAccess::form(map) != MapAccess::form(*then_)) return false;
    if (revision_ != map.revision()) {
      holds_ = true;
      for (int y = 0; y < map.height(); ++y) {
        std::uint8_t& gains = has_gain_[static_cast<std::size_t>(y)];
        if (MapAccess::row_revision(map, y) > revision_) gains = has_gain(map, y) ? 1 : 0;
        holds_ &= gains == 0;
      }
      revision_ = map.revision();
    }
    return holds_;
  }

 private:
  [[nodiscard]] bool has_gain(const grid::Map& map, int y) const {
    for (grid::Cell at{0, y}; at.x < map.width(); ++at.x) {
      if (map.is_open(at) &&
          (map.surface(at) != then_->surface(at) || map.cost(at) < then_->cost(at))) {
        return true;
      }
    }
    return false;
  }

  std::shared_ptr<const grid::Map> then_;
  Landmarks<WholeSteps> marks_;
  std::uint64_t revision_;
  std::vector<std::uint8_t> has_gain_;  // For each row: whether a cell has opened or got cheaper.
  bool holds_ = true;
};

}  // namespace wend::detail
