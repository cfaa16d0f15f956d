// From choices made at run time to the strategies' templates. Each pairing of a strategy, a size
// and an observer costs compile time, so only the sizes on which a strategy is of use get their
// own.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "wend/core/search.hpp"
#include "wend/strategies/long_proof.hpp"
#include "wend/tiles/heuristics/linear_conflict.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/heuristics/misplaced.hpp"
#include "wend/tiles/large/table_beam.hpp"
#include "wend/tiles/solver/options.hpp"
#include "wend/tiles/tables/device.hpp"
#include "wend/tiles/tables/proof_tables.hpp"

namespace wend::detail {

/// The observer of a `Solver`'s searches.
struct ProgressRelay {
  const tiles::SolverOptions* options;

  void on_progress(const Progress& progress) const {
    if (options->on_progress) options->on_progress(progress);
  }
};

/// Passes the children on as well. Strategies keep to one thread for it.
struct ChildRelay : ProgressRelay {
  void on_generate(const tiles::Board<>& parent, tiles::Move move,
                   const tiles::Board<>& child) const {
    if (options->on_generate) [[unlikely]] {
      options->on_generate(parent, move, child);
    }
  }
};

/// A heuristic that is chosen at run time.
template <int W, int H>
class ChosenHeuristic {
  using Cost = typename tiles::Puzzle<W, H>::Cost;
  using Choice = tiles::HeuristicChoice;

 public:
  /// Linear conflict stands in for tables that are null. `automatic` estimates 0.
  ChosenHeuristic(const tiles::Puzzle<W, H>& puzzle, Choice choice,
                  const tiles::PatternTables* tables = nullptr)
      : choice_(choice == Choice::tables && tables == nullptr ? Choice::linear_conflict : choice),
        manhattan_(puzzle),
        conflict_(puzzle),
        misplaced_(puzzle),
        tables_(tables) {}

  [[gnu::noinline]] Cost operator()(const tiles::Board<W, H>& board) const {
    switch (choice_) {
      case Choice::manhattan: return manhattan_(board);
      case Choice::linear_conflict: return conflict_(board);
      case Choice::tables: return (*tables_)(board);
      case Choice::misplaced: return misplaced_(board);
      default: return 0;
    }
  }
  [[nodiscard]] Cost after(const tiles::Board<W, H>& board, tiles::Move move, Cost estimate) const {
    return choice_ == Choice::manhattan ? manhattan_.after(board, move, estimate)
                                        : slowly_after(board, move, estimate);
  }

 private:
  [[gnu::noinline]] Cost slowly_after(const tiles::Board<W, H>& board, tiles::Move move,
                                      Cost estimate) const {
    switch (choice_) {
      case Choice::linear_conflict: return conflict_.after(board, move, estimate);
      case Choice::tables: return tables_->after(board, move, estimate);
      case Choice::misplaced: return misplaced_.after(board, move, estimate);
      default: return 0;
    }
  }

  Choice choice_;
  tiles::Manhattan<W, H> manhattan_;
  tiles::LinearConflict<W, H> conflict_;
  tiles::Misplaced<W, H> misplaced_;
  const tiles::PatternTables* tables_;
};

/// Pattern tables for IDA*, with what the solver does between iterations.
class SolverTables : public pattern::ProofTables {
 public:
  /// Gives what is worth using, from the nodes of the last iteration.
  using Extras = std::function<pattern::ProofExtras(std::uint64_t)>;

  SolverTables(const tiles::PatternTables& tables, const LongProofOptions& proof,
               tiles::Device* device, Extras extras)
      : ProofTables(tables),
        device_(device),
        threads_(proof.threads),
        ranks_(proof.cluster != nullptr ? proof.cluster->size() : 1),
        may_resume_(proof.checkpoint != nullptr || proof.cluster != nullptr),
        extras_(std::move(extras)) {}

  [[nodiscard]] auto bulk_stack() const {
    return device_ != nullptr ? device_->stack(*this) : nullptr;
  }

  /// A device has its own way to drop duplicates, and keeps the standard tables in its memory.
  template <class Search>
  void look_ahead(Search& search, std::uint64_t last_expanded) const {
    if (extras_ && device_ == nullptr) choose_tables(search, last_expanded);
    run_beam(search, last_expanded);
  }

