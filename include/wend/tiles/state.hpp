#pragma once

#include "wend/system/hide_macros.inc"

#include <string>
#include <vector>

#include "wend/containers/node.hpp"
#include "wend/system/text.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/jumble.hpp"

namespace wend::tiles {

/// A board, in `state`, and the moves that led to it, in `history()`.
template <int W = dynamic, int H = W>
using State = Node<Board<W, H>, Move>;

/// Every state one move away, in the order up, down, left, right. Each refers to `parent`.
template <int W, int H>
std::vector<State<W, H>> neighbours(const State<W, H>& parent) {
  std::vector<State<W, H>> found;
  for (const auto& [move, board] : neighbours(parent.state))
    found.emplace_back(board, parent, move);
  return found;
}
template <int W, int H>
void neighbours(const State<W, H>&& parent) = delete;

/// As in `1 2 3/4 6 0/7 5 8 after LD`.
template <int W, int H>
std::string to_string(const State<W, H>& state) {
  return to_string(state.state) +
         (state.parent != nullptr ? " after " + to_letters(state.history()) : "");
}

}  // namespace wend::tiles

template <int W, int H>
inline constexpr bool wend::detail::printable<wend::tiles::State<W, H>> = true;

#include "wend/system/restore_macros.inc"
