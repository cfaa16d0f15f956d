// The first stage on a large board: brings every tile near its home, with few moves wasted.
//
// A pass cuts the board into windows and leads the blank through them in turn. Each window has its
// way in and its way out fixed beforehand, so all can be searched at once, on any number of
// threads.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/tiles/large/coarse_score.hpp"
#include "wend/tiles/large/pace.hpp"
#include "wend/tiles/large/window_beam.hpp"

namespace wend::detail {

/// The passes end at this mean distance of a tile from home.
inline constexpr double near_enough = 1.7;

/// How far the tiles of a rectangle are from home.
struct Spread {
  double steps = 0;
  double squares = 0;

  static Spread of(const Grid& grid, Rect rect) {
    Spread spread;
    for (int y = rect.top; y <= rect.bottom(); ++y) {
      for (int x = rect.left; x <= rect.right(); ++x) {
        if (grid.cell({x, y}) == grid.blank()) continue;
        const Point home = grid.point(grid.tile_at(grid.cell({x, y})));
        spread.steps += steps_between({x, y}, home);
        spread.squares += (home.x - x) * (home.x - x) + (home.y - y) * (home.y - y);
      }
    }
    return spread;
  }
};

/// About how many moves `bring_near_home` will make; 0 if the tiles are near enough.
inline double coarse_moves(const Spread& spread, Rect rect) {
  constexpr double moves_a_step = 1.6;
  return std::max(moves_a_step * (spread.steps - near_enough * rect.cells()), 0.0);
}

class CoarsePass {
 public:
  /// The rectangle holds the blank, and the homes of its tiles.
  CoarsePass(Grid& grid, Rect rect, Random& random) : grid_(&grid), seed_(random.next()) {
    constexpr int side = 14;
    constexpr int area = side * side;
    static_assert(area <= CoarseScore::most_cells);
    const Point blank = grid.point(grid.blank());
    const auto columns =
        cut(rect.left, rect.width, area / std::min(side, rect.height), blank.x, random);
    const auto rows =
        cut(rect.top, rect.height, area / std::min(side, rect.width), blank.y, random);
    const bool by_rows = random.below(2) == 0;
    const std::size_t inner = by_rows ? columns.size() : rows.size();
    for (std::size_t i = 0; i < columns.size() * rows.size(); ++i) {
      const std::size_t lane = i / inner;
      const std::size_t place = lane % 2 == 0 ? i % inner : inner - 1 - i % inner;
      const Piece column = columns[by_rows ? place : lane];
      const Piece row = rows[by_rows ? lane : place];
      visits_.push_back({{column.first, row.first, column.length, row.length}});
    }
    grid.walk_to(visits_.front().rect.nearest(blank));
    choose_entries(random);
    share_moves(rect);
  }

  [[nodiscard]] std::size_t moves() const { return moves_; }

  /// Makes the pass's moves. False if a limit ended it.
  bool run(SharedBudget& shared, std::size_t width) {
    // The longest go first, so that the threads end together.
    std::vector<Visit*> order;
    order.reserve(visits_.size());
    for (Visit& visit : visits_) order.push_back(&visit);
    std::sort(order.begin(), order.end(),
              [](Visit* a, Visit* b) { return std::pair(b->length, a) < std::pair(a->length, b); });
    const auto work = [&](std::size_t item, auto& beam) { search(*order[item], beam, width); };
    if (!for_each_with_beam<CoarseScore>(shared, order.size(), work)) return false;
    for (const Visit& visit : visits_) {
      grid_->walk_to(visit.entry);
      for (const tiles::Move move : visit.moves) grid_->slide(move);
      if (visit.exit) grid_->walk_to(*visit.exit);
    }
    return true;
  }

 private:
  struct Piece {
    int first;
    int length;
  };
  struct Visit {
    Rect rect;
    Point entry{};
    std::optional<Point> exit{};
    int length = 0;
    std::vector<tiles::Move> moves{};
  };

  /// Cuts a side at random into pieces of at most `most`, listed from the end nearer the blank.
  static std::vector<Piece> cut(int first, int length, int most, int blank, Random& random) {
    if (length <= most) return {{first, length}};
    const bool backward = 2 * (blank - first) >= length;
    const int from_end = backward ? first + length - 1 - blank : blank - first;
    const int least = most / 2;
    std::vector<Piece> pieces;
    for (int done = 0; done < length;) {
      const int left = length - done;
      int size = left;
      if (left > most) {
        size = std::min(most, left - least);
        const int low = std::clamp(done == 0         ? from_end + 1
                                   : left > 2 * most ? most
                                                     : left - most,
                                   least, size);
        size -= static_cast<int>(random.below(static_cast<std::uint32_t>(size - low + 1)));
      }
      pieces.push_back({backward ? first + left - size : first + done, size});
      done += size;
    }
    return pieces;
  }

