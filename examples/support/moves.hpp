// Lists of moves on standard output. One may take most of the memory limit, so none is copied.
#pragma once

#include <span>
#include <string_view>

#include "support/table.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/move.hpp"

namespace cli {

struct Notation {
  wend::tiles::MovesOf moves_of = wend::tiles::MovesOf::tile;
  bool runs = false;  ///< As in `R2D3`.
};

void print_moves(std::span<const wend::tiles::Move> moves, Notation notation);

/// The moves must outlive the field.
Field moves_field(std::string_view name, std::span<const wend::tiles::Move> moves,
                  Notation notation);

/// Prints the board, and each move with the board after it, up to the first illegal one.
void show_steps(wend::tiles::Board<> board, std::span<const wend::tiles::Move> moves,
                wend::tiles::MovesOf moves_of);

}  // namespace cli
