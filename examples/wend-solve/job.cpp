#include "wend-solve/job.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/output.hpp"
#include "support/progress.hpp"
#include "support/signals.hpp"
#include "wend-solve/backlog.hpp"
#include "wend-solve/report.hpp"
#include "wend-solve/tree.hpp"
#include "wend/strategies/checkpoint.hpp"
#include "wend/strategies/communicator.hpp"
#include "wend/tiles/solver.hpp"

namespace solving {
namespace {

using wend::tiles::Answer;
using wend::tiles::Board;
using wend::tiles::Solver;
using wend::tiles::SolverOptions;
using wend::tiles::StrategyChoice;

class Job {
 public:
  explicit Job(Request& request) : request_(&request), report_(request) {
    for (SolverOptions& method : request.methods) {
      method.on_progress = [this](const wend::Progress& now) { progress_->show(describe(now)); };
      method.on_build_progress = [this](double share) {
        progress_->show("building tables", share);
      };
      method.on_message = cli::message;
    }
  }

  cli::Exit run() {
    Request& request = *request_;
    const auto* cluster = request.methods[0].cluster;
    if ((cluster == nullptr || cluster->rank() == 0) && request.boards.arguments.empty() &&
        !request.boards.jumble && cli::input_is_terminal()) {
      ask_for_board(request);
    }
    make_solvers();
    if (solvers_[0].serve(request.limits)) return cli::Exit::ok;

    Backlog backlog(cli::BoardStream(request.boards, request.seed, request.limits.max_bytes));
    const auto announce = [&](const cli::PlacedBoard& given) {
      for (Solver& solver : solvers_) solver.expect(given.board, given.goal);
    };
    while (const auto entry = backlog.next(announce)) {
      if (entry->error.empty()) {
        solve(entry->given);
      } else {
        refuse(entry->error, entry->given.title);
      }
      if (is_plain_batch()) solve_together(backlog.take_boards());
      if (must_end() || request.stops_after_one) break;
    }
    report_.print_summary();
    return cli::worst(code_, request.pictures.finish());
  }

 private:
  void make_solvers() {
    Request& request = *request_;
    const std::string& checkpoint = request.methods[0].checkpoint_file;
    if (request.boards.jumble && !checkpoint.empty()) {
      const auto saved = wend::Checkpoint::note(checkpoint, "note seed");
      if (saved) request.seed.resume(cli::parse_integer(*saved, 0, UINT64_MAX));
    }
    // One seed serves the jumble and the search, so that giving it repeats both.
    const auto seed =
        request.boards.jumble ? request.seed.value() : request.seed.given().value_or(0);
    for (SolverOptions& method : request.methods) method.seed = seed;
    for (SolverOptions method : request.methods) {
      if (solvers_.empty() && !request.tree_file.empty()) {
        method.on_generate = [this](const Board<>& parent, wend::tiles::Move move,
                                    const Board<>& child) {
          if (tree_) tree_->on_generate(parent, move, child);
        };
      }
      solvers_.emplace_back(std::move(method));
    }
  }

  [[nodiscard]] bool must_end() const { return cli::interrupted() || has_device_failed_; }

  /// Whether a board needs nothing but one answer.
  [[nodiscard]] bool is_plain_batch() const {
    const Request& request = *request_;
    return solvers_.size() == 1 && request.methods[0].threads != 1 &&
           request.methods[0].checkpoint_file.empty() && request.tree_file.empty() &&
           !request.all && !request.pictures.is_wanted() && !request.stops_after_one;
  }

  void solve_together(const std::vector<cli::PlacedBoard>& boards) {
    std::vector<wend::tiles::Task> tasks;
    tasks.reserve(boards.size());
    for (const auto& given : boards) tasks.push_back({given.board, given.goal, request_->limits});
    for (std::size_t done = 0; done < boards.size() && !must_end();) {
      bool is_reporting = false;
      try {
        progress_.emplace();
        solvers_[0].solve_all(std::span(tasks).subspan(done), [&](std::size_t, Answer answer) {
          is_reporting = true;
          progress_.emplace();
          solve(boards[done++], std::move(answer));
          is_reporting = false;
          return !must_end();
        });
      } catch (const std::exception&) {
        if (is_reporting) throw;
        solve(boards[done++]);  // On its own, its failure is reported as any board's.
      }
    }
  }

  /// Runs every method on the board, unless the only one's answer is `known`.
  void solve(const cli::PlacedBoard& given, std::optional<Answer> known = std::nullopt) {
    report_.next_index();
    std::vector<StrategyChoice> ran;
    std::optional<Answer> best;
    std::string error;
    for (std::size_t method = 0; method < solvers_.size() && (method == 0 || !must_end());
         ++method) {
      Outcome outcome;
      try {
        outcome = known ? Outcome{std::move(*known), {}} : search(given, method);
      } catch (const wend::CheckpointError&) {
        throw;
      } catch (const wend::Error& refusal) {
        tree_.reset();
        if (const std::string cause = given.place + ": " + refusal.what(); cause != error) {
          code_ = cli::worst(code_, report_.add_invalid(error = cause, given.title));
        }
        continue;
      }
      code_ = cli::worst(code_, report_.add(given, method, outcome));
      has_device_failed_ = !outcome.answer.device_error.empty();
      if (tree_) write_tree(outcome.answer);
      if (given.board.shape() != noted_shape_) ran.push_back(outcome.answer.strategy);
      if (request_->pictures.is_wanted() && (!best || is_better(outcome.answer, *best))) {
        best = std::move(outcome.answer);
      }
    }
    if (ran.size() == solvers_.size()) note_shape(given.board.shape(), ran);
    if (request_->pictures.is_wanted()) picture(given, best, error);
  }

