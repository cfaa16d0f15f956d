// What a `Solver` does with one board: a list of stages on one search. `BoardStages::run` is that
// list.
#pragma once

#include <algorithm>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/solve.hpp"
#include "wend/tiles/play.hpp"
#include "wend/tiles/solver/graph_search.hpp"
#include "wend/tiles/solver/plan.hpp"
#include "wend/tiles/solver/proof_job.hpp"
#include "wend/tiles/solver/refine.hpp"
#include "wend/tiles/solver/table_selector.hpp"

namespace wend::detail {

/// What the boards of one `Solver` share.
struct SolverState {
  explicit SolverState(tiles::SolverOptions given)
      : followers(given.cluster), options(checked_options(std::move(given))) {
    if (is_follower(options.cluster)) return;  // It reports what it lacks when it gets a job.
    open_device();
    if (options.checkpoint_file.empty()) return;
    checkpoint.emplace(options.checkpoint_file, options.checkpoint_seconds, options.on_message);
  }

  void open_device() const {
    if (options.device == nullptr) return;
    options.device->open(options.cluster != nullptr ? options.cluster->rank_on_host() : 0);
  }

  /// One that another thread may use meanwhile. It has the tables loaded so far, and no callbacks.
  [[nodiscard]] SolverState for_one_thread() const {
    tiles::SolverOptions own = options;
    own.threads = 1;
    own.on_progress = nullptr;
    own.device = nullptr;
    return {std::move(own), selector};
  }

  ShutdownGuard followers;  // First, so that they are let go if the constructor throws.
  tiles::SolverOptions options;
  std::optional<Checkpoint> checkpoint;
  SharedTrees trees;
  Workspace workspace;  // Between boards it is empty, but remembers the checks of the puzzle.
  TableSelector selector{options};

 private:
  SolverState(tiles::SolverOptions own, const TableSelector& loaded)
      : options(std::move(own)), selector(options, loaded) {}
};

/// Makes a strategy of a function of the search.
template <class Work>
struct AsStrategy {
  Work work;

  template <class Search>
  Status search(Search& search) const {
    work(search);
    return Status::gave_up;  // What the stages proved, the search has noted.
  }
};

template <class Search>
class BoardStages {
  using Choice = tiles::StrategyChoice;
  using Moves = std::vector<tiles::Move>;
  using Tables = std::optional<tiles::PatternTables>;

 public:
  /// `answer` gets what a `Result` has no place for.
  BoardStages(Search& search, SolverState& solver, const Plan& plan, tiles::Answer& answer)
      : search_(search), solver_(solver), plan_(plan), answer_(answer) {}

  void run(std::span<const tiles::Move> known_solution) {
    if (plan_.uses_tables()) solver_.selector.begin_board(goal());
    const bool was_finished = solver_.checkpoint && restore();
    if (!was_finished) {
      Moves known = plan_.refines() ? shortened(known_solution) : Moves();
      if (plan_.needs_fallback) find_fallback();
      if (plan_.strategy == Choice::anytime) refine();
      const std::int64_t known_length = offer_if_better(std::move(known));
      if (plan_.strategy == Choice::instant) search_.run(tiles::Instant{});
      if (plan_.stores_states()) search_graph();
      try {
        if (plan_.deepens) prove();
      } catch (const DeviceError& error) {
        answer_.device_error = error.what();
      }
      answer_.from_known_solution = search_.best().cost == known_length;
    }
    search_.resume_at(search_seconds());
    if (solver_.checkpoint) solver_.checkpoint->save(search_, was_finished || is_finished());
  }

  /// The part of another rank in `prove_resumably`.
  void follow(std::optional<tiles::TableSize> size) {
    std::string failure = "it could not get the tables that rank 0 uses";
    try {
      solver_.open_device();
      if (!size || load(*size)) failure.clear();
    } catch (const Error& error) {
      failure = error.what();
    }
    if (!failure.empty()) return decline_proof(*options().cluster, failure);
    deepen({.threads = options().threads, .cluster = options().cluster});
  }

 private:
  /// Takes up what earlier runs found. True if they finished this board.
  bool restore() {
    std::string heuristic = to_string(plan_.heuristic);
    if (plan_.heuristic == tiles::HeuristicChoice::tables) {
      heuristic = to_string(plan_.tables) + ' ' + heuristic;
    }
    const bool had_ended =
        solver_.checkpoint->restore(search_, {{"board", to_string(board())},
                                              {"goal", to_string(goal())},
                                              {"strategy", to_string(plan_.strategy)},
                                              {"heuristic", heuristic},
                                              {"note seed", std::to_string(options().seed)}});
    return had_ended && (search_.best().optimal || !options().optimal);
  }

  /// Whether another run would have nothing to add.
  [[nodiscard]] bool is_finished() const {
    if (options().optimal || proves(plan_.strategy)) return search_.best().optimal;
    return search_.best() && search_.stopped_by() != Status::cancelled;
  }

