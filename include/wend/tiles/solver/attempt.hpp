// The work on one board: several strategies in turn, under one set of limits.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <new>
#include <span>
#include <utility>

#include "wend/core/budget.hpp"
#include "wend/core/limits.hpp"
#include "wend/core/search.hpp"
#include "wend/tiles/puzzle.hpp"
#include "wend/tiles/solver/options.hpp"

namespace wend::detail {

/// Passes a stage's progress on as that of the whole attempt.
struct ProgressRelay {
  const tiles::SolverOptions* options = nullptr;
  Statistics earlier;

  void on_progress(Progress progress) const {
    if (!options->on_progress) return;
    progress.stats = followed_by(earlier, progress.stats);
    options->on_progress(progress);
  }
};

/// Passes the children on as well. Strategies keep to one thread for it.
struct ChildRelay : ProgressRelay {
  template <int W, int H>
  void on_generate(const tiles::Board<W, H>& parent, tiles::Move move,
                   const tiles::Board<W, H>& child) const {
    if (options->on_generate) [[unlikely]] {
      options->on_generate(parent, move, child);
    }
  }
};

/// The most that a stage may take. Reaching it ends the stage and not the attempt.
struct Allowance {
  std::uint64_t expanded = std::numeric_limits<std::uint64_t>::max();
  double seconds = std::numeric_limits<double>::infinity();
};

/// Each stage starts from the best solution and bound of those before it. Only the stages' own
/// time counts against the limit, so tables can be set up between them.
class Attempt {
 public:
  /// The board and the options must outlive the attempt.
  Attempt(const tiles::Board<>& board, const tiles::Goal& goal, Limits limits,
          const tiles::SolverOptions& options)
      : board_(&board),
        puzzle_(board.shape(), goal),
        limits_(Budget(std::move(limits)).limits()),
        options_(&options) {}

  [[nodiscard]] const tiles::Board<>& board() const { return *board_; }
  [[nodiscard]] const tiles::Puzzle<>& puzzle() const { return puzzle_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] const tiles::SolverOptions& options() const { return *options_; }
  [[nodiscard]] tiles::Answer& answer() { return answer_; }

  /// Whether another stage could add anything.
  [[nodiscard]] bool is_open() const { return !answer_.optimal && !answer_.stopped_by; }

  template <class Relay = ProgressRelay, int W, class Strategy>
  void run(const tiles::Puzzle<W>& puzzle, const Strategy& strategy, Allowance allowance = {}) {
    using Cost = typename tiles::Puzzle<W>::Cost;
    const Allowance left{limits_.max_expanded - std::min(limits_.max_expanded, spent().expanded),
                         std::max(limits_.max_seconds - spent().seconds, 0.0)};
    Limits limits = limits_;
    limits.max_expanded = std::min(left.expanded, allowance.expanded);
    limits.max_seconds = std::min(left.seconds, allowance.seconds);

    const tiles::Board<W> start(*board_);
    Relay relay{};
    relay.options = options_;
    relay.earlier = spent();
    Search search(puzzle, std::span(&start, 1), std::move(limits), relay);
    if (answer_) search.offer(std::move(answer_.actions), static_cast<Cost>(answer_.cost));
    search.raise_bound(static_cast<Cost>(answer_.lower_bound));
    Status ending = Status::gave_up;
    try {
      ending = strategy.search(search);
    } catch (const std::bad_alloc&) {
      search.stop(Status::memory_limit);
    }
    take(std::move(search).finish(ending));

    if ((answer_.stopped_by == Status::node_limit && allowance.expanded < left.expanded) ||
        (answer_.stopped_by == Status::time_limit && allowance.seconds < left.seconds)) {
      answer_.stopped_by.reset();
    }
  }

  /// Calls `work`, and counts its time as set-up.
  template <class Work>
  auto set_up(const Work& work) {
    const Stopwatch clock;
    auto result = work();
    answer_.setup_seconds += clock.seconds();
    return result;
  }

 private:
  [[nodiscard]] const Statistics& spent() const { return answer_.stats; }

  template <class Cost>
  void take(Result<tiles::Move, Cost> result) {
    answer_.status = result.status;
    answer_.actions = std::move(result.actions);
    answer_.cost = result.cost;
    answer_.lower_bound = result.lower_bound;
    answer_.optimal = result.optimal;
    answer_.partial = std::move(result.partial);
    answer_.stopped_by = result.stopped_by;
    answer_.stats = followed_by(spent(), result.stats);
  }

  const tiles::Board<>* board_;
  tiles::Puzzle<> puzzle_;
  Limits limits_;
  const tiles::SolverOptions* options_;
  tiles::Answer answer_;
};

}  // namespace wend::detail
