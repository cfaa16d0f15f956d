// One question to a `Pathfinder`: which search to make next, and what its result means. Most take
// one search. A goal that proves to be out of reach takes another, to the nearest cell.
//
// A query in slices goes on through changes of the map, so that it ends however often they come. It
// is then *overtaken*, and is made once more in case the map has come to rest. If that is overtaken
// too, the answer is as much of its path as holds.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/grid/jumps.hpp"
#include "wend/grid/lines.hpp"
#include "wend/grid/map_landmarks.hpp"
#include "wend/grid/regions.hpp"
#include "wend/strategies/a_star.hpp"

namespace wend::grid {
using Path = Result<Cell, double>;
}  // namespace wend::grid

namespace wend::detail {

/// What a `Pathfinder` has learnt of its map.
struct Survey {
  const grid::Map* map;
  GridRegions regions{};
  std::optional<MapLandmarks> landmarks{};
};

/// The greater of the cost over open ground and what landmarks tell.
template <class Cost>
struct MapEstimate {
  Cost operator()(grid::Cell cell) const {
    const Cost plain = cell_cost * open_distance<Cost>(moves, cell, goal);
    if (!marks) return plain;
    const auto units = std::min<std::int64_t>((*marks)(cell), cost_ceiling<int> - 1);
    return std::max(plain, static_cast<Cost>(units) * unit_cost);
  }

  grid::Moves moves{};
  grid::Cell goal;
  Cost cell_cost = 1;
  Cost unit_cost = 1;  ///< Of the landmarks' unit.
  std::optional<LandmarkHeuristic<WholeSteps>> marks{};
};

class PathQuery {
  using Cell = grid::Cell;
  using Path = grid::Path;

 public:
  PathQuery(Survey& survey, Cell start, Cell goal, Limits limits)
      : survey_(&survey), start_(start), goal_(goal), limits_(std::move(limits)) {
    if (!is_zero_or_more(limits_.max_seconds)) reject("the time limit is negative or not a number");
    begin();
  }

  /// Begins again, on the map as it is now. The limits go on counting.
  void begin() {
    revision_ = map().revision();
    partial_.clear();
    MapAccess::checked(map(), goal_);
    if (!map().is_open(MapAccess::checked(map(), start_))) end({.status = Status::unsolvable});
    wants_regions_ = map().surface(goal_) != map().surface(start_);
    method_ = map().is_uniform() ? Method::whole_jumps : Method::real_jumps;
  }

  [[nodiscard]] Cell start() const { return start_; }
  [[nodiscard]] std::optional<Path>& answer() { return answer_; }
  [[nodiscard]] const std::optional<Path>& answer() const { return answer_; }
  /// While no search is under way.
  [[nodiscard]] Path unfinished() const {
    return {.status = Status::unfinished, .partial = partial_, .stats = stats_};
  }

  /// If so, `find_regions` comes next; else `with_search`.
  [[nodiscard]] bool lacks_regions() const { return wants_regions_ && !knows_regions(); }

  /// Works on at most so many rows, and gives how many that was.
  std::uint64_t find_regions(std::uint64_t rows, std::optional<double> seconds) {
    Budget budget(limits_left());
    if (seconds) budget.pause_at(*seconds);
    const std::uint64_t done = survey_->regions.find(map(), revision_, budget, rows);
    stats_.seconds += budget.seconds();
    if (const auto limit = budget.stopped_by()) {
      end({.status = *limit, .partial = std::move(partial_), .stopped_by = limit});
    }
    return done;
  }

  /// Calls `search(problem, strategy, limits)`. Its result must come back to `take`.
  template <class Search>
  void with_search(const Search& search) {
    is_reachable_ = knows_regions();
    target_ = is_reachable_ ? survey_->regions.nearest(map(), start_, goal_) : goal_;
    Limits limits = limits_left();
    is_cut_short_ = !is_reachable_ && patience() < limits.max_expanded;
    if (is_cut_short_) limits.max_expanded = patience();
    if (method_ != Method::whole_jumps) {
      return search(CheapestJumps<double>(map(), target_, method_ == Method::steps),
                    strategy<double>(), std::move(limits));
    }
    if (has_cost_limit()) {
      limits.max_cost = limits.max_cost / map().least_cost() * straight_step<int> + 0.5;
    }
    search(CheapestJumps<int>(map(), target_), strategy<int>(), std::move(limits));
  }

  template <class Cost>
  void take(Result<Cell, Cost> result) {
    Path path = in_cells(std::move(result));
    stats_ = path.stats;
    if ((path.status == Status::unsolvable && !is_reachable_) ||
        (path.status == Status::node_limit && is_cut_short_)) {
      wants_regions_ = true;
      partial_ = std::move(path.partial);
    } else if (is_overtaken() && !path.stopped_by && !std::exchange(is_repeat_, true)) {
      begin();
    } else if (method_ != Method::steps && !is_overtaken() && needs_steps(path)) {
      method_ = Method::steps;
    } else if (path && target_ != goal_) {
      end({.status = Status::unsolvable, .partial = std::move(path.actions)});
    } else {
      end(std::move(path));
    }
  }

  /// For a search that is given up.
  void drop(const Statistics& spent) { stats_ = followed_by(stats_, spent); }

