// The score of a beam that must bring tiles exactly home. Plain distance stalls a beam, because it
// leaves a few tiles out of order among many that are home. So this score also charges for tiles
// that block each other in a line and for a ragged border round the solved ones, and it favours the
// tiles and cells that are farthest from where the work ends.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/tiles/large/window.hpp"

namespace wend::detail {

/// In units of one step of one tile. They were fitted to the lengths on seeded random boards.
struct PlacingWeights {
  double squared;      ///< Of the squared distance.
  double first_step;   ///< Added for a tile that is not home.
  double far_tile;     ///< A tile's extra weight as its home is far from the end.
  double edge_tile;    ///< The same for a home on an edge,
  double corner_tile;  ///< and again in a corner.
  double edge_cell;    ///< For an unsolved cell on an edge.
  double conflict;     ///< For two tiles in their home line, in the wrong order.
  double edge_conflict;
  double border;  ///< For a solved cell beside an unsolved one.
  double edge_border;
  double blank_to_end;     ///< For each step from the blank to the end.
  double blank_to_middle;  ///< For each step from the blank to the middle.
  double blank_to_target;  ///< For each step from the blank to the target.
  double margin;           ///< The weight of what lies outside the target.
};

inline constexpr PlacingWeights whole_weights{.squared = 0.27,
                                              .first_step = -0.55,
                                              .far_tile = 0.6,
                                              .edge_tile = 0.35,
                                              .corner_tile = 0.25,
                                              .edge_cell = 0.8,
                                              .conflict = 3.1,
                                              .edge_conflict = 0.25,
                                              .border = 0.57,
                                              .edge_border = 0.3,
                                              .blank_to_end = -0.6,
                                              .blank_to_middle = -0.45,
                                              .blank_to_target = 0,
                                              .margin = 1};
/// For a whole board of more than 64 cells, which is likelier to be left with a stray swap.
inline constexpr PlacingWeights wide_weights = [] {
  PlacingWeights weights = whole_weights;
  weights.squared = 0.38;
  weights.far_tile = 0.55;
  weights.edge_tile = 0.45;
  weights.conflict = 3.5;
  weights.border = 0.8;
  weights.blank_to_end = -1.1;
  weights.blank_to_middle = -0.8;
  return weights;
}();
inline constexpr PlacingWeights block_weights{.squared = 0.35,
                                              .first_step = -0.55,
                                              .far_tile = 0.5,
                                              .edge_tile = 0.2,
                                              .corner_tile = 0.5,
                                              .edge_cell = 0.2,
                                              .conflict = 3,
                                              .edge_conflict = 1,
                                              .border = 0.5,
                                              .edge_border = 0.25,
                                              .blank_to_end = 0.25,
                                              .blank_to_middle = -0.4,
                                              .blank_to_target = 1.7,
                                              .margin = 0.45};
inline constexpr PlacingWeights beside_tables_weights{.squared = 0.42,
                                                      .first_step = -0.9,
                                                      .far_tile = 0.5,
                                                      .edge_tile = 0.38,
                                                      .corner_tile = 0.45,
                                                      .edge_cell = 0.35,
                                                      .conflict = 4.6,
                                                      .edge_conflict = 0.8,
                                                      .border = 0.7,
                                                      .edge_border = 0.3,
                                                      .blank_to_end = 0,
                                                      .blank_to_middle = -0.45,
                                                      .blank_to_target = 0,
                                                      .margin = 1};
/// For a stretch of a solution, where most tiles are home and the window's edges are no walls.
inline constexpr PlacingWeights stretch_weights{.squared = 0.1,
                                                .first_step = 0,
                                                .far_tile = 0.6,
                                                .edge_tile = 0,
                                                .corner_tile = 0,
                                                .edge_cell = 0,
                                                .conflict = 2.5,
                                                .edge_conflict = 0,
                                                .border = 0.2,
                                                .edge_border = 0,
                                                .blank_to_end = 0,
                                                .blank_to_middle = 0,
                                                .blank_to_target = 0,
                                                .margin = 1};

/// What a window's beam is to do.
struct PlacingTask {
  Rect unsolved;  ///< Holds the window; its sides are the edges.
  Rect target;    ///< The cells that must be solved. Their tiles are in the window.
  Point end;      ///< Where the work should end: the blank's home, if that is in the target.
};

class PlacingScore {
 public:
  using Tile = std::uint16_t;
  static constexpr int most_cells = 1024;

