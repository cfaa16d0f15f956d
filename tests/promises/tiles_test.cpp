// Every public name of the puzzle, used as a program written against version 1.0 uses it.
// Add to this file; a change to what it has is a break for such programs.
#include <doctest/doctest.h>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <sstream>
#include <string>
#include <vector>
#include <wend/tiles.hpp>

#include "promises/headers.hpp"
#include "support/scratch.hpp"

namespace tiles_promises {

using namespace wend::tiles;
using wend_test::contains;

const Board<3> board{1, 2, 3, 4, 6, 8, 7, 0, 5};
const std::vector<Move> solution{Move::left, Move::down, Move::right, Move::up, Move::left};

template <class... T>
std::string printed(const T&... values) {
  std::ostringstream out;
  ((out << values << ';'), ...);
  CHECK(out.str() == ((to_string(values) + ';') + ...));
  return out.str();
}

TEST_CASE("boards, moves and goals") {
  const Shape shape{.width = 3, .height = 2};
  CHECK((shape.cells() == 6 && max_side >= 10'000 && max_cells >= 4'000'000));
  Board<dynamic> any(shape, {1, 2, 3, 4, 0, 5});
  CHECK((any.shape() == shape && any.width() == 3 && any.height() == 2 && any.cells() == 6));
  CHECK((any.blank() == 4 && any[5] == 5 && any.heap_bytes() > 0 && !any.can_move(Move::up)));
  const std::span<const Board<>::Tile> tiles = any.tiles();
  CHECK(tiles.size() == 6);
  any.move(inverse(all_moves[3]));
  CHECK(Board<3, 2>(any) == Board<3, 2>());
  CHECK(std::hash<Board<>>{}(any) == std::hash<Board<>>{}(Board<>(shape)));

  CHECK(printed(Goal::blank_last().board(shape), Goal::blank_first().board(shape),
                Goal::spiral().board(shape)) == "1 2 3/4 5 0;0 1 2/3 4 5;1 2 3/0 5 4;");
  CHECK((!Goal(board).fits(shape) && is_solvable(board, Board<3>())));
  CHECK(state_count({3, 3}) == "181440");

  const State<3> root(board);
  CHECK(printed(neighbours(root)[1], shape, Goal(), Move::up, MovesOf::tile) ==
        "1 2 3/4 6 8/7 5 0 after L;3x2;blank-last;U;tile;");
  CHECK(neighbours(board)[0].first == Move::down);

  wend::Random random(1);
  CHECK(random_move(Board<3, 1>(), random) == Move::right);
  CHECK(is_solvable(jumble(board, 9, random), random_board(board, random)));
  const std::vector<Move> detour = parse_moves("DU LDRUL");
  CHECK(erase_loops(board, detour, {.max_seconds = 60}) == solution);
  CHECK(shorten(board, detour, {}, 1) == solution);
}

TEST_CASE("the puzzle as a problem") {
  using Small = Puzzle<3>;
  const Small puzzle(Goal::blank_last());
  Small::State state = board;
  std::vector<Small::Action> legal;
  puzzle.actions(state, [&](Move move) { legal.push_back(move); });
  CHECK(puzzle.onward_actions(state, nullptr).size() == legal.size());
  const std::uint64_t change = puzzle.hash_change(state, Move::left);
  puzzle.apply(state, Move::left);
  CHECK(change + puzzle.hash_change(state, puzzle.inverse(Move::left)) == 0);
  puzzle.undo(state, Move::left);
  CHECK(puzzle.unpack(puzzle.pack(state)) == board);
  CHECK((puzzle.rank(state) < puzzle.state_count() && puzzle.is_solvable(state)));
  CHECK(puzzle.is_goal(puzzle.goal()));

  const Small::Cost distance = Manhattan(puzzle)(board);
  CHECK((distance == 5 && Manhattan(puzzle).after(board, Move::left, 5) == 4));
  CHECK(LinearConflict(puzzle).after(board, Move::left, LinearConflict(puzzle)(board)) == 4);

  const Puzzle<> sized({3, 3}, Goal::blank_last());
  CHECK(play(board, wend::solve(sized, board, Instant{}).actions) == puzzle.goal());
  CHECK(wend::solve(sized, board, Refine{.threads = 1, .seed = 1, .tables = nullptr}).cost == 5);
  CHECK(default_seconds({5, 5}) > 0);
}

TEST_CASE("reading and writing") {
  const ReadOptions options{.name = "file", .shape = parse_shape("3"), .shape_name = "the size"};
  CHECK(parse_board(to_rows(board), options) == Board<>(board));
  CHECK(to_json(Board<2>()) == R"({"width":2,"height":2,"tiles":[1,2,3,0]})");
  CHECK(parse_goal("spiral") == Goal::spiral());
  CHECK((max_line_bytes >= 100'000'000 && max_moves >= 100'000'000));

  std::istringstream stream("First one\n1 2/3 0\n0 1/2 3\n");
  BoardReader reader{TextSource(stream)};
  CHECK(reader.next() == Board<>(Board<2>()));
  CHECK((reader.line() == 2 && reader.title() == "First one"));
  CHECK(reader.only().blank() == 0);

  TextSource text("LDRUL");
  const TextSource::Read read = [&](std::span<char> buffer) { return text.read(buffer); };
  const TextSource source(read, [] { return false; });
  CHECK_FALSE(source.is_idle());
  CHECK(parse_moves(source, MovesOf::tile, "moves") == solution);
  CHECK(to_letters(solution, MovesOf::blank) == "RULDR");
  CHECK(to_runs(parse_moves("LLU", MovesOf::blank)) == "R2D");
  CHECK_THROWS_AS(play(board, parse_moves("U"), MovesOf::blank), wend::Error);

  HtmlPage page("Title", MovesOf::blank);
  CHECK((page.empty() && HtmlPage::max_size >= 100'000'000));
  page.add(board, solution, Goal(), "Caption");
  CHECK(contains(page.html(), "Caption"));
}

TEST_CASE("pattern tables") {
  const wend_test::Scratch folder;
  double built = 0;
  const TableOptions options{.cache_folder = folder.path(),
                             .threads = 1,
                             .simd = default_simd(),
                             .max_bytes = 1 << 30,
                             .stop = {},
                             .on_build_progress = [&](double share) { built = share; },
                             .on_message = [](const std::string& text) { FAIL(text); }};
  const PatternTables tables(Board<3>(), Partition{{1, 2, 3, 4}, {5, 6, 7, 8}}, options);
  CHECK((built == 1 && tables.bytes() > 0));
  CHECK((tables(board) == 5 && tables.after(board, Move::left, 5) == 4));
  auto stack = tables.stack(Puzzle<>({3, 3}));
  stack.reset(board, {}, 5);
  CHECK((stack.advance(99).found && stack.solution() == solution));
  CHECK(PatternTables(Board<2>(), TableSize::large, {.cache_folder = ""}).path().empty());

  const TableFile file = list_tables(folder.path()).at(0);
  CHECK((file.path == tables.path() && contains(printed(file), file.contents)));
  CHECK(verify_table(file.path).fault.empty());
  CHECK(clear_tables(folder.path()) == file.bytes);
  CHECK(TableOptions().cache_folder == default_cache_folder());
  CHECK(printed(TableSize::small, Simd::scalar, Simd::avx2, Simd::avx512) ==
        "small;scalar;avx2;avx512;");
}

TEST_CASE("the solver as it comes") {
  Solver solver;
  const Answer answer = solver.solve(parse_board("1 2 3/4 6 8/7 0 5"));
  const std::string moves = to_letters(answer.actions);  // LDRUL
  CHECK(moves == "LDRUL");
}

TEST_CASE("the solver with every option") {
  const wend_test::Scratch folder;
  std::uint64_t children = 0;
  Solver solver(SolverOptions{
      .strategy = StrategyChoice::astar,
      .heuristic = HeuristicChoice::manhattan,
      .tables = TableSize::small,
      .optimal = true,
      .threads = 1,
      .beam_width = 10,
      .seed = 1,
      .cache_folder = "",
      .simd = Simd::scalar,
      .checkpoint_file = folder / "saved",
      .checkpoint_seconds = 1,
      .cluster = nullptr,
      .on_generate = [&](const Board<>& /*parent*/, Move, const Board<>& /*child*/) { ++children; },
      .on_progress = [](const wend::Progress& /*progress*/) {},
      .on_build_progress = [](double /*share*/) {},
      .on_message = [](const std::string& text) { FAIL(text); }});
  CHECK_FALSE(solver.serve({}));
  solver.expect(board, Goal());
  const Answer answer = solver.solve(board, Goal(), {.max_seconds = 60});
  CHECK((answer.actions == solution && answer.stats.generated == children));
  CHECK((answer.strategy == StrategyChoice::astar && answer.setup_seconds == 0));
  CHECK(printed(answer) == "solved in 5 actions at cost 5, optimal;");

  using enum StrategyChoice;
  CHECK(printed(automatic, bfs, bfs_tree, bidirectional, idastar, beam, instant, anytime) ==
        "auto;bfs;bfs-tree;bidirectional;idastar;beam;instant;anytime;");
  CHECK(printed(HeuristicChoice::automatic, HeuristicChoice::linear_conflict,
                HeuristicChoice::tables) == "auto;linear-conflict;tables;");
}

}  // namespace tiles_promises