  void choose_entries(Random& random) {
    visits_.front().entry = grid_->point(grid_->blank());
    for (std::size_t i = 0; i + 1 < visits_.size(); ++i) {
      const Rect& rect = visits_[i].rect;
      const auto middling = [&](int length) {
        return length / 4 +
               static_cast<int>(random.below(static_cast<std::uint32_t>(length + 1) / 2));
      };
      const Point inside{rect.left + middling(rect.width), rect.top + middling(rect.height)};
      visits_[i + 1].entry = visits_[i + 1].rect.nearest(inside);
      visits_[i].exit = rect.nearest(visits_[i + 1].entry);
    }
  }

  /// More moves go where tiles are far from home, and where many must pass.
  void share_moves(Rect rect) {
    const tiles::Shape shape = grid_->shape();
    std::vector<double> across(static_cast<std::size_t>(shape.width) + 1);
    std::vector<double> down(static_cast<std::size_t>(shape.height) + 1);
    const auto cross = [](std::vector<double>& cuts, int from, int to) {
      ++cuts[static_cast<std::size_t>(std::min(from, to))];
      --cuts[static_cast<std::size_t>(std::max(from, to))];
    };
    for (int y = rect.top; y <= rect.bottom(); ++y) {
      for (int x = rect.left; x <= rect.right(); ++x) {
        const Point home = grid_->point(grid_->tile_at(grid_->cell({x, y})));
        cross(across, x, home.x);
        cross(down, y, home.y);
      }
    }
    std::partial_sum(across.begin(), across.end(), across.begin());
    std::partial_sum(down.begin(), down.end(), down.begin());

    std::vector<double> needs;
    double total = 1e-9;
    for (const Visit& visit : visits_) {
      const Rect& r = visit.rect;
      const double traffic =
          std::accumulate(across.begin() + r.left, across.begin() + r.left + r.width, 0.0) /
              r.width / rect.height +
          std::accumulate(down.begin() + r.top, down.begin() + r.top + r.height, 0.0) / r.height /
              rect.width;
      const double disorder = Spread::of(*grid_, r).squares / r.cells();
      needs.push_back(r.cells() * (disorder + 0.01) * std::sqrt(traffic + 0.01));
      total += needs.back();
    }
    constexpr double moves_a_cell = 0.7;  // More would use up what a window's tiles can exchange.
    const double all = moves_a_cell * rect.cells();
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      Visit& visit = visits_[i];
      const int way = visit.exit ? steps_between(visit.entry, *visit.exit) : 0;
      const double share = std::min(all * needs[i] / total, 16.0 * visit.rect.cells());
      visit.length = way + std::max(static_cast<int>(share) - way, 0) / 2 * 2;
      moves_ += static_cast<std::size_t>(visit.length) + 1;
    }
  }

  void search(Visit& visit, WindowBeam<CoarseScore>& beam, std::size_t width) const {
    if (visit.length == 0) return;
    Window window = Window::of(*grid_, visit.rect);
    window.blank = visit.entry;
    const CoarseScore score(window);
    if (!beam.start(window, score, seed_)) return;
    for (int left = visit.length - 1;; --left) {
      if (visit.exit && left < visit.rect.width + visit.rect.height) {
        beam.keep_children([&](std::size_t cell) {
          return steps_between(window.point(cell), *visit.exit) <= left;
        });
      }
      if (left == 0 || beam.children() == 0) break;
      if (!beam.advance(width)) return;
    }
    visit.moves = beam.path_to_best();
  }

  Grid* grid_;
  std::uint64_t seed_;
  std::vector<Visit> visits_;
  std::size_t moves_ = 0;
};

/// Makes passes until the tiles are near home, or a limit is reached.
inline void bring_near_home(Grid& grid, Rect rect, SharedBudget& shared, Allowance allowance,
                            Random& random) {
  const Pace pace(shared.whole(), allowance, likely_beam_rate * shared.threads());
  HeapTally memory(&shared.whole());
  for (Spread spread = Spread::of(grid, rect); coarse_moves(spread, rect) > 0;) {
    if (!grid.make_room(static_cast<std::size_t>(rect.width + rect.height), memory)) return;
    CoarsePass pass(grid, rect, random);
    const auto moves = static_cast<double>(pass.moves());
    const std::size_t width = pace.width(std::max(coarse_moves(spread, rect), moves));
    if (!grid.make_room(2 * pass.moves(), memory)) return;
    if (!pass.run(shared, std::max<std::size_t>(width, 2))) return;
    const double before = spread.squares;
    spread = Spread::of(grid, rect);
    if (before - spread.squares < moves / 2) return;
  }
}

}  // namespace wend::detail