  PlacingScore(const Window& window, const PlacingTask& task, const PlacingWeights& weights)
      : width_(static_cast<std::size_t>(window.rect.width)),
        height_(static_cast<std::size_t>(window.rect.height)),
        span_(2 * (window.rect.width + reach)),
        tiles_(window.size()),
        infos_(window.size() + 1),
        cells_(window.size()) {
    price_displacements(window.rect, weights);
    // A move into a wall is priced as one of the blank itself, and then dropped.
    infos_[0].code = (window.rect.height + reach) * span_ + span_ / 2;
    for (std::size_t cell = 0; cell < window.size(); ++cell) {
      describe_cell(window, cell, task, weights);
      if (window.point(cell) != window.blank) describe_tile(window, cell, task, weights);
    }
  }

  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
  [[nodiscard]] std::int32_t distance() const { return distance_; }
  [[nodiscard]] std::int32_t distance_change(Tile tile, std::size_t to, std::size_t from) const {
    const Info& info = infos_[tile];
    return info.needed * (offsets_[offset(info, to)].steps - offsets_[offset(info, from)].steps);
  }

  [[nodiscard]] std::int32_t change(const Tile* board, std::size_t to, std::size_t from,
                                    tiles::Move move) const {
    const Info& info = infos_[board[from]];
    const int nearer = offsets_[offset(info, to)].cost - offsets_[offset(info, from)].cost;
    const int plain = info.weight * nearer + cells_[from].blank - cells_[to].blank;
    // The other terms change only when the tile enters or leaves its home row or column.
    const std::size_t axis = move < tiles::Move::left ? 1 : 0;
    const int home = info.place[axis] >> 16;
    const int enters = static_cast<int>(home == cells_[to].at[axis]) -
                       static_cast<int>(home == cells_[from].at[axis]);
    if (enters == 0) return plain;
    return plain + enters * line_cost(board, board[from], enters > 0 ? to : from, axis);
  }

 private:
  static constexpr double unit = 32;  // Of both weights and costs; a score's unit is its square.
  static constexpr int reach = 8;     // A home farther outside the window counts as this far.

  /// A tile is named by its home cell plus 1, or by a later number if its home is outside.
  struct Info {
    /// Its home column and then row, and the reverse, in 16 bits each; no line, if it is outside.
    std::array<std::int32_t, 2> place{-1, -1};
    std::int32_t code = 0;
    std::int16_t weight = 0;
    std::int16_t needed = 0;
  };
  struct Cell {
    std::array<std::int32_t, 2> at{};
    std::int32_t code = 0;
    std::int32_t blank = 0;                  // The cost of the blank here.
    std::int32_t solved = 0;                 // Of solving it, while no neighbour is solved.
    std::array<std::int32_t, 2> conflict{};  // In its column and in its row.
    std::array<std::uint16_t, 4> beside{};
    std::array<std::int32_t, 4> relief{};  // What each solved neighbour takes off `solved`.
  };
  struct Offset {
    std::int32_t cost;
    std::int32_t steps;
  };

  static std::int32_t scaled(double cost) { return static_cast<std::int32_t>(cost * unit * unit); }
  static double length(double x, double y) { return std::sqrt(x * x + y * y); }
  static double length(Point a, Point b) { return length(a.x - b.x, a.y - b.y); }
  static int edges(Rect rect, Point p) {
    return static_cast<int>(p.x == rect.left || p.x == rect.right()) +
           static_cast<int>(p.y == rect.top || p.y == rect.bottom());
  }
  /// From 0 at the end to 1 in the corner farthest from it.
  static double farness(Rect rect, Point end, Point p) {
    return length(p, end) / length(std::max({end.x - rect.left, rect.right() - end.x, 1}),
                                   std::max(end.y - rect.top, rect.bottom() - end.y));
  }
  [[nodiscard]] std::size_t offset(const Info& info, std::size_t cell) const {
    return static_cast<std::size_t>(info.code - cells_[cell].code);
  }

  void price_displacements(Rect rect, const PlacingWeights& w) {
    for (int y = -rect.height - reach; y < rect.height + reach; ++y) {
      for (int x = -span_ / 2; x < span_ / 2; ++x) {
        const int steps = steps_between({x, y}, {});
        const double cost = steps + w.squared * (x * x + y * y) + (steps > 0 ? w.first_step : 0);
        offsets_.push_back({static_cast<std::int32_t>(cost * unit), steps});
      }
    }
  }

