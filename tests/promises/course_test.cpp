// The public names behind comparing and marking, as a program written against 1.1 uses them.
// Add to this file; a change to what it has is a break for such programs.
#include <doctest/doctest.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "support/scratch.hpp"
#include "wend/core/result_summary.hpp"
#include "wend/strategies/walk_summary.hpp"
#include "wend/strategies/walk_trace.hpp"
#include "wend/system/file.hpp"
#include "wend/tiles/analysis/all_shortest.hpp"
#include "wend/tiles/analysis/review.hpp"
#include "wend/tiles/io/escape.hpp"
#include "wend/tiles/io/read.hpp"
#include "wend/tiles/io/read_move_lists.hpp"
#include "wend/tiles/io/write.hpp"
#include "wend/tiles/pictures/html_page.hpp"
#include "wend/tiles/puzzle.hpp"

namespace course_promises {

using namespace wend::tiles;

TEST_CASE("summaries, shortest solutions and reviews") {
  const Board<> board({2, 2}, {0, 3, 2, 1});
  Solver solver;
  const Answer answer = solver.solve(board);
  wend::ResultSummary summary;
  summary.add(answer);
  CHECK((summary.count == 1 && summary.solved == 1 && summary.proved == 1));
  CHECK((summary.mean_cost() > 5 && summary.total_cost > 5 && summary.stats.expanded > 0));

  const AllShortest all = all_shortest(solver, board, answer.actions, Goal{}, wend::Limits{});
  CHECK((all.solutions.size() == 2 && !all.stopped_by));

  MoveListReader reader(TextSource(std::string_view("\nAnn: ULRR\n")), board, MovesOf::tile,
                        "class");
  const MoveList list = reader.next().value();
  CHECK((list.line == 2 && list.title == "Ann" && list.error.empty()));
  Reviewer reviewer(solver, board, Goal{}, wend::Limits{});
  const Review review = reviewer.review(list.moves);
  CHECK(reviewer.best().cost == 6);
  CHECK((review.illegal_move == 4U && !review.is_goal && !review.stopped_by));
  CHECK((review.best_length == 6 && review.best_is_optimal));
  CHECK((review.first_wasted_move == 3U && review.waste_is_known));
  CHECK(check_moves(board, list.moves, Goal{}).last == review.last);
}

TEST_CASE("the statistics of walks") {
  wend::WalkSummary walks;
  for (const std::uint64_t steps : {2U, 4U}) {
    wend::WalkTrial<Move> trial;
    trial.status = wend::Status::solved;
    trial.steps = steps;
    walks.add(trial);
  }
  const wend::RunningMean& steps = walks.steps;
  const wend::RunningMedian& median = walks.median;
  CHECK(steps.value().value_or(0) == doctest::Approx(3));
  CHECK(steps.standard_error().value_or(0) == doctest::Approx(1));
  CHECK(median.value().value_or(0) == doctest::Approx(3));
  CHECK((walks.trials == 2 && walks.total_steps == 6 && steps.count() == 2));
  CHECK(walks.stuck + walks.out_of_steps + walks.cut_short + walks.times_stuck == 0);
  CHECK((walks.first_stuck.count() == 0 && walks.drift.empty()));
}

TEST_CASE("a board with what its text says about it") {
  const ReadOptions options{.pairs = true, .goal = Goal::blank_first(), .goal_name = "--goal"};
  const std::string_view text = "easy: 1 0/2 3\n0 1/2 3";
  const Instance found = BoardReader(TextSource(text), options).only_instance();
  CHECK((found.board.blank() == 1 && found.goal && found.title == "easy"));
  CHECK((found.line == 1 && found.note.empty()));
  CHECK(BoardReader(TextSource(text)).next_instance().has_value());
  CHECK(named_goal("spiral") == Goal::spiral());
  CHECK(to_letters(parse_moves("1", found.board)) == "R");
  CHECK(parse_moves(TextSource(std::string_view("1")), found.board, MovesOf::tile, "a").size() ==
        1);
}

TEST_CASE("the steps of a walk") {
  using Step = wend::WalkStep<Move>;
  const auto steps = wend::trace_walk(Puzzle<2>(), Board<2>{0, 3, 2, 1}, wend::RandomWalk{});
  REQUIRE(steps.size() == 6);
  CHECK((steps[0].kind == Step::Kind::move && steps[0].action && !steps[0].ends_stuck));
  for (const auto kind : {Step::Kind::forget, Step::Kind::step_back, Step::Kind::restart})
    CHECK(steps[5].kind != kind);
}

TEST_CASE("pages of walks, and of boards with no solution") {
  HtmlPage page("title");
  const std::vector<ReplayStep> steps{{.move = Move::right, .note = "stuck"}, {}};
  page.add_steps(Board<>({2, 2}), steps, Goal{}, "a walk");
  page.add_message("invalid");
  CHECK_FALSE(page.empty());
}

TEST_CASE("showing and saving text") {
  CHECK(draw_rows(Board<2>{}) == "1 2\n3 0\n");
  CHECK(escaped("a\n") == "a\\x0a");
  CHECK(in_quotes("a") == "\"a\"");
  const wend_test::Scratch folder;
  wend::save_file(folder / "a", "text");
  CHECK(wend_test::read_file(wend::file_behind(folder / "a").string()) == "text");
}

}  // namespace course_promises