  Outcome search(const cli::PlacedBoard& given, std::size_t method) {
    const Request& request = *request_;
    const SolverOptions& options = request.methods[method];
    // A solver shares breadth-first work among a batch, which would hide what that search costs.
    const bool may_be_bfs =
        options.strategy == StrategyChoice::bfs ||
        (options.strategy == StrategyChoice::automatic && given.board.cells() <= 9);
    if (request.compares() && may_be_bfs) solvers_[method] = Solver(options);
    if (method == 0 && !request.tree_file.empty() && !has_tree_) tree_.emplace(request, given);
    wend::Limits limits = request.limits;
    limits.max_bytes -=
        std::min(limits.max_bytes, request.pictures.bytes() + (tree_ ? tree_->max_bytes() : 0));

    Outcome outcome;
    Answer& answer = outcome.answer;
    progress_.emplace();
    try {
      answer = solvers_[method].solve(
          wend::tiles::Task{given.board, given.goal, limits, given.way_back});
      if (request.all && answer.optimal) {
        const bool names_tables =
            options.tables || options.heuristic == wend::tiles::HeuristicChoice::tables;
        limits.max_seconds -= answer.stats.seconds + (names_tables ? 0 : answer.setup_seconds);
        limits.max_expanded -= std::min(limits.max_expanded, answer.stats.expanded);
        outcome.all =
            all_shortest(solver_for_all(method), given.board, answer.actions, given.goal, limits);
      }
    } catch (const std::bad_alloc&) {
      if (!answer) answer.status = wend::Status::memory_limit;
      if (!answer) answer.strategy = options.strategy;
      answer.stopped_by = wend::Status::memory_limit;
    }
    progress_->clear();
    if (request.all && answer.optimal && !outcome.all) {
      outcome.all = {{answer.actions}, answer.stopped_by};
    }
    return outcome;
  }

  /// The many boards that --all asks about belong in no checkpoint, tree or cluster.
  Solver& solver_for_all(std::size_t method) {
    SolverOptions options = request_->methods[method];
    const bool is_plain = options.checkpoint_file.empty() && options.cluster == nullptr &&
                          (method > 0 || request_->tree_file.empty());
    if (is_plain) return solvers_[method];
    options.checkpoint_file.clear();
    options.cluster = nullptr;
    return plain_solver_ ? *plain_solver_ : plain_solver_.emplace(std::move(options));
  }

  void write_tree(const Answer& answer) {
    has_tree_ = true;
    if (answer.strategy == StrategyChoice::instant || answer.strategy == StrategyChoice::anytime) {
      cli::message("note: --tree has only the start, since " + to_string(answer.strategy) +
                   " grows no tree from it");
    }
    try {
      tree_->write(answer);
    } catch (const wend::Error& error) {
      cli::message(error.what());
      code_ = cli::worst(code_, cli::Exit::error);
    } catch (const std::bad_alloc&) {
      cli::message("there is no memory left to write " + request_->tree_file);
      code_ = cli::worst(code_, cli::Exit::limit);
    }
    tree_.reset();
  }

  /// What `auto` chooses, and whether there are tables, is known only with a board's shape.
  void note_shape(wend::tiles::Shape shape, const std::vector<StrategyChoice>& ran) {
    constexpr int most_cells_with_tables = 25;
    noted_shape_ = shape;
    const std::string where = " on a " + to_string(shape) + " board";
    note_ignored(*request_, ran, where);
    if (shape.width == 1 || shape.height == 1) {
      request_->given.ignore({"--tables"}, "on a single row or column");
    } else if (shape.cells() > most_cells_with_tables) {
      request_->given.ignore({"--tables"}, "beyond 25 cells");
      // All that `anytime` takes from the option is whether to use tables.
      if (ran == std::vector{StrategyChoice::anytime} && !request_->methods[0].optimal) {
        request_->given.ignore({"--heuristic"}, "by anytime" + where);
      }
      if (request_->methods[0].device) request_->given.ignore({"--device"}, "beyond 25 cells");
    }
  }

  static bool is_better(const Answer& answer, const Answer& other) {
    if (!answer || !other) return static_cast<bool>(answer);
    return std::pair(answer.cost, !answer.optimal) < std::pair(other.cost, !other.optimal);
  }

  void picture(const cli::PlacedBoard& given, const std::optional<Answer>& best,
               const std::string& error) {
    cli::Pictures& pictures = request_->pictures;
    if (!best) return pictures.add_invalid(error, given.title);
    if (*best) return pictures.add(given, best->actions, describe(*best));
    pictures.add_unsolved(given, describe(*best), why_unsolved(given, *best, *request_));
  }

  void refuse(const std::string& cause, const std::string& title) {
    report_.next_index();
    code_ = cli::worst(code_, report_.add_invalid(cause, title));
    request_->pictures.add_invalid(cause, title);
  }

  Request* request_;
  Report report_;
  cli::Exit code_ = cli::Exit::ok;
  std::optional<cli::ProgressLine> progress_{std::in_place};
  std::optional<TreePicture> tree_;  // Only during the search that it draws.
  bool has_tree_ = false;
  bool has_device_failed_ = false;
  std::optional<wend::tiles::Shape> noted_shape_;
  std::vector<Solver> solvers_;  // One for each method.
  std::optional<Solver> plain_solver_;
};

}  // namespace

cli::Exit run(const char* program, int argc, char** argv, wend::Communicator* cluster) {
  return cli::perform(program, [&] {
    Request request;
    parse(program, argc, argv, request);
    if (cluster != nullptr && request.compares()) {
      throw wend::Error("a cluster shares one proof at a time; give one strategy and heuristic");
    }
    request.methods[0].cluster = cluster;
    return Job(request).run();
  });
}

}  // namespace solving