  /// Takes a quarter of the time at most, and none if the beams are sure to do better.
  Moves shortened(std::span<const tiles::Move> solution) {
    Moves moves(solution.begin(), solution.end());
    if (moves.empty()) return moves;
    if (play(board(), moves) != goal()) throw Error("the known solution does not reach the goal");
    const Grid grid(board(), goal());
    search_.raise_bound(grid.manhattan());
    if (static_cast<double>(moves.size()) > likely_moves(grid)) return moves;
    Allowance allowance = search_.left();
    if (!limits_work(search_.limits())) allowance.seconds = default_seconds(board().shape());
    const auto shorten = [&](Search& search) {
      SharedBudget shared(search, options().threads, [&] { search.report_progress(); });
      Shortener(board(), shared).run(moves);
    };
    search_.run(AsStrategy<decltype(shorten)>{shorten}, allowance * 0.25);
    return moves;
  }

  /// Gives the solution's length if it is now the best, and else -1.
  std::int64_t offer_if_better(Moves solution) {
    const std::int64_t length = std::ssize(solution);
    if (length == 0 || (search_.best() && search_.best().cost <= length)) return -1;
    search_.offer(std::move(solution), length);
    return length;
  }

  /// A short search without tables. It gives a decent solution, and proves that of an easy board.
  void find_fallback() {
    if (!search_.best()) search_.run(tiles::Instant{});
    const Limits& limits = search_.limits();
    const auto nodes = 100'000 + 8 * static_cast<std::uint64_t>(search_.best().cost);
    search_.run(tiles::Refine{options().threads, options().seed},
                {std::min(nodes, limits.max_expanded / 4), limits.max_seconds / 4});
  }

  void refine() {
    const Limits limits = search_.limits();
    const double usual = default_seconds(board().shape());
    if (plan_.uses_tables() && search_.is_open()) {
      const double allowed = static_cast<double>(limits.max_expanded) / likely_beam_rate;
      load_for_beams(limits_work(limits) ? std::min(limits.max_seconds, allowed) : usual);
    }
    Allowance allowance;
    if (!limits_work(limits) || plan_.deepens) {
      allowance.seconds =
          std::max(std::min(usual, limits.max_seconds / 4) - search_seconds(), 0.01);
    }
    search_.run(tiles::Refine{options().threads, options().seed, tables()}, allowance);
  }

  void search_graph() {
    if (plan_.uses_tables()) load(plan_.tables);
    run_graph_search(search_, plan_, tables(), solver_.trees);
  }

  void prove() {
    tables_.reset();
    const bool resumable = solver_.checkpoint || options().cluster != nullptr;
    if (resumable && search_.is_open()) prove_resumably();
    if (plan_.uses_tables() && search_.is_open()) upgrade_tables();
    if (search_.is_open()) deepen(alone());
  }