  void describe_cell(const Window& window, std::size_t index, const PlacingTask& task,
                     const PlacingWeights& w) {
    const Point p = window.point(index);
    const Rect& rect = window.rect;
    const Rect& all = task.unsolved;
    const bool on_edge = edges(all, p) > 0;
    const double care = importance(task, p, w);
    const double unsolved = on_edge ? care * w.edge_cell : 0;
    const double out =
        length(p.x - (rect.left + rect.right()) / 2.0, p.y - (rect.top + rect.bottom()) / 2.0);

    Cell& cell = cells_[index];
    cell.at = {p.x - rect.left, p.y - rect.top};
    cell.code = cell.at[1] * span_ + cell.at[0];
    cell.blank = scaled(w.blank_to_end * length(p, task.end) + w.blank_to_middle * out +
                        w.blank_to_target * length(p, task.target.nearest(p)) - unsolved);
    cell.solved = -scaled(unsolved);
    // The same all along a line, or a tile could gain by leaving it in one cell and joining in
    // another.
    const auto conflict = [&](Point in_line, bool is_edge) {
      return scaled(importance(task, in_line, w) * (w.conflict + (is_edge ? w.edge_conflict : 0)));
    };
    cell.conflict = {conflict({p.x, task.target.top}, p.x == all.left || p.x == all.right()),
                     conflict({task.target.left, p.y}, p.y == all.top || p.y == all.bottom())};
    for (std::size_t i = 0; i < 4; ++i) {
      const Point next = after(p, tiles::all_moves[i]);
      if (!rect.contains(next)) continue;
      const std::int32_t border =
          scaled(std::min(care, importance(task, next, w)) *
                 (w.border + (on_edge && edges(all, next) > 0 ? w.edge_border : 0)));
      cell.beside[i] = static_cast<std::uint16_t>(window.cell(next));
      cell.solved += border;
      cell.relief[i] = 2 * border;
    }
  }

  static double importance(const PlacingTask& task, Point home, const PlacingWeights& w) {
    return task.target.contains(home) ? 1 : w.margin;
  }

  void describe_tile(const Window& window, std::size_t cell, const PlacingTask& task,
                     const PlacingWeights& w) {
    const Rect& rect = window.rect;
    const Point home = window.homes[cell];
    const bool inside = rect.contains(home);
    if (!inside) infos_.emplace_back();
    tiles_[cell] = static_cast<Tile>(inside ? window.cell(home) + 1 : infos_.size() - 1);

    const int x = std::clamp(home.x - rect.left, -reach, rect.width + reach - 1);
    const int y = std::clamp(home.y - rect.top, -reach, rect.height + reach - 1);
    const int sides = edges(task.unsolved, home);
    const double weight = 1 + w.far_tile * (farness(rect, task.end, rect.nearest(home)) - 0.5) +
                          (sides > 0 ? w.edge_tile : 0) + (sides > 1 ? w.corner_tile : 0);
    Info& info = infos_[tiles_[cell]];
    if (inside) info.place = {x << 16 | y, y << 16 | x};
    info.code = (y + rect.height + reach) * span_ + x + span_ / 2;
    info.weight = static_cast<std::int16_t>(weight * importance(task, home, w) * unit);
    info.needed = static_cast<std::int16_t>(task.target.contains(home));
    distance_ += info.needed * steps_between(home, window.point(cell));
  }

  /// What a tile costs, beyond its distance, in a cell of its home column (axis 0) or row.
  [[nodiscard]] int line_cost(const Tile* board, Tile tile, std::size_t at,
                              std::size_t axis) const {
    const Cell& cell = cells_[at];
    const std::size_t step = axis == 0 ? width_ : 1;
    const std::size_t count = axis == 0 ? height_ : width_;
    const auto own = static_cast<std::size_t>(cell.at[1 - axis]);
    const std::int32_t place = infos_[tile].place[axis];
    // Those before it conflict if their places are just above its own, and those after if below.
    const auto below = static_cast<std::uint32_t>(place & 0xffff);
    const Tile* line = board + at - own * step;
    int conflicts = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::int32_t ahead = infos_[line[i * step]].place[axis] - place;
      const std::uint32_t limit = i < own ? 0xfffe - below : below;
      conflicts +=
          static_cast<int>(static_cast<std::uint32_t>((i < own ? ahead : -ahead) - 1) < limit);
    }
    int solved = cell.solved;
    for (std::size_t i = 0; i < 4; ++i) {
      solved -= cell.relief[i] * static_cast<int>(board[cell.beside[i]] == cell.beside[i] + 1);
    }
    return conflicts * cell.conflict[axis] + solved * static_cast<int>(tile == at + 1);
  }

  std::size_t width_;
  std::size_t height_;
  int span_;  // The width of `offsets_`.
  std::vector<Tile> tiles_;
  std::vector<Info> infos_;
  std::vector<Cell> cells_;
  std::vector<Offset> offsets_;  // By the way from a tile to its home.
  std::int32_t distance_ = 0;
};

}  // namespace wend::detail
