// Shortens any sequence of moves: erases its loops, then solves stretches of it again. A stretch
// only permutes the cells that the blank passes, so it is a small puzzle of its own.
//
//   auto shorter = wend::tiles::shorten(board, moves, {.max_seconds = 1});
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/tiles/erase_loops.hpp"
#include "wend/tiles/large/placing_score.hpp"
#include "wend/tiles/large/window_beam.hpp"

namespace wend::detail {

class Shortener {
  using Moves = std::vector<tiles::Move>;

 public:
  Shortener(const tiles::Board<>& start, SharedBudget& shared)
      : whole_{0, 0, start.width(), start.height()},
        start_{start.blank() % start.width(), start.blank() / start.width()},
        shared_(&shared) {}

  /// Makes passes with ever longer stretches and wider beams, until a limit or the last of them.
  void run(Moves& moves) {
    constexpr std::size_t widest = 1024;
    const std::size_t room = 2 * moves.size();
    HeapTally memory(&shared_->whole());
    if (room > shared_->whole().free_bytes() / 2 || !memory.add(room)) return;
    for (std::size_t length = 24, width = 4; width <= widest; length += length / 2, width *= 2) {
      if (!pass(moves, length, length, width) || !pass(moves, length / 2, length, width)) return;
    }
  }

 private:
  struct Stretch {
    std::span<const tiles::Move> moves;
    Point from;
    std::optional<Moves> shorter{};
  };

  /// False if a limit ended it. What it had gained by then is kept.
  bool pass(Moves& moves, std::size_t first_length, std::size_t length, std::size_t width) {
    std::vector<Stretch> stretches;
    Point blank = start_;
    for (std::size_t at = 0; at < moves.size(); at += stretches.back().moves.size()) {
      const std::size_t size = std::min(at == 0 ? first_length : length, moves.size() - at);
      stretches.push_back({std::span(moves).subspan(at, size), blank});
      for (const tiles::Move move : stretches.back().moves) blank = after(blank, move);
    }
    const auto work = [&](std::size_t item, auto& beam) { solve(stretches[item], beam, width); };
    const bool whole = for_each_with_beam<PlacingScore>(*shared_, stretches.size(), work);
    Moves joined;
    joined.reserve(moves.size());
    for (const Stretch& stretch : stretches) {
      for (const tiles::Move move :
           stretch.shorter ? std::span<const tiles::Move>(*stretch.shorter) : stretch.moves) {
        append(joined, move);
      }
    }
    moves = std::move(joined);
    return whole;
  }

  void solve(Stretch& stretch, WindowBeam<PlacingScore>& beam, std::size_t width) const {
    Rect rect{stretch.from.x, stretch.from.y, 1, 1};
    Point end = stretch.from;
    for (const tiles::Move move : stretch.moves) rect = rect.with(end = after(end, move));
    rect = rect.grown_within(whole_);
    if (rect.cells() > PlacingScore::most_cells) return;

    // Each tile's home is where the stretch leaves it, found by playing it backwards.
    Window window{rect, end, {}};
    for (std::size_t cell = 0; cell < window.size(); ++cell)
      window.homes.push_back(window.point(cell));
    for (std::size_t i = stretch.moves.size(); i-- > 0;) {
      const Point to = std::exchange(window.blank, after(window.blank, inverse(stretch.moves[i])));
      window.homes[window.cell(to)] = window.homes[window.cell(window.blank)];
    }
    const PlacingScore score(window, {rect, rect, end}, stretch_weights);
    if (score.distance() >= std::ssize(stretch.moves) ||
        !beam.start(window, score, 0, std::ssize(stretch.moves) - 1))
      return;
    while (!beam.at_goal()) {
      if (beam.children() == 0 || !beam.advance(width)) return;
    }
    stretch.shorter = beam.path_to_nearest();
  }

  Rect whole_;
  Point start_;
  SharedBudget* shared_;
};

}  // namespace wend::detail

namespace wend::tiles {

/// Moves that lead from `start` to the same board, and are no more. At a limit it gives the best so
/// far. 0 threads means every core. Throws `Error` at an illegal move.
inline std::vector<Move> shorten(const Board<>& start, std::span<const Move> moves,
                                 Limits limits = {}, int threads = 1) {
  detail::Budget budget(limits);
  std::vector<Move> result = erase_loops(start, moves, std::move(limits))
                                 .value_or(std::vector(moves.begin(), moves.end()));
  detail::SharedBudget shared(budget, threads);
  detail::Shortener(start, shared).run(result);
  return result;
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
