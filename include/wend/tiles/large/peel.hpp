// The second stage on a large board: solves a band along one side, a block at a time, then goes on
// with the rectangle that is left. A band that defeats the beam is begun by construction instead,
// so this always ends.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "wend/tiles/large/gang.hpp"
#include "wend/tiles/large/instant.hpp"
#include "wend/tiles/large/placing_score.hpp"
#include "wend/tiles/large/window_beam.hpp"

namespace wend::detail {

/// Whether one beam is likely to solve the whole of such a rectangle.
constexpr bool suits_one_beam(Rect rect) {
  return rect.cells() <= 64 && std::max(rect.width, rect.height) <= 12;
}

class Peeler {
  using Moves = std::vector<tiles::Move>;

 public:
  Peeler(Grid& grid, Gang::Member& member, Effort effort, std::uint64_t seed)
      : grid_(&grid),
        member_(&member),
        beam_(member.memory()),
        pace_(effort, likely_beam_rate, member.spent()),
        random_(seed) {}

  /// Tries one beam for the whole rectangle. The tiles outside it are home.
  bool solve_at_once(Rect rect) {
    const auto moves =
        search({rect, rect, grid_->point(grid_->blank_home())}, rect, whole_weights, 0);
    return moves && make(*moves, moves->size());
  }

  /// The tiles outside the rectangle are home. False if a limit ended it.
  bool solve(Rect rect) {
    while (rect.width > 2 || rect.height > 2) {
      const Line line = Line::next(*grid_, rect);
      // A narrow rectangle has deeper bands, so that its blocks are of the usual size.
      const int depth = std::min(std::max(4, 12 / line.length()), (line.depth() - 1) / 2);
      if (suits_one_beam(rect)) {
        if (solve_at_once(rect)) return true;
      } else if (solve_band(line, depth)) {
        rect = line.rest(depth);
        continue;
      }
      for (int index = 0; index < line.length(); ++index) {
        if (member_->stopped() || !member_->afford(1) || !make_room(rect)) return false;
        member_->count(1, 0);
        Placer(*grid_, line, index).place();
      }
      rect = line.rest();
    }
    turn_last_block(*grid_, rect);
    return true;
  }

 private:
  static constexpr int stride = 2;    // The columns that each block adds.
  static constexpr int margin = 2;    // Of a window round its block.
  static constexpr int overlap = 12;  // A block's last moves are left to the next to choose.

  [[nodiscard]] bool is_solved(Rect rect) const {
    for (int y = rect.top; y <= rect.bottom(); ++y) {
      for (int x = rect.left; x <= rect.right(); ++x) {
        if (grid_->tile_at(grid_->cell({x, y})) != grid_->cell({x, y})) return false;
      }
    }
    return true;
  }

  bool solve_band(const Line& line, int depth) {
    const int length = line.length();
    for (int first = 0, end = 0;;) {
      while (first < length && is_solved(line.part({first, 0}, {first, depth - 1}))) ++first;
      if (first == length) return true;
      end = std::max(end, first) + stride;
      if (end + 2 >= length) end = length;
      if (!make_room(line.rect)) return false;
      const Rect window = open_window(line, depth, first, end);
      if (window.cells() > PlacingScore::most_cells) return false;

      first = std::min(line.from_grid({window.left, window.top}).x,
                       line.from_grid({window.right(), window.bottom()}).x);
      const Task task{line.rect, line.part({first, 0}, {end - 1, depth - 1}),
                      line.to_grid({end + 5, depth + 1})};
      const int cells_after = line.rect.cells() - depth * end;
      auto moves = search(task, window, block_weights, cells_after);
      if (!moves) moves = search(task, window, single_minded(), cells_after);
      if (!moves) return false;
      const std::size_t left = end == length ? 0 : std::min<std::size_t>(overlap, moves->size());
      if (!make(*moves, moves->size() - left)) return false;
    }
  }

  static PlacingWeights single_minded() {
    PlacingWeights weights = block_weights;
    weights.margin /= 4;
    weights.blank_far = weights.blank_out = 0;
    return weights;
  }

  /// Brings the blank near a block, and gives a rectangle that holds it and the block's tiles.
  Rect open_window(const Line& line, int depth, int first, int end) {
    Rect window = line.part(
        {std::max(first - margin, 0), 0},
        {std::min(end + margin, line.length()) - 1, std::min(depth + margin, line.depth()) - 1});
    // Along the band first, so as not to cross its solved part.
    const Point blank = grid_->point(grid_->blank());
    const Point door = window.nearest(blank);
    grid_->walk_to(line.is_row ? Point{door.x, blank.y} : Point{blank.x, door.y});
    grid_->walk_to(door);
    for (int x = first; x < end; ++x) {
      for (int y = 0; y < depth; ++y) {
        const Point at = grid_->point(grid_->cell_of(grid_->cell(line.to_grid({x, y}))));
        window = window.with(line.rect.nearest({at.x - 1, at.y - 1}))
                     .with(line.rect.nearest({at.x + 1, at.y + 1}));
      }
    }
    return window;
  }

  /// A beam that gets no nearer widens, and in the end gives up.
  std::optional<Moves> search(const Task& task, Rect rect, const PlacingWeights& weights,
                              int cells_after) {
    constexpr int patience = 64;
    constexpr double layers_a_cell = 6.5;
    const Window window = Window::of(*grid_, rect);
    const PlacingScore score(window, task, weights);
    if (!beam_.start(window, score, random_.next())) return std::nullopt;
    for (std::size_t width = 0; !beam_.at_goal();) {
      if (beam_.depth() % 8 == 0) {
        width =
            pace_.width(member_->spent(), layers_a_cell * cells_after + 1.5 * beam_.nearest() + 16);
      }
      const std::size_t least = std::size_t{16} << beam_.stalled() / 16;
      if (beam_.stalled() > patience || beam_.children() == 0 ||
          !advance(beam_, *member_, std::max(width, least))) {
        return std::nullopt;
      }
    }
    return beam_.path_to_goal();
  }

  bool make_room(Rect rect) {
    return grid_->make_room(2 * Placer::most_moves(rect), member_->memory());
  }

  bool make(const Moves& moves, std::size_t count) {
    if (!grid_->make_room(count, member_->memory())) return false;
    for (std::size_t i = 0; i < count; ++i) grid_->slide(moves[i]);
    return true;
  }

  Grid* grid_;
  Gang::Member* member_;
  WindowBeam<PlacingScore> beam_;
  Pace pace_;
  Random random_;
};

}  // namespace wend::detail
