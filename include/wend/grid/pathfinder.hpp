// The cheapest path over a map, by the fastest method that is right for the map as it is now.
//
//   grid::Pathfinder finder(map);
//   const grid::Path path = finder.find({0, 0}, {99, 7});
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "wend/grid/path_query.hpp"
#include "wend/strategies/sliced_search.hpp"

namespace wend::detail {

class SlicedPathQuery final : public Slices<grid::Path> {
 public:
  SlicedPathQuery(std::shared_ptr<Survey> survey, std::shared_ptr<Workspace> workspace,
                  PathQuery query)
      : survey_(std::move(survey)), workspace_(std::move(workspace)), query_(std::move(query)) {}

  void advance(std::uint64_t expansions, std::optional<double> seconds) override {
    const Stopwatch clock;
    if (!done() && !has_begun()) begin();
    for (std::optional<double> left = seconds; !done() && expansions > 0;) {
      expansions -= std::min(expansions, work(expansions, left));
      if (seconds) left = *seconds - clock.seconds();
      if (left && *left <= 0) break;
    }
    if (done()) workspace_ = nullptr;
  }

  [[nodiscard]] bool done() const override { return query_.answer().has_value(); }

  [[nodiscard]] grid::Path result() const override {
    if (const auto& answer = query_.answer()) return *answer;
    if (!has_begun()) return {.status = Status::unfinished, .stats = query_.unfinished().stats};
    if (whole_) return query_.as_it_holds(query_.in_cells(whole_->result()));
    return query_.as_it_holds(real_ ? query_.in_cells(real_->result()) : query_.unfinished());
  }

 private:
  template <class Cost>
  using Running = std::optional<SlicedSearch<grid::Cell, Cost>>;

  /// False before the first slice, and once the map has been given another size or other moves.
  [[nodiscard]] bool has_begun() const { return MapAccess::form(*survey_->map) == form_; }

  void begin() {
    if (whole_) query_.drop(std::exchange(whole_, {})->result().stats);
    if (real_) query_.drop(std::exchange(real_, {})->result().stats);
    query_.begin();
    form_ = MapAccess::form(*survey_->map);
  }

  /// Goes on with one stage of the query. Gives no fewer than the expansions that it has used.
  std::uint64_t work(std::uint64_t expansions, std::optional<double> seconds) {
    if (query_.lacks_regions()) return query_.find_regions(expansions, seconds);
    if (!whole_ && !real_) {
      query_.with_search([&](auto problem, auto strategy, Limits limits) {
        keep(start_search(*workspace_, std::move(problem), query_.start(), std::move(strategy),
                          std::move(limits)));
      });
    }
    return whole_ ? run(whole_, expansions, seconds) : run(real_, expansions, seconds);
  }

  void keep(SlicedSearch<grid::Cell, int> search) { whole_ = std::move(search); }
  void keep(SlicedSearch<grid::Cell, double> search) { real_ = std::move(search); }

  template <class Search>
  std::uint64_t run(std::optional<Search>& search, std::uint64_t expansions,
                    std::optional<double> seconds) {
    if (!search || !(seconds ? search->advance_for(*seconds) : search->advance(expansions))) {
      return expansions;
    }
    auto found = search->result();
    search.reset();
    const std::uint64_t expanded = found.stats.expanded;
    query_.take(std::move(found));
    return expanded;
  }

  std::shared_ptr<Survey> survey_;
  std::shared_ptr<Workspace> workspace_;
  PathQuery query_;
  std::int64_t form_ = 0;
  Running<int> whole_;  // One of these at most.
  Running<double> real_;
};

}  // namespace wend::detail

namespace wend::grid {

/// The map must outlive it and its searches, and may change between any two calls. Each thread
/// needs its own; a copy shares the landmarks that `prepare` has built.
class Pathfinder {
 public:
  explicit Pathfinder(const Map& map)
      : survey_(std::make_shared<detail::Survey>(detail::Survey{&map})) {}
  explicit Pathfinder(const Map&& map) = delete;
  Pathfinder(const Pathfinder& other) : survey_(std::make_shared<detail::Survey>(*other.survey_)) {}
  Pathfinder(Pathfinder&&) = default;
  Pathfinder& operator=(Pathfinder other) noexcept {
    survey_.swap(other.survey_);
    workspaces_.swap(other.workspaces_);
    return *this;
  }
  ~Pathfinder() = default;

  /// `actions` is every cell after the start. If the goal is blocked or out of reach, the status is
  /// `unsolvable` and `partial` is the cheapest way to the cell that is nearest to it. Nothing can
  /// be reached from a blocked start. Throws `Error` for a cell that is off the map.
  [[nodiscard]] Path find(Cell start, Cell goal, Limits limits = {}) {
    detail::PathQuery query(*survey_, start, goal, std::move(limits));
    Workspace& workspace = *free_workspace();
    for (;;) {
      if (auto& answer = query.answer()) return std::move(*answer);
      if (query.lacks_regions()) {
        query.find_regions(Map::longest_side, std::nullopt);
      } else {
        query.with_search([&](const auto& problem, const auto& strategy, Limits left) {
          query.take(solve(workspace, problem, start, strategy, std::move(left)));
        });
      }
    }
  }

  /// `find` in slices. If the map changes between two, the search runs to its end and is made once
  /// more. If the map changes during that too, the path holds but is not `optimal`; or the status
  /// is `problem_changed`, and `partial` goes as far as it can.
  [[nodiscard]] Sliced<Path> start_search(Cell start, Cell goal, Limits limits = {}) {
    return Sliced<Path>(std::make_unique<detail::SlicedPathQuery>(
        survey_, free_workspace(), detail::PathQuery(*survey_, start, goal, std::move(limits))));
  }

  /// Finds the map's regions, and builds landmarks for the largest. A limit leaves fewer.
  detail::Outcome prepare(std::size_t landmarks = 16, Limits limits = {}) {
    const Map& map = *survey_->map;
    limits.max_cost = Limits{}.max_cost;  // Landmarks are on no path.
    detail::Budget budget(limits);
    survey_->landmarks.reset();
    survey_->regions.find(map, map.revision(), budget);
    const Statistics before{.seconds = budget.seconds()};
    if (budget.stopped_by()) return {budget.stopped_by(), before};
    const auto root = survey_->regions.in_largest();
    if (!root || landmarks == 0) return {std::nullopt, before};
    limits.max_seconds = budget.left().seconds;
    const auto& marks =
        survey_->landmarks.emplace(map, *root, landmarks, std::move(limits)).marks();
    return {marks.stopped_by(), detail::followed_by(before, marks.stats())};
  }

  /// Whether there are landmarks that hold. They are set aside while any cell is open that was
  /// blocked at `prepare`, or is cheaper than it was.
  [[nodiscard]] bool is_prepared() const {
    auto& landmarks = survey_->landmarks;
    return landmarks && landmarks->marks().size() > 0 && landmarks->hold_for(*survey_->map);
  }

 private:
  /// One that no paused search holds.
  const std::shared_ptr<Workspace>& free_workspace() {
    for (const auto& workspace : workspaces_) {
      if (workspace.use_count() == 1) return workspace;
    }
    return workspaces_.emplace_back(std::make_shared<Workspace>());
  }

  std::shared_ptr<detail::Survey> survey_;
  std::vector<std::shared_ptr<Workspace>> workspaces_;
};

}  // namespace wend::grid
