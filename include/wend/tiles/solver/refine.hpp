// The anytime search for large boards: a solution at once, then rounds of ever wider beams, with
// tries at a proof whenever one seems near. docs/internals/large-boards.md has the method.
//
//   Guarantees  a solution no longer than that of `Instant`, and a lower bound.
//   Needs       a `Puzzle`.
//   Costs       the time or node limit, or else `default_seconds`. A proof ends it sooner.
//
//   auto result = wend::solve(puzzle, board, wend::tiles::Refine{}, {.max_seconds = 5});
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "wend/tiles/large/instant.hpp"
#include "wend/tiles/large/round.hpp"
#include "wend/tiles/large/shorten.hpp"
#include "wend/tiles/large/table_beam.hpp"
#include "wend/tiles/solver/proof_heuristic.hpp"

namespace wend::tiles {

/// 1 s up to 10x10, 2 s at 20x20, 20 s at 100x100, and in proportion to the cells from there.
inline double default_seconds(Shape shape) {
  const double cells = shape.cells();
  return std::max({1.0, std::sqrt(cells) / 10, cells / 500});
}

struct Refine {
  int threads = 1;  ///< 0 means every core.
  std::uint64_t seed = 0;
  /// For the puzzle's goal, or null. They give shorter solutions, and higher bounds.
  const PatternTables* tables = nullptr;

  /// Of several starts, the beams work on the one that `Instant` solves best.
  template <int W, int H, class Observer>
  Status search(Search<Puzzle<W, H>, Observer>& search) const;
};

}  // namespace wend::tiles

namespace wend::detail {

/// Whether the user has said how much work to do, so that `default_seconds` does not apply.
inline bool limits_work(const Limits& limits) {
  return limits.max_seconds < Limits().max_seconds || limits.max_expanded < Limits().max_expanded;
}

/// The part of `Refine` that comes after its first solution.
template <class Search>
class Refiner {
  using Moves = std::vector<tiles::Move>;

 public:
  Refiner(Search& search, const tiles::Refine& options)
      : search_(&search),
        options_(options),
        shared_(search, options.threads, [&search] { search.report_progress(); }),
        random_(options.seed),
        start_(search.best().start) {
    // There is no first solution if it passed the limit on cost.
    while (!search.problem().is_solvable(search.starts()[start_])) ++start_;
  }

  void run() {
    HeapTally memory(search_);
    if (!memory.add(search_->best().actions.size())) return;
    const Grid start(search_->starts()[start_], search_->problem().goal());
    const double layers = likely_moves(start);

    // An easy board is proved at once. Any other gets at least the heuristic's bound.
    constexpr std::uint64_t for_an_easy_board = 20'000;
    Allowance first_look = search_->left() * 0.125;
    first_look.expanded = layers < 2000 ? std::min(first_look.expanded, for_an_easy_board) : 0;
    prove(first_look);

    run_rounds(start, layers);
    if (is_open() && gap() <= 20) prove(search_->left() * (options_.tables != nullptr ? 1 : 0.5));
    if (!is_open() || !search_->best()) return;
    start_ = search_->best().start;
    Moves shorter = search_->best().actions;
    Shortener(search_->starts()[start_], shared_).run(shorter);
    offer(std::move(shorter));
  }

 private:
  /// Each round is sixteen times the last, until that would leave too little for another. `layers`
  /// is the likely length of a solution.
  void run_rounds(const Grid& start, double layers) {
    const double narrowest = start.whole().cells() > 1000 ? 256 : 32;
    for (double nodes = narrowest * layers; is_open(); nodes *= 16) {
      const double affordable = nodes_left();
      if (affordable < layers) return;
      const bool is_last = nodes * 10 > affordable;
      const std::uint64_t before = search_->stats().expanded;
      round(start, search_->left() * (is_last ? 0.96 : nodes / affordable));
      if (search_->stats().expanded == before) return;  // The memory is too little for any beam.
      if (is_open() && gap() <= std::min<std::int64_t>(100, search_->best().lower_bound)) {
        prove(search_->left() * std::min(2 * nodes / affordable, 0.03));
      }
      if (is_open() && gap() <= 4) prove(search_->left() * 0.5);
      // A round that memory kept narrow ends early, and then another may do better.
      if (is_last && nodes_left() < affordable / 3) return;
    }
  }

  void round(const Grid& start, Allowance allowance) {
    if (options_.tables == nullptr)
      return offer(solve_by_beams(start, shared_, allowance, random_));
    pattern::TableBeam beam(*options_.tables, search_->starts()[start_], shared_);
    offer(beam.run(length_to_beat(), allowance));
  }

  void prove(Allowance allowance) {
    allowance.bytes = search_->free_bytes() / 10 * 9;  // Running out then ends only the proof.
    run_ida_star(*search_, {.tables = options_.tables}, {.threads = shared_.threads()}, allowance);
  }

  void offer(std::optional<Moves> moves) {
    if (!moves) return;
    const auto length = static_cast<typename Search::Cost>(moves->size());
    search_->offer(std::move(*moves), length, start_);
  }

  [[nodiscard]] std::int64_t length_to_beat() const {
    return search_->best() ? search_->best().cost : search_->max_cost() + 1;
  }
  [[nodiscard]] std::int64_t gap() const { return length_to_beat() - search_->best().lower_bound; }
  [[nodiscard]] bool is_open() const {
    if (gap() <= 0) return false;
    search_->poll(search_->stats().expanded);
    return search_->is_open();
  }
  [[nodiscard]] double nodes_left() const {
    return Pace::nodes_within(search_->left(), likely_beam_rate * shared_.threads());
  }

  Search* search_;
  tiles::Refine options_;
  SharedBudget shared_;
  Random random_;
  std::size_t start_;
};

}  // namespace wend::detail

namespace wend::tiles {

template <int W, int H, class Observer>
Status Refine::search(Search<Puzzle<W, H>, Observer>& search) const {
  detail::thread_count(threads);                                              // Checks it.
  if (tables != nullptr) static_cast<void>(tables->stack(search.problem()));  // Checks the goal.
  const detail::Stopwatch clock;
  const Status first = search.best() ? Status::solved : search.run(Instant{});
  if (first != Status::solved || !search.is_open()) return first;

  const double constructing = clock.seconds();
  const double seconds = detail::limits_work(search.limits())
                             ? search.left().seconds
                             : default_seconds(search.problem().goal().shape()) - constructing;
  {
    // A round that is cut short is finished by construction, which takes as long as it did above.
    const detail::NarrowedLimits sooner(search, {.seconds = std::max(seconds - constructing, 0.0)});
    detail::Refiner(search, *this).run();
  }
  if (search.is_open()) static_cast<void>(search.proceed());  // Notes a limit that was reached.
  return Status::solved;
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
