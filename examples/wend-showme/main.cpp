// Shows the board after each move, and marks lists of moves.
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/moves.hpp"
#include "support/output.hpp"
#include "support/program.hpp"
#include "support/progress.hpp"
#include "support/signals.hpp"
#include "wend-showme/request.hpp"
#include "wend-showme/verdict.hpp"
#include "wend/tiles/io/write.hpp"
#include "wend/tiles/solvable.hpp"

namespace showme {

using namespace wend::tiles;

cli::Input moves_input(const Request& request) {
  return request.moves_file.empty() ? cli::Input::text(request.moves_text, "the moves")
                                    : cli::Input::file(request.moves_file);
}

class Marker {
 public:
  Marker(Request& request, cli::PlacedBoard given)
      : request_(&request),
        given_(std::move(given)),
        goal_(given_.goal.board(given_.board.shape())),
        table_(request.format) {
    request.solver.on_message = cli::message;
    request.solver.on_build_progress = [this](double share) {
      progress_.show("building tables", share);
    };
    request.solver.on_progress = [this](const wend::Progress&) { progress_.show("searching"); };
  }

  cli::Exit run() {
    const cli::Input input = moves_input(*request_);
    if (request_->each) {
      read_each(input);
    } else {
      read_one(input);
    }
    return cli::worst(code_, request_->pictures.finish());
  }

 private:
  void read_one(const cli::Input& input) {
    MoveList list;
    try {
      list.moves = parse_moves(input.source(), given_.board, request_->moves_of, input.name());
    } catch (const wend::Error& error) {
      const std::string& text = request_->moves_text;
      list.error =
          cli::is_file(text) ? "to read the moves from a file, write @" + text : error.what();
      if (!request_->reviews || request_->format == cli::Format::text)
        throw wend::Error(list.error);
    }
    take(std::move(list), "");
  }

  void read_each(const cli::Input& input) {
    if (cli::is_file(request_->moves_text)) {
      throw wend::Error("to read the moves from a file, write @" + request_->moves_text);
    }
    MoveListReader reader(input.source(), given_.board, request_->moves_of, input.name());
    std::optional<MoveList> list = reader.next();
    if (!list) throw wend::Error(input.name() + ": there is no list of moves");
    for (; list && !cli::interrupted(); list = reader.next()) {
      const std::string place = input.name() + ", line " + std::to_string(list->line) + ": ";
      take(std::move(*list), place);
    }
  }

  /// `place` begins the messages.
  void take(MoveList list, const std::string& place) {
    const Verdict verdict = judge(std::move(list));
    const Review& review = verdict.review;
    const std::span<const Move> moves = verdict.list.moves;
    const auto legal = moves.first(review.illegal_move ? *review.illegal_move - 1 : moves.size());
    print(verdict);
    cli::flush();

    if (!verdict.list.error.empty()) {
      fail(cli::Exit::error, place + verdict.list.error);
    } else if (review.stopped_by &&
               (request_->solver.optimal || given_.board.cells() <= 16 || !review.best_length)) {
      // Beyond 16 cells, a limit is the usual end of a search without --optimal.
      fail(cli::Exit::limit, place + cli::why_stopped(*review.stopped_by, request_->limits));
    }
    if (!request_->pictures.is_wanted()) return;
    if (!verdict.was_read()) {
      return request_->pictures.add_invalid(place + verdict.list.error, verdict.list.title);
    }
    if (!verdict.list.title.empty() || request_->each) {
      given_.title = verdict.list.title.empty() ? "line " + std::to_string(verdict.list.line)
                                                : verdict.list.title;
    }
    request_->pictures.add(given_, legal, outcome_of(verdict), why_missed(verdict));
  }

  /// Empty for legal moves that reach the goal.
  [[nodiscard]] std::string why_missed(const Verdict& verdict) const {
    if (verdict.review.illegal_move) return cli::sentence(verdict.list.error);
    if (verdict.review.is_goal) return {};
    return is_solvable(given_.board, goal_) ? "Every move is legal, but they end at another board."
                                            : cli::unsolvable_in_words(given_);
  }

  Verdict judge(MoveList list) {
    Verdict verdict{std::move(list)};
    if (!verdict.list.error.empty()) return verdict;
    const std::vector<Move>& moves = verdict.list.moves;
    verdict.review =
        request_->reviews ? reviewer().review(moves) : check_moves(given_.board, moves, goal_);
    verdict.is_unsolvable = reviewer_ && reviewer_->best().status == wend::Status::unsolvable;
    progress_.clear();
    try {
      if (verdict.review.illegal_move) play(given_.board, moves, request_->moves_of);
    } catch (const wend::Error& illegal) {
      verdict.list.error = illegal.what();
    }
    return verdict;
  }

  Reviewer& reviewer() {
    if (reviewer_) return *reviewer_;
    reviewer_.emplace(solver_.emplace(request_->solver), given_.board, given_.goal,
                      request_->limits);
    if (reviewer_->best().status == wend::Status::unsolvable) {
      fail(cli::Exit::unsolvable,
           given_.place + " is unsolvable: " + cli::explain_unsolvable(given_.board, given_.goal));
    }
    return *reviewer_;
  }

  void print(const Verdict& verdict) {
    const Request& request = *request_;
    const Review& review = verdict.review;
    if (request.each || request.format != cli::Format::text)
      return table_.print(row_of(verdict, request));
    if (request.last_only) {
      if (review.illegal_move && !request.reviews) return;  // Another program might read it.
      cli::print(to_rows(review.last));
      cli::print(review.is_goal ? "# This is the goal.\n" : "# This is not the goal.\n");
    } else if (!request.pictures.is_wanted() && (!request.reviews || review.illegal_move)) {
      cli::show_steps(given_.board, verdict.list.moves, request.moves_of);
    }
    if (request.reviews) cli::print(describe(verdict, request));
  }

  void fail(cli::Exit code, const std::string& why) {
    cli::message(why);
    code_ = cli::worst(code_, code);
  }

  Request* request_;
  cli::PlacedBoard given_;
  Board<> goal_;
  cli::Table table_;
  cli::ProgressLine progress_;
  std::optional<Solver> solver_;
  std::optional<Reviewer> reviewer_;
  cli::Exit code_ = cli::Exit::ok;
};

}  // namespace showme

int main(int argc, char** argv) {
  return cli::run("wend-showme", [&] {
    showme::Request request;
    showme::parse(argc, argv, request);
    cli::Seed unused;
    return showme::Marker(request,
                          cli::one_instance(request.boards, unused, request.limits.max_bytes))
        .run();
  });
}
