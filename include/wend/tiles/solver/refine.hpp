// The anytime search for large boards: a solution at once, then rounds of ever wider beams, with
// tries at a proof whenever one seems near. docs/large-boards.md has the method.
//
//   Guarantees  a solution no longer than that of `Instant`, and a lower bound.
//   Needs       a `Puzzle`.
//   Costs       the time or node limit, or else `default_seconds`. A proof ends it sooner.
//
//   auto result = wend::solve(puzzle, board, wend::tiles::Refine{}, {.max_seconds = 5});
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "wend/tiles/large/instant.hpp"
#include "wend/tiles/large/round.hpp"
#include "wend/tiles/large/shorten.hpp"
#include "wend/tiles/large/table_beam.hpp"
#include "wend/tiles/solver/deepen_on.hpp"

namespace wend::tiles {

/// 1 s up to 10x10, 2 s at 20x20, 20 s at 100x100, and in proportion to the cells from there.
inline double default_seconds(Shape shape) {
  const double cells = shape.cells();
  return std::max({1.0, std::sqrt(cells) / 10, cells / 500});
}

}  // namespace wend::tiles

namespace wend::detail {

/// Whether the user has said how much work to do, so that `default_seconds` does not apply.
inline bool limits_work(const Limits& limits) {
  return limits.max_seconds < Limits().max_seconds || limits.max_expanded < Limits().max_expanded;
}

/// Improves on a solution from one start. A template only so as to be compiled where it is used.
template <class = void>
class Refiner {
  using Moves = std::vector<tiles::Move>;

 public:
  /// `report` is told after each gain.
  Refiner(const tiles::Board<>& board, const tiles::Board<>& goal,
          const tiles::PatternTables* tables, Gang& gang, std::uint64_t seed,
          std::function<void(const Moves&, std::int64_t bound)> report)
      : board_(&board),
        goal_(&goal),
        tables_(tables),
        gang_(&gang),
        random_(seed),
        report_(std::move(report)) {}

  void run(Moves solution, std::int64_t bound) {
    best_ = std::move(solution);
    bound_ = bound;
    const Grid start(*board_, *goal_);
    const double layers = likely_moves(start);
    constexpr double for_an_easy_board = 20'000;
    prove(layers < 2000 ? Effort{std::min(for_an_easy_board, gang_->left().nodes / 8),
                                 gang_->left().seconds / 8}
                        : Effort{});

    // Each round is sixteen times the last, until that would leave too little for another.
    const double narrowest = start.whole().cells() > 1000 ? 256 : 32;
    for (double nodes = narrowest * layers; is_open(); nodes *= 16) {
      const Effort left = gang_->left();
      const double affordable = left.likely_nodes(gang_->threads());
      if (affordable < layers) break;
      const bool is_last = nodes * 10 > affordable;
      const std::uint64_t before = gang_->spent();
      round(start, left * (is_last ? 0.96 : nodes / affordable));
      if (gang_->spent() == before) break;  // The memory is too little for any beam.
      if (is_open() && gap() <= 100 && gap() <= bound_)
        prove(gang_->left() * std::min(2 * nodes / affordable, 0.03));
      if (is_open() && gap() <= 4) prove(gang_->left() * 0.5);
      // A round that memory kept narrow ends early, and then another may do better.
      if (is_last && gang_->left().likely_nodes(gang_->threads()) < affordable / 3) break;
    }
    if (is_open() && gap() <= 20) prove(gang_->left() * (tables_ != nullptr ? 1 : 0.5));
    if (!is_open()) return;
    Moves shorter = best_;
    Shortener(*board_, *gang_).run(shorter);
    offer(std::move(shorter));
  }

 private:
  [[nodiscard]] std::int64_t gap() const { return std::ssize(best_) - bound_; }
  [[nodiscard]] bool is_open() const { return gap() > 0 && gang_->proceed(); }

  void offer(std::optional<Moves> moves) {
    if (!moves || moves->size() >= best_.size()) return;
    best_ = std::move(*moves);
    report_(best_, bound_);
  }

  void round(const Grid& start, Effort effort) {
    if (tables_ != nullptr) {
      offer(pattern::TableBeam(*tables_, *board_, *gang_).run(std::ssize(best_), effort));
    } else {
      offer(solve_in_stages(start, *gang_, effort, random_));
    }
  }

  /// With no effort it still gives the heuristic's bound.
  void prove(Effort effort) {
    Budget& budget = gang_->budget();
    const tiles::SolverOptions options{.threads = gang_->threads(), .cache_folder = {}};
    const auto nodes = static_cast<std::uint64_t>(std::clamp(effort.nodes, 0.0, 1e18));
    Attempt attempt(
        *board_, *goal_,
        {nodes, std::max(effort.seconds, 0.0), budget.free_bytes(), budget.limits().stop}, options);
    tiles::Answer& answer = attempt.answer();
    answer.status = Status::solved;
    answer.actions = best_;
    answer.cost = std::ssize(best_);
    answer.lower_bound = bound_;
    deepen_on(attempt, tiles::HeuristicChoice::tables, tables_, {.threads = options.threads});
    budget.stats().expanded += answer.stats.expanded;
    budget.stats().generated += answer.stats.generated;
    best_ = std::move(answer.actions);
    bound_ = answer.lower_bound;
    report_(best_, bound_);
  }

  const tiles::Board<>* board_;
  const tiles::Board<>* goal_;
  const tiles::PatternTables* tables_;
  Gang* gang_;
  Random random_;
  std::function<void(const Moves&, std::int64_t)> report_;
  Moves best_;
  std::int64_t bound_ = 0;
};

}  // namespace wend::detail

namespace wend::tiles {

struct Refine {
  int threads = 1;  ///< 0 means every core.
  std::uint64_t seed = 0;
  /// For the puzzle's goal, or null. They give shorter solutions, and higher bounds.
  const PatternTables* tables = nullptr;

  /// Of several starts it improves the one that `Instant` solves best.
  template <int W, int H, class Observer>
  Status search(Search<Puzzle<W, H>, Observer>& search) const {
    using Cost = typename Puzzle<W, H>::Cost;
    const int count = detail::thread_count(threads);
    if (tables != nullptr) static_cast<void>(tables->stack(search.problem()));  // Checks the goal.
    const Status first = search.best() ? Status::solved : Instant{}.search(search);
    if (!search.best() || search.best().optimal) return first;

    const std::size_t start = search.best().start;
    const Board<> board = search.starts()[start];
    const Limits& limits = search.limits();
    const double seconds =
        detail::limits_work(limits) ? limits.max_seconds : default_seconds(board.shape());
    // A round that is cut short is finished by construction, which takes as long as it did above.
    detail::Gang gang(search, count, seconds - search.seconds(), [&] { search.report_progress(); });
    const auto report = [&](const std::vector<Move>& moves, std::int64_t bound) {
      if (search.starts().size() == 1) search.raise_bound(static_cast<Cost>(bound));
      if (std::ssize(moves) < search.best().cost)
        search.offer(moves, static_cast<Cost>(moves.size()), start);
    };
    const Board<> goal = search.problem().goal();
    detail::Refiner<>(board, goal, tables, gang, seed, report)
        .run(search.best().actions, search.best().lower_bound);
    return Status::solved;
  }
};

}  // namespace wend::tiles
