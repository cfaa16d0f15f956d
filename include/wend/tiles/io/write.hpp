// The written forms of boards and moves beyond `to_string` and `to_letters`. All read back.
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <span>
#include <string>

#include "wend/tiles/board.hpp"

namespace wend::tiles {

/// The rows alone, each ending in a line end, with the columns aligned on the right.
template <int W, int H>
std::string draw_rows(const Board<W, H>& board) {
  const std::size_t column = std::to_string(board.cells() - 1).size() + 1;
  std::string text(board.tiles().size() * column, ' ');
  for (int cell = 0; cell < board.cells(); ++cell) {
    const std::size_t end = static_cast<std::size_t>(cell + 1) * column - 1;
    if ((cell + 1) % board.width() == 0) text[end] = '\n';
    char digits[16]{};
    const auto size =
        static_cast<std::size_t>(std::to_chars(digits, digits + 16, board[cell]).ptr - digits);
    std::copy_n(digits, size, &text[end - size]);
  }
  return text;
}

/// A line for each row. A single row or column gets its size first, since it could be a flat list.
template <int W, int H>
std::string to_rows(const Board<W, H>& board) {
  const bool is_line = (board.width() == 1) != (board.height() == 1);
  return (is_line ? to_string(board.shape()) + '\n' : "") + draw_rows(board);
}

/// As in `{"width":3,"height":2,"tiles":[4,1,2,5,0,3]}`.
template <int W, int H>
std::string to_json(const Board<W, H>& board) {
  std::string text = "{\"width\":" + std::to_string(board.width());
  text += ",\"height\":" + std::to_string(board.height()) + ",\"tiles\":[";
  for (const auto tile : board.tiles()) text.append(std::to_string(tile)).push_back(',');
  text.back() = ']';
  return text + '}';
}

/// As in `R2D3`.
inline std::string to_runs(std::span<const Move> moves, MovesOf of = MovesOf::tile) {
  std::string text;
  for (std::size_t from = 0, to = 0; from < moves.size(); from = to) {
    while (to < moves.size() && moves[to] == moves[from] && to - from < max_side) ++to;
    text += detail::letter_of(moves[from], of);
    if (to - from > 1) text += std::to_string(to - from);
  }
  return text;
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
