// The second stage on a large board: solves a band along one side, a block at a time, then goes on
// with the rectangle that is left. A band that defeats the beam is begun by construction instead,
// so this always ends.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/tiles/large/instant.hpp"
#include "wend/tiles/large/pace.hpp"
#include "wend/tiles/large/placing_score.hpp"
#include "wend/tiles/large/window_beam.hpp"

namespace wend::detail {

/// Whether one beam is likely to solve the whole of such a rectangle.
constexpr bool suits_one_beam(Rect rect) {
  return rect.cells() <= 64 && std::max(rect.width, rect.height) <= 12;
}

class BandSolver {
 public:
  BandSolver(Grid& grid, WindowBeam<PlacingScore>& beam, Allowance allowance, std::uint64_t seed)
      : grid_(&grid),
        beam_(&beam),
        memory_(&beam.worker()),
        pace_(beam.worker(), allowance, likely_beam_rate),
        random_(seed) {}

  /// Tries one beam for the whole rectangle. The tiles outside it are home. A beam that stalls
  /// leaves the grid at its nearest board.
  bool solve_at_once(Rect rect, const PlacingWeights& weights = whole_weights) {
    const PlacingTask task{rect, rect, grid_->point(grid_->blank_home())};
    const bool is_done = search(task, Window::of(*grid_, rect), weights, 0, long_patience);
    return !beam_->worker().stopped() && follow_beam() && is_done;
  }

  /// The tiles outside the rectangle are home. False if a limit ended it.
  bool solve(Rect rect) {
    const auto proceed = [&worker = beam_->worker()] {
      if (worker.stopped() || !worker.afford(1)) return false;
      worker.count(1, 0);
      return true;
    };
    while (rect.width > 2 || rect.height > 2) {
      const Line line = Line::next(*grid_, rect);
      const int depth = std::min(deepest_band, (line.depth() - 1) / 2);
      if (suits_one_beam(rect)) {
        if (solve_at_once(rect)) return true;
      } else if (solve_band(line, depth)) {
        rect = line.rest(depth);
        continue;
      }
      if (!fill_line(*grid_, line, memory_, proceed)) return false;
      rect = line.rest();
    }
    turn_last_block(*grid_, rect);
    return true;
  }

 private:
  static constexpr int deepest_band = 4;
  static constexpr int short_patience = 24;  // In layers that bring a beam no nearer.
  static constexpr int long_patience = 72;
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

  /// Where the next block ends. It never leaves the band's last column alone.
  static int next_end(int first, int end, int length, int stalls) {
    if (stalls == 0) end = std::max(end, first) + stride;
    if (stalls > 1) end = first + 1;
    return end + (stalls > 1 ? 1 : 2) >= length ? length : end;
  }

  /// A block that stalls goes on from its best board with less care for the tiles round it, and
  /// after that with its first column alone.
  bool solve_band(const Line& line, int depth) {
    const int length = line.length();
    int stalls = 0;
    for (int first = 0, end = 0, blocks = 0; blocks < 4 * length && stalls < 4; ++blocks) {
      while (first < length && is_solved(line.part({first, 0}, {first, depth - 1}))) ++first;
      if (first == length) return true;
      end = next_end(first, end, length, stalls);
      if (!fetch_far_tiles(line, depth, first, end) || !make_room(line.rect)) return false;
      const Rect rect = open_window(line, depth, first, end);
      if (rect.cells() > PlacingScore::most_cells) return false;

      const bool lags = end - first > 2 * stride + margin;
      first = std::min(line.from_grid({rect.left, rect.top}).x,
                       line.from_grid({rect.right(), rect.bottom()}).x);
      const PlacingTask task{line.rect, line.part({first, 0}, {end - 1, depth - 1}),
                             line.to_grid({end + 5, depth + 1})};
      const bool is_done = search(
          task, Window::of(*grid_, rect), stalls > 0 ? target_weights(stalls) : block_weights,
          line.rect.cells() - depth * end, stalls > 0 ? long_patience : short_patience);
      if (beam_->worker().stopped() ||
          !follow_beam(is_done && end < length && stalls == 0 && !lags ? overlap : 0))
        return false;
      stalls = is_done ? 0 : stalls + 1;
    }
    return false;
  }

  /// Weights that care less for the tiles outside the target.
  static PlacingWeights target_weights(int stalls) {
    PlacingWeights weights = block_weights;
    weights.margin /= 1 + 3 * stalls;
    weights.first_step = 0;
    weights.blank_to_end = weights.blank_to_middle = 0;
    return weights;
  }