 private:
  template <class Search>
  void choose_tables(Search& search, std::uint64_t last_expanded) const {
    const tiles::Board<>& board = search.starts().front();
    const std::int64_t bound = search.best().lower_bound;
    if (last_expanded == 0 && may_resume_) last_expanded = likely_nodes(board, bound - 2);
    const pattern::ProofExtras extras = extras_(last_expanded);
    use(extras.automaton);
    if (extras.partitions.empty()) return;

    // The comparison is made on one thread, and takes a few hundredths of the next iteration's
    // time.
    SharedBudget shared(search, threads_);
    const auto share = static_cast<std::uint64_t>(200 * shared.threads() * ranks_);
    const std::uint64_t nodes = std::min<std::uint64_t>(last_expanded / share, 2'000'000);
    shared.run(1,
               [&](WorkerBudget& own) { use_best(extras.partitions, board, bound, nodes, own); });
  }

  /// It often finds a shortest solution in a small part of the nodes of the last iteration.
  template <class Search>
  void run_beam(Search& search, std::uint64_t last_expanded) const {
    constexpr std::uint64_t fewest_nodes = 20'000;  // With fewer, it seldom finds a shortest.
    constexpr double share = 0.12;
    const Allowance allowance = Allowance{last_expanded} * (share / ranks_);
    if (allowance.expanded < fewest_nodes) return;
    SharedBudget shared(search, threads_, [&] { search.report_progress(); });
    const auto& best = search.best();
    auto moves = pattern::TableBeam(*this, search.starts()[best.start], shared)
                     .run(best ? best.cost : 2 * best.lower_bound, allowance);
    if (!moves) return;
    const auto length = static_cast<typename Search::Cost>(moves->size());
    search.offer(std::move(*moves), length, best.start);
  }

  tiles::Device* device_;
  int threads_;
  int ranks_;  // Every rank does the same between iterations, so that must be so much less.
  bool may_resume_;
  Extras extras_;
};

/// Runs a stage that tells `on_generate` of each child.
template <class Search, class Strategy>
void run_with_children(Search& search, const Strategy& strategy, Allowance allowance = {}) {
  ChildRelay relay{search.observer()};
  search.run_on(search.problem(), search.starts(), relay, strategy, allowance);
}

/// Runs `make(puzzle)` as a stage on a puzzle whose size is known to the compiler. False if the
/// board is not of that size, or its children are wanted.
template <int Side, class Search, class Make>
bool run_if_side(Search& search, const Make& make, Allowance allowance = {}) {
  const tiles::Board<>& board = search.starts().front();
  if (board.shape() != tiles::Shape{Side, Side} || search.observer().options->on_generate) {
    return false;
  }
  const tiles::Puzzle<Side> puzzle(search.problem().goal());
  const tiles::Board<Side> start(board);
  search.run_on(puzzle, std::span(&start, 1), search.observer(), make(puzzle), allowance);
  return true;
}

/// Runs `make(puzzle)` as a stage, on a puzzle of fixed size if the board's side is one of `Sides`.
template <int... Sides, class Search, class Make>
void run_sized(Search& search, const Make& make) {
  if (!(run_if_side<Sides>(search, make) || ...)) run_with_children(search, make(search.problem()));
}

/// Runs IDA* as a stage: through the vector kernel if there are tables, and else on `choice`.
template <class Search>
void run_ida_star(Search& search, tiles::HeuristicChoice choice, const tiles::PatternTables* tables,
                  const LongProofOptions& options, Allowance allowance = {},
                  tiles::Device* device = nullptr, const SolverTables::Extras& extras = {}) {
  if (tables != nullptr) {
    search.run(LongProof(SolverTables(*tables, options, device, extras), options), allowance);
    return;
  }
  const auto make = [&](const auto& puzzle) {
    return LongProof(ChosenHeuristic(puzzle, choice), options);
  };
  if constexpr (std::same_as<typename Search::Observer, ProgressRelay>) {
    if (run_if_side<4>(search, make, allowance)) return;
  }
  search.run(make(search.problem()), allowance);
}

}  // namespace wend::detail