  /// Keeps to one heuristic, since a subtree's number means something only under that. If its
  /// tables cannot be had in the time, it leaves the search open and the saved subtrees alone.
  void prove_resumably() {
    if (plan_.uses_tables()) {
      constexpr Allowance for_an_easy_board{.expanded = 100'000};
      if (!solver_.selector.is_demanded(tiles::TableSize::small))
        deepen(alone(), for_an_easy_board);
      if (!search_.is_open()) return;
      load(plan_.tables);
      if (!tables_ && !solver_.selector.has_time_for(goal(), plan_.tables, search_)) return;
      if (!search_.is_open() || (!tables_ && search_.limit_reached(0))) return;
    }
    if (options().cluster != nullptr) {
      const auto size = tables_ ? std::optional(plan_.tables) : std::nullopt;
      ProofJob{board(), goal(), plan_.heuristic, size}.send(*options().cluster);
    }
    deepen({.threads = options().threads,
            .cluster = options().cluster,
            .checkpoint = solver_.checkpoint ? &*solver_.checkpoint : nullptr});
  }

  /// Searches with ever better tables as the work grows, until the proof is done or it has the
  /// best.
  void upgrade_tables() {
    TableSelector& selector = solver_.selector;
    for (const tiles::TableSize size : selector.sizes_to_try(goal())) {
      const std::uint64_t before = search_.stats().expanded;
      const std::uint64_t nodes = selector.nodes_before(goal(), size, tables_.has_value());
      if (nodes > 0) deepen(alone(), {.expanded = nodes});
      selector.note_wait(goal(), size, search_.stats().expanded - before);
      if (!search_.is_open() || (load(size) && size == tiles::TableSize::large)) return;
    }
  }

  void deepen(LongProofOptions proof, Allowance allowance = {}) {
    ChildRelay watcher{search_.observer()};
    if (options().on_generate) proof.threads = 1;
    run_ida_star(search_,
                 {.heuristic = plan_.heuristic,
                  .tables = tables(),
                  .extras = [this](std::uint64_t expanded) { return load_extras(expanded); },
                  .device = options().device,
                  .watcher = options().on_generate ? &watcher : nullptr},
                 proof, allowance);
  }

  /// The large tables once the batch's time would pay for them, and else the small. Up to 16 cells,
  /// the small give a proof in moments.
  void load_for_beams(double seconds) {
    const bool pays = board().cells() > most_cells_for_quick_proof &&
                      solver_.selector.large_pays(goal(), seconds);
    if (options().tables) {
      load(*options().tables);
    } else if (!pays || !load(tiles::TableSize::large)) {
      load(tiles::TableSize::small);
    }
  }

  /// Changes to these tables, if they can be had. The time counts against the limit unless the user
  /// asked for them. So does the memory, but for a tenth of the limit that is left to the search.
  bool load(tiles::TableSize size) {
    const double began = search_.seconds();
    Tables loaded;
    try {
      loaded = solver_.selector.load(goal(), size, search_);
    } catch (const std::bad_alloc&) {
      search_.stop(Status::memory_limit);
    }
    const double seconds = search_.seconds() - began;
    const bool counts = !solver_.selector.is_demanded(size);
    answer_.setup_seconds += seconds;
    counted_setup_seconds_ += counts ? seconds : 0;
    search_.resume_at(counts ? began + seconds : began);
    if (!loaded) return false;
    tables_ = std::move(loaded);
    table_size_ = size;
    return count_tables();
  }

  pattern::ProofExtras load_extras(std::uint64_t last_expanded) {
    TableSelector& selector = solver_.selector;
    if (selector.note_iteration(goal(), table_size_, last_expanded, search_)) {
      const double began = search_.seconds();
      selector.load_extras(goal(), table_size_, search_);
      const double seconds = search_.seconds() - began;
      answer_.setup_seconds += seconds;
      counted_setup_seconds_ += seconds;
      search_.resume_at(began + seconds);
      count_tables();
    }
    return selector.extras(goal(), table_size_);
  }

  bool count_tables() {
    table_memory_.clear();
    return table_memory_.add(std::min(solver_.selector.bytes(), search_.free_bytes() / 10 * 9));
  }

  [[nodiscard]] const tiles::SolverOptions& options() const { return solver_.options; }
  [[nodiscard]] const tiles::Board<>& board() const { return search_.starts().front(); }
  [[nodiscard]] const tiles::Board<>& goal() const { return search_.problem().goal(); }
  [[nodiscard]] const tiles::PatternTables* tables() const { return tables_ ? &*tables_ : nullptr; }
  [[nodiscard]] LongProofOptions alone() const { return {.threads = options().threads}; }
  [[nodiscard]] double search_seconds() const { return search_.seconds() - counted_setup_seconds_; }

  Search& search_;
  SolverState& solver_;
  Plan plan_;
  tiles::Answer& answer_;
  Tables tables_;
  tiles::TableSize table_size_{};
  HeapTally table_memory_{&search_};
  double counted_setup_seconds_ = 0;
};

template <class Board>
tiles::Answer solve_board(SolverState& solver, const Board& board, const tiles::Goal& goal,
                          Limits limits, std::span<const tiles::Move> known_solution) {
  const tiles::Puzzle<> puzzle(board.shape(), goal);
  const Plan plan = plan_for(solver.options, board.shape());
  tiles::Answer answer;
  answer.strategy = plan.strategy;
  if (takes_heuristic(plan.strategy)) answer.heuristic = plan.heuristic;
  const auto run = [&](auto& search) {
    BoardStages(search, solver, plan, answer).run(known_solution);
  };
  // Without a workspace each search checks the puzzle's claims, which takes longer than a small
  // board's answer. A large search does better without, since one keeps the arrays that it outgrew.
  const WorkspaceClaim claim(board.cells() <= most_cells_for_bfs ? &solver.workspace : nullptr);
  ProgressRelay relay{&solver.options};
  static_cast<ResultOf<tiles::Puzzle<>>&>(answer) =
      solve_in(claim.pool(), puzzle, std::span(&board, 1), AsStrategy<decltype(run)>{run},
               std::move(limits), relay);
  solver.workspace.clear();
  return answer;
}

/// Shares in the proofs of rank 0 until it has no more.
template <class Limits>
void follow_leader(SolverState& solver, const Limits& limits) {
  while (const auto job = ProofJob::receive(*solver.options.cluster)) {
    const tiles::Puzzle<> puzzle(job->board.shape(), job->goal);
    const Plan plan{.strategy = tiles::StrategyChoice::idastar, .heuristic = job->heuristic};
    tiles::Answer unused;
    const auto run = [&](auto& search) {
      BoardStages(search, solver, plan, unused).follow(job->tables);
    };
    try {
      wend::solve(puzzle, job->board, AsStrategy<decltype(run)>{run},
                  {.max_bytes = limits.max_bytes, .stop = limits.stop},
                  ProgressRelay{&solver.options});
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): rank 0 throws it too
    }
  }
}

}  // namespace wend::detail
