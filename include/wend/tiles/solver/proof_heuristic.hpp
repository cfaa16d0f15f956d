// The one heuristic of all the solver's proofs. What is chosen at run time picks the stack, so IDA*
// itself is compiled once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "wend/strategies/long_proof.hpp"
#include "wend/tiles/heuristics/manhattan_stack.hpp"
#include "wend/tiles/large/table_beam.hpp"
#include "wend/tiles/solver/chosen_heuristic.hpp"
#include "wend/tiles/solver/relay.hpp"
#include "wend/tiles/tables/device.hpp"
#include "wend/tiles/tables/proof_tables.hpp"

namespace wend::detail {

struct ProofChoices {
  tiles::HeuristicChoice heuristic = tiles::HeuristicChoice::tables;
  const tiles::PatternTables* tables = nullptr;
  /// Gives what is worth using beside the tables, from the nodes of the last iteration.
  std::function<pattern::ProofExtras(std::uint64_t)> extras{};
  tiles::Device* device = nullptr;
  /// Told of each child, unless it is null. The proof must then have one thread.
  ChildRelay* watcher = nullptr;
};

template <int W, int H>
class ProofHeuristic : public ChosenHeuristic<W, H> {
  using Puzzle = tiles::Puzzle<W, H>;
  using Chosen = ChosenHeuristic<W, H>;
  using Step = StepOf<Puzzle>;

 public:
  ProofHeuristic(const Puzzle& puzzle, ProofChoices choices, const LongProofOptions& proof)
      : Chosen(puzzle, choices.heuristic, choices.tables),
        choices_(std::move(choices)),
        threads_(proof.threads),
        ranks_(proof.cluster != nullptr ? proof.cluster->size() : 1),
        may_resume_(proof.checkpoint != nullptr || proof.cluster != nullptr) {
    if (choices_.tables != nullptr && choices_.watcher == nullptr)
      tables_.emplace(*choices_.tables);
  }

  std::unique_ptr<ThreadStack<Step>> make_stack(const StackContext<Puzzle>& context,
                                                Budget& budget) const {
    const Puzzle& puzzle = *context.problem;
    if (tables_) {
      using Stack = BatchedStack<Puzzle, pattern::ProofTables>;
      return std::make_unique<Stack>(puzzle, context.starts, *tables_, budget);
    }
    if constexpr (W == tiles::dynamic) {
      if (choices_.watcher != nullptr) {
        using Stack = DepthFirstStack<Puzzle, Chosen, ChildRelay>;
        return std::make_unique<Stack>(context, *this, budget, choices_.watcher);
      }
      if (choices_.heuristic == tiles::HeuristicChoice::manhattan &&
          puzzle.goal().cells() <= ManhattanStack::most_cells) {
        using Stack = BatchedStack<Puzzle, SmallManhattan>;
        return std::make_unique<Stack>(puzzle, context.starts, SmallManhattan{}, budget);
      }
    }
    return std::make_unique<DepthFirstStack<Puzzle, Chosen>>(context, *this, budget);
  }

  [[nodiscard]] std::unique_ptr<DeviceStack<Step>> device_stack(
      std::span<const tiles::Board<>> starts) const
    requires(W == tiles::dynamic)
  {
    if (!tables_ || choices_.device == nullptr) return nullptr;
    return choices_.device->stack(*tables_, starts);
  }

  /// A device has its own way to drop duplicates, and keeps the standard tables in its memory.
  template <class Search>
  void look_ahead(Search& search, std::uint64_t last_expanded) const {
    if (!tables_) return;
    if (choices_.extras && choices_.device == nullptr) {
      choose_tables(*tables_, search, last_expanded);
    }
    run_beam(*tables_, search, last_expanded);
  }

 private:
  struct SmallManhattan {
    static ManhattanStack stack(const Puzzle& puzzle) { return ManhattanStack(puzzle.goal()); }
  };

  template <class Search>
  void choose_tables(const pattern::ProofTables& tables, Search& search,
                     std::uint64_t last_expanded) const {
    const tiles::Board<>& board = search.starts().front();
    const std::int64_t bound = search.best().lower_bound;
    if (last_expanded == 0 && may_resume_) last_expanded = tables.likely_nodes(board, bound - 2);
    const pattern::ProofExtras extras = choices_.extras(last_expanded);
    tables.use(extras.automaton);
    if (extras.partitions.empty()) return;

    // The comparison is made on one thread, and takes a few hundredths of the next iteration's
    // time.
    SharedBudget shared(search, threads_);
    const auto share = static_cast<std::uint64_t>(200 * shared.threads() * ranks_);
    const std::uint64_t nodes = std::min<std::uint64_t>(last_expanded / share, 2'000'000);
    shared.run(1, [&](WorkerBudget& own) {
      tables.use_best(extras.partitions, board, bound, nodes, own);
    });
  }

  /// It often finds a shortest solution in a small part of the nodes of the last iteration.
  template <class Search>
  void run_beam(const tiles::PatternTables& tables, Search& search,
                std::uint64_t last_expanded) const {
    constexpr std::uint64_t fewest_nodes = 20'000;  // With fewer, it seldom finds a shortest.
    constexpr double share = 0.12;
    const Allowance allowance = Allowance{last_expanded} * (share / ranks_);
    if (allowance.expanded < fewest_nodes) return;
    SharedBudget shared(search, threads_, [&] { search.report_progress(); });
    const auto& best = search.best();
    auto moves = pattern::TableBeam(tables, search.starts()[best.start], shared)
                     .run(best ? best.cost : 2 * best.lower_bound, allowance);
    if (!moves) return;
    const auto length = static_cast<typename Search::Cost>(moves->size());
    search.offer(std::move(*moves), length, best.start);
  }

  ProofChoices choices_;
  std::optional<pattern::ProofTables> tables_;  // If the vector kernel is to search on them.
  int threads_;
  int ranks_;  // Every rank does the same between iterations, so that must be so much less.
  bool may_resume_;
};

/// Runs IDA* as a stage.
template <class Search>
void run_ida_star(Search& search, ProofChoices choices, const LongProofOptions& options,
                  Allowance allowance) {
  search.run(LongProof(ProofHeuristic(search.problem(), std::move(choices), options), options),
             allowance);
}

}  // namespace wend::detail
