// Works on a path that takes the blank home but leaves a few cycles of tiles misplaced.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <utility>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/tiles/large/band_solver.hpp"

namespace wend::detail {

class PathRepair {
  using Moves = std::vector<tiles::Move>;

 public:
  /// The grid must outlive it.
  PathRepair(const Grid& start, Moves path) : start_(&start), path_(std::move(path)) {
    follow_path();
  }

  [[nodiscard]] const Moves& path() const { return path_; }
  [[nodiscard]] std::size_t cycles() const { return cycles_.size(); }

  /// A rectangle from a random cycle to its mate; if there is none, a cell of the path.
  [[nodiscard]] Rect random_spot(Random& random) const {
    const auto pick = [&](const auto& items) -> const auto& {
      return items[random.below(static_cast<std::uint32_t>(items.size()))];
    };
    const Cycle cycle = cycles_.empty() ? Cycle{pick(cells_)} : pick(cycles_);
    const Point at = start_->point(cycle[0]);
    return Rect{at.x, at.y, 1, 1}.with(start_->point(mate_of(cycle)[0]));
  }

  /// The path without the loops that lie within a rectangle.
  [[nodiscard]] Moves without_loops_in(Rect rect) const {
    Moves moves;
    std::vector<int> inside;  // The cells since the blank came in.
    for (std::size_t time = 0; time < cells_.size(); ++time) {
      if (time > 0) moves.push_back(path_[time - 1]);
      if (!rect.contains(start_->point(cells_[time]))) inside.clear();
      const auto earlier = std::ranges::find(inside, cells_[time]);
      moves.resize(moves.size() - static_cast<std::size_t>(inside.end() - earlier));
      inside.erase(earlier, inside.end());
      inside.push_back(cells_[time]);
    }
    return moves;
  }

  /// Makes the path a solution, by solving a cycle or two at a time. False at a limit.
  bool complete(WindowBeam<PlacingScore>& beam, Allowance allowance, Random& random) {
    const Pace pace(beam.worker(), allowance, likely_beam_rate);
    while (!cycles_.empty()) {
      const double share = 1 / (4.0 + 2.0 * static_cast<double>(cycles_.size()));
      if (!insert_solution(next_cycles(), beam, pace.left() * share, random.next())) return false;
      follow_path();
    }
    return true;
  }

 private:
  using Cycle = std::vector<int>;  // Cells, each with the tile whose home is the next.
  static constexpr int unbounded = std::numeric_limits<int>::max();

  static std::size_t index(int number) { return static_cast<std::size_t>(number); }
  static bool is_odd(const Cycle& cycle) { return cycle.size() % 2 == 0; }  // As a permutation.
  [[nodiscard]] int steps(int from, int to) const {
    return cell_distance(start_->shape(), from, to);
  }

  void follow_path() {
    Grid end = *start_;
    cells_.assign(1, end.blank());
    for (const tiles::Move move : path_) {
      end.slide(move);
      cells_.push_back(end.blank());
    }
    cycles_.clear();
    std::vector<bool> is_listed(index(end.shape().cells()));
    for (int first = 0; first < end.shape().cells(); ++first) {
      if (end.tile_at(first) == first || is_listed[index(first)]) continue;
      Cycle& cycle = cycles_.emplace_back();
      for (int cell = first; !is_listed[index(cell)]; cell = end.tile_at(cell)) {
        is_listed[index(cell)] = true;
        cycle.push_back(cell);
      }
    }
  }

  /// For an odd cycle, the nearest other; for an even one, itself.
  [[nodiscard]] const Cycle& mate_of(const Cycle& cycle) const {
    if (!is_odd(cycle)) return cycle;
    return *std::ranges::min_element(cycles_, {}, [&](const Cycle& other) {
      return is_odd(other) && other[0] != cycle[0] ? steps(cycle[0], other[0]) : unbounded;
    });
  }

  /// An even cycle, or two odd ones that are each other's mates. A beam cannot join mates that lie
  /// far apart, so then the second is a new swap on the way, which takes the place of the first.
  std::vector<Cycle> next_cycles() {
    constexpr int leg = 5;
    const Cycle* one = &cycles_.front();
    if (!is_odd(*one)) return {*one};
    while (&mate_of(mate_of(*one)) != one) one = &mate_of(*one);
    const Cycle& mate = mate_of(*one);

    const Point from = start_->point(one->front());
    const Point to = start_->point(mate.front());
    const int apart = steps_between(from, to);
    // Every leg must bring the nearest mates nearer, so that the work ends.
    if (apart > leg + 2 && apart < last_apart_) {
      const Point stop{from.x + (to.x - from.x) * leg / apart,
                       from.y + (to.y - from.y) * leg / apart};
      const bool is_across = std::abs(to.x - from.x) > std::abs(to.y - from.y);
      const Point ahead = is_across ? Point{stop.x + (to.x > from.x ? 1 : -1), stop.y}
                                    : Point{stop.x, stop.y + (to.y > from.y ? 1 : -1)};
      const Cycle swap{start_->cell(stop), start_->cell(ahead)};
      const auto is_free = [&](int cell) {
        return cell != cells_.back() && std::ranges::count(*one, cell) == 0;
      };
      last_apart_ = apart;
      if (std::ranges::all_of(swap, is_free)) return {swap, *one};
    }
    last_apart_ = unbounded;
    return {*one, mate};
  }

  /// Solves cycles as a puzzle of their own, where the path comes nearest.
  bool insert_solution(std::vector<Cycle> cycles, WindowBeam<PlacingScore>& beam,
                       Allowance allowance, std::uint64_t seed) {
    const auto time =
        std::ranges::min_element(cells_, {}, [&](int cell) { return steps(cell, cycles[0][0]); });
    for (auto later = cells_.end() - 1; later != time; --later) {
      for (Cycle& cycle : cycles) std::ranges::replace(cycle, later[-1], later[0]);
    }
    Grid part(start_->shape(), start_->point(*time));
    for (const Cycle& cycle : cycles) {
      for (int cell = cycle.back(); const int home : cycle)
        part.put(home, std::exchange(cell, home));
    }
    const Rect rect = unsolved_part(part);
    BandSolver solver(part, beam, allowance, seed);
    const bool fits = rect.cells() <= PlacingScore::most_cells;
    if (!(fits && solver.solve_at_once(rect, stretch_weights)) &&
        !solver.solve(unsolved_part(part)))
      return false;
    path_.insert(path_.begin() + (time - cells_.begin()), part.moves().begin(), part.moves().end());
    return true;
  }

  const Grid* start_;
  Moves path_;
  std::vector<int> cells_;  // The blank's, after each number of moves.
  std::vector<Cycle> cycles_;
  int last_apart_ = unbounded;
};

}  // namespace wend::detail
