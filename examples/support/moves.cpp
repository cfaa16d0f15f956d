#include "support/moves.hpp"

#include <algorithm>
#include <cstddef>
#include <string>

#include "support/output.hpp"
#include "support/signals.hpp"
#include "wend/tiles/io/write.hpp"

namespace cli {
namespace {

using wend::tiles::Move;

constexpr std::size_t moves_at_a_time = 1 << 16;

std::string written(std::span<const Move> moves, Notation notation) {
  return notation.runs ? to_runs(moves, notation.moves_of) : to_letters(moves, notation.moves_of);
}

}  // namespace

void print_moves(std::span<const Move> moves, Notation notation) {
  while (!moves.empty()) {
    std::size_t count = std::min(moves.size(), moves_at_a_time);
    while (count < moves.size() && moves[count] == moves[count - 1]) ++count;  // Keeps a run whole.
    print(written(moves.first(count), notation));
    moves = moves.subspan(count);
  }
}

Field moves_field(std::string_view name, std::span<const Move> moves, Notation notation) {
  if (moves.size() <= moves_at_a_time) return {name, written(moves, notation)};
  return {name, [=](Format format) {
            print(format == Format::json ? "\"" : "");
            print_moves(moves, notation);
            print(format == Format::json ? "\"" : "");
          }};
}

void show_steps(wend::tiles::Board<> board, std::span<const Move> moves,
                wend::tiles::MovesOf moves_of) {
  print(moves.empty() ? "OriginalBoard Moves" : "OriginalBoard Moves ");
  print_moves(moves, {moves_of});
  print("\n");
  print(draw_rows(board));
  for (const Move& move : moves) {
    if (interrupted() || !board.can_move(move)) return;
    board.move(move);
    print(to_letters({&move, 1}, moves_of) + "==>\n");
    print(draw_rows(board));
  }
}

}  // namespace cli