  /// Takes the blank to an unsolved point without crossing the band's solved part.
  void walk_round_band(const Line& line, int depth, Point to) {
    const Point from = line.from_grid(grid_->point(grid_->blank()));
    const Point end = line.from_grid(to);
    grid_->walk_to(line.to_grid(end.y >= depth ? Point{from.x, end.y} : Point{end.x, from.y}));
    grid_->walk_to(to);
  }

  /// A block's beam keeps the blank close by, so its tiles must be brought near beforehand.
  bool fetch_far_tiles(const Line& line, int depth, int first, int end) {
    constexpr int near = 3;
    constexpr int leg = 4;
    const Rect block{first, 0, end - first, depth};
    for (int i = 0; i < block.cells(); ++i) {
      const int tile = grid_->cell(line.to_grid({first + i / depth, i % depth}));
      for (;;) {
        const Point at = line.from_grid(grid_->point(grid_->cell_of(tile)));
        const Point border = block.nearest(at);
        if (steps_between(at, border) <= near) break;
        const Rect free = at.y >= depth ? Rect{0, depth, line.length(), line.depth() - depth}
                                        : Rect{first, 0, line.length() - first, line.depth()};
        const Point stop =
            free.nearest(Rect{at.x - leg, at.y - leg, 2 * leg + 1, 2 * leg + 1}.nearest(border));
        const Rect way = Rect{at.x, at.y, 1, 1}.with(stop).grown_within(free);
        if (!make_room(line.rect)) return false;
        const Rect rect = line.part({way.left, way.top}, {way.right(), way.bottom()});
        walk_round_band(line, depth, rect.nearest(grid_->point(grid_->blank())));
        if (!carry(tile, line.to_grid(stop), rect, line.rect)) return false;
      }
    }
    return true;
  }

  /// Takes a tile to a stop on its way, within a rectangle that holds the blank.
  bool carry(int tile, Point stop, Rect rect, Rect unsolved) {
    const Point at = grid_->point(grid_->cell_of(tile));
    if (!rect.contains(at)) return true;  // The blank pushed it out as it came in.
    Window window = Window::of(*grid_, rect);
    std::replace(window.homes.begin(), window.homes.end(), stop, Point{rect.left - 1, stop.y});
    window.homes[window.cell(at)] = stop;
    PlacingWeights weights = target_weights(4);
    weights.blank_to_target = 0;
    weights.first_step = 2;
    const PlacingTask task{unsolved, {stop.x, stop.y, 1, 1}, stop};
    return search(task, window, weights, unsolved.cells(), long_patience) && follow_beam();
  }

  /// Brings the blank near a block, and gives a rectangle that holds it and the block's tiles.
  Rect open_window(const Line& line, int depth, int first, int end) {
    Rect window = line.part(
        {std::max(first - margin, 0), 0},
        {std::min(end + margin, line.length()) - 1, std::min(depth + margin, line.depth()) - 1});
    walk_round_band(line, depth, window.nearest(grid_->point(grid_->blank())));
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
  bool search(const PlacingTask& task, const Window& window, const PlacingWeights& weights,
              int cells_after, int patience) {
    constexpr double layers_a_cell = 6.5;
    const PlacingScore score(window, task, weights);
    if (!beam_->start(window, score, random_.next())) return false;
    for (std::size_t width = 0; !beam_->at_goal();) {
      if (beam_->depth() % 8 == 0) {
        width = pace_.width(layers_a_cell * cells_after + 1.5 * beam_->nearest() + 16);
      }
      const std::size_t least = std::size_t{16} << beam_->stalled() / 12;
      if (beam_->stalled() > patience || beam_->children() == 0 ||
          !beam_->advance(std::max(width, least))) {
        return false;
      }
    }
    return true;
  }

  bool make_room(Rect rect) { return grid_->make_room(2 * Placer::most_moves(rect), memory_); }

  /// Makes the moves to the last beam's nearest board, but for so many at their end.
  bool follow_beam(std::size_t left_out = 0) {
    const std::vector<tiles::Move>& moves = beam_->path_to_nearest();
    if (!grid_->make_room(moves.size(), memory_)) return false;
    for (std::size_t i = 0; i + left_out < moves.size(); ++i) grid_->slide(moves[i]);
    return true;
  }

  Grid* grid_;
  WindowBeam<PlacingScore>* beam_;
  HeapTally memory_;
  Pace pace_;
  Random random_;
};

}  // namespace wend::detail