  /// A search's result as the user gets it, with the statistics of those before it.
  template <class Cost>
  [[nodiscard]] Path in_cells(Result<Cell, Cost> result) const {
    Path path{result.status,
              std::move(result.actions),
              static_cast<double>(result.cost),
              static_cast<double>(result.lower_bound),
              result.optimal,
              0,
              std::move(result.partial),
              result.stopped_by,
              followed_by(stats_, result.stats)};
    const JumpProblem jumps(map(), target_);
    path.actions = jumps.cells(start_, std::move(path.actions));
    path.partial = jumps.cells(start_, std::move(path.partial));
    if constexpr (std::is_integral_v<Cost>) {
      // The whole length tells how many of the steps are diagonal.
      const auto steps = static_cast<int>(path.actions.size());
      const int diagonals =
          (result.cost - steps * straight_step<int>) / (diagonal_step<int> - straight_step<int>);
      path.cost = map().least_cost() * (steps - diagonals + diagonals * std::numbers::sqrt2);
      path.lower_bound =
          path.optimal ? path.cost : path.lower_bound / straight_step<int> * map().least_cost();
    }
    return path;
  }

  /// What is true of a path on the map as it is now, which must have the same form.
  [[nodiscard]] Path as_it_holds(Path path) const {
    if (!is_overtaken()) return path;
    std::vector<Cell>& cells = path ? path.actions : path.partial;
    double cost = 0;
    std::size_t steps = 0;
    for (Cell at = start_; steps < cells.size(); at = cells[steps++]) {
      const auto step = line_cost(map(), at, cells[steps]);
      if (!step || cost + *step > limits_.max_cost) break;
      cost += *step;
    }
    Path held{.status = path.status,
              .lower_bound = OpenGroundCost{&map(), goal_}(start_),
              .stopped_by = path.stopped_by,
              .stats = path.stats};
    if (path && steps == cells.size()) {
      held.cost = cost;
      held.lower_bound = std::min(held.lower_bound, cost);
    } else if (!path.stopped_by && path.status != Status::unfinished) {
      held.stopped_by = held.status = Status::problem_changed;
    }
    cells.resize(steps);
    (held ? held.actions : held.partial) = std::move(cells);
    return held;
  }

 private:
  enum class Method : std::uint8_t { whole_jumps, real_jumps, steps };

  [[nodiscard]] const grid::Map& map() const { return *survey_->map; }
  [[nodiscard]] bool is_overtaken() const { return map().revision() != revision_; }
  [[nodiscard]] bool knows_regions() const { return survey_->regions.are_since(map(), revision_); }
  [[nodiscard]] bool has_cost_limit() const { return !(limits_.max_cost > 1e100); }

  /// Steps count higher than whole jumps, and their partial path gets as far as a cost limit
  /// allows. Jumps may also miss a way once a sum is so great that a step is lost in its rounding.
  [[nodiscard]] bool needs_steps(const Path& jumped) const {
    if (!jumped) return !jumped.stopped_by;
    return jumped.cost > 1e10 * map().least_cost() || jumped.cost > limits_.max_cost;
  }

  /// The expansions that take about as long as finding the regions. A search that needs more may be
  /// flooding all that it can reach, so it waits for them.
  [[nodiscard]] std::uint64_t patience() const { return MapAccess::layout(map()).size() / 64 + 64; }

  [[nodiscard]] Limits limits_left() const {
    Limits left = limits_;
    left.max_expanded -= std::min(left.max_expanded, stats_.expanded);
    left.max_seconds -= std::min(left.max_seconds, stats_.seconds);
    return left;
  }

  /// Whole costs are lengths, which landmarks tell only if they were built on a uniform map.
  template <class Cost>
  [[nodiscard]] AStar<MapEstimate<Cost>> strategy() const {
    MapEstimate<Cost> estimate{map().moves(), target_};
    if constexpr (!std::is_integral_v<Cost>) estimate.cell_cost = map().least_cost();
    if (auto& landmarks = survey_->landmarks; landmarks && landmarks->hold_for(map())) {
      if constexpr (std::is_integral_v<Cost>) {
        if (!landmarks->was_uniform()) return AStar(std::move(estimate));
      } else {
        estimate.unit_cost = landmarks->least_cost() / straight_step<int>;
      }
      estimate.marks = landmarks->marks().to(target_);
    }
    return AStar(std::move(estimate));
  }

  void end(Path path) {
    path.stats = stats_;
    answer_ = as_it_holds(std::move(path));
  }

  Survey* survey_;
  Cell start_;
  Cell goal_;
  Cell target_;  // The goal, or the nearest cell that can be reached.
  Limits limits_;
  Statistics stats_;
  std::vector<Cell> partial_;  // Of the search that waits for the regions.
  std::optional<Path> answer_;
  std::uint64_t revision_ = 0;  // The map's, at `begin`.
  bool is_repeat_ = false;
  bool wants_regions_ = false;
  Method method_ = Method::steps;
  bool is_reachable_ = false;  // The regions said so of the target, when the search began.
  bool is_cut_short_ = false;  // The search has only `patience()` expansions.
};

}  // namespace wend::detail
