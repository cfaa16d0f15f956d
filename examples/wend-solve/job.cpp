#include "wend-solve/job.hpp"

#include <optional>
#include <string>

#include "support/output.hpp"
#include "support/progress.hpp"
#include "support/signals.hpp"
#include "wend-solve/backlog.hpp"
#include "wend-solve/report.hpp"
#include "wend-solve/tree.hpp"
#include "wend/tiles/solver.hpp"

namespace solving {
namespace {

using wend::tiles::Answer;
using wend::tiles::Board;

class Job {
 public:
  explicit Job(Request& request) : request_(&request), tree_(request), solver_(watched_options()) {}

  cli::Exit run() {
    Request& request = *request_;
    if (solver_.serve(request.limits)) return cli::Exit::ok;
    request.pictures.check();
    if (!request.tree_file.empty()) cli::check_writable(request.tree_file);
    if (request.boards.arguments.empty() && !request.boards.jumble && cli::input_is_terminal()) {
      ask_for_board(request);
    }

    Backlog backlog(cli::BoardStream(request.boards, request.seed));
    const auto announce = [&](const Board<>& board) {
      solver_.expect(board, request.boards.goal());
    };
    cli::Exit code = cli::Exit::ok;
    while (const auto entry = backlog.next(announce)) {
      code = cli::worst(
          code, entry->error.empty() ? solve(entry->given) : report_invalid(entry->error, request));
      if (cli::interrupted() || request.stops_after_one) break;
    }
    request.pictures.finish();
    return code;
  }

 private:
  wend::tiles::SolverOptions watched_options() {
    wend::tiles::SolverOptions options = request_->solver;
    options.on_progress = [this](const wend::Progress& now) { progress_->show(describe(now)); };
    options.on_build_progress = [this](double share) { progress_->show("building tables", share); };
    options.on_message = cli::message;
    return options;
  }

  cli::Exit solve(const cli::PlacedBoard& given) {
    const wend::tiles::Goal& goal = request_->boards.goal();
    Answer answer;
    try {
      progress_.emplace();
      tree_.begin(given.board);
      answer = solver_.solve(given.board, goal, request_->limits);
    } catch (const wend::CheckpointError&) {
      throw;
    } catch (const wend::Error& error) {
      return report_invalid(given.place + ": " + error.what(), *request_);
    }
    progress_->clear();
    if (answers_++ > 0 && !request_->json) cli::print("\n");
    const cli::Exit code = report(given, answer, *request_);
    tree_.end(answer);
    if (answer)
      request_->pictures.add(given.board, answer.actions, goal, request_->moves_of, given.place);
    return code;
  }

  Request* request_;
  std::optional<cli::ProgressLine> progress_{std::in_place};
  TreePicture tree_;
  wend::tiles::Solver solver_;
  std::uint64_t answers_ = 0;
};

}  // namespace

int run(const char* program, int argc, char** argv, wend::detail::Team* cluster) {
  return cli::run(program, [&] {
    Request request;
    parse(program, argc, argv, request);
    request.solver.cluster = cluster;
    return Job(request).run();
  });
}

}  // namespace solving
