// Solves a board whose tiles are all near home, as after a jumble, by following the trail of
// displaced tiles. It leaves solved regions alone.
//
// It keeps a path that takes the blank home but may leave tiles misplaced. A pass improves one
// stretch after another: the board is played forward to the stretch's start and the goal back to
// its end, and a beam searches between the two. The penalty for misplaced tiles rises with each
// pass.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/tiles/large/pace.hpp"
#include "wend/tiles/large/path_repair.hpp"
#include "wend/tiles/large/stretch_search.hpp"

namespace wend::detail {

/// Whether the tiles that are not home are near it, on a board with room for trails.
inline bool suits_trail(const Grid& grid) {
  constexpr double most_steps_a_tile = 2.2;
  const tiles::Shape shape = grid.shape();
  if (std::min(shape.width, shape.height) < 4 || shape.cells() > 1 << 22) return false;
  int misplaced = 0;
  for (int at = 0; at < shape.cells(); ++at) misplaced += grid.tile_at(at) != at ? 1 : 0;
  return static_cast<double>(grid.manhattan()) <= most_steps_a_tile * misplaced;
}

class TrailSolver {
  using Move = tiles::Move;
  using Moves = std::vector<Move>;

 public:
  /// The memory that it takes besides its beams, at most. The caller counts it.
  static std::uint64_t bytes(const Grid& grid) {
    return 64 * SparseBoard::size_for(grid.shape()) +
           64 * static_cast<std::uint64_t>(grid.manhattan());
  }

  TrailSolver(const Grid& start, WindowBeam<PlacingScore>& window_beam, Allowance allowance,
              std::uint64_t seed)
      : start_(&start),
        window_beam_(&window_beam),
        worker_(&window_beam.worker()),
        pace_(*worker_, allowance, likely_beam_rate),
        board_(start),
        search_(board_, *worker_, window_beam.bytes()),
        random_(seed),
        likely_length_(1.5 * static_cast<double>(start.manhattan())) {}

  /// Nothing if a limit came before a solution.
  std::optional<Moves> solve() {
    const Allowance reserve = pace_.left() * 0.15;
    search_.improve(path_, width(pace_, 16 * likely_length_), random_.next());
    double cost = descend(start_->whole(), pace_.left() * 0.55);
    // Each try also reads the whole board and path a few times.
    const std::uint64_t upkeep = 1 + (board_.size() + path_.size()) / 8;
    while (pace_.left().expanded > reserve.expanded + upkeep &&
           pace_.left().seconds >= reserve.seconds && !worker_->stopped() &&
           worker_->afford(upkeep)) {
      worker_->count(upkeep, 0);
      cost = ruin_and_recreate(cost);
    }

    PathRepair repair(*start_, std::move(path_));
    if (!repair.complete(*window_beam_, pace_.left() * 0.5, random_)) return std::nullopt;
    return shortened(repair.path());
  }

 private:
  static constexpr std::uint32_t usual_stretch = 32;

  static std::size_t width(const Pace& pace, double layers) {
    constexpr std::size_t narrowest = 8;
    return std::max(pace.width(layers), narrowest);
  }

  /// Makes passes over the tiles that are misplaced in a rectangle. Gives the likely length of the
  /// path once it is repaired.
  double descend(Rect rect, Allowance allowance) {
    const Pace pace(*worker_, allowance, pace_.rate());
    stand_at_end();
    if (random_.below(2) == 0) pass(Rect{}, {});  // Only changes the direction.
    double penalty = 1;
    for (int left = 10; left > 0 && !board_.is_solved() && !worker_->stopped(); --left) {
      search_.set_penalty(std::exchange(penalty, penalty * 1.27));
      pass(rect, pace.left() * (1.0 / left));
    }
    if (is_backward_) invert(path_);
    return static_cast<double>(path_.size() + 5 * board_.misplaced().size()) +
           search_.parity_cost();
  }

  /// Takes the loops out of one region and descends again. Keeps the outcome unless it costs more.
  double ruin_and_recreate(double cost) {
    const PathRepair before(*start_, path_);
    const auto grown = [&](Rect rect, std::uint32_t margin) {
      for (; margin > 0; --margin) rect = rect.grown_within(start_->whole());
      return rect;
    };
    const Rect spot = before.random_spot(random_);
    const Rect region = grown(spot, 2 + random_.below(6));
    likely_length_ = static_cast<double>(path_.size());
    path_ = before.without_loops_in(region);
    const double share = 1 / (12 + 3 * static_cast<double>(before.cycles()));
    const double own = descend(grown(region, 2), pace_.left() * share);
    if (own > cost) path_ = before.path();
    return std::min(own, cost);
  }

  Moves shortened(Moves solution) {
    path_ = solution;
    stand_at_end();
    search_.set_penalty(1000);  // No gain is worth a misplaced tile.
    for (const double share : {0.45, 0.85}) {
      if (worker_->stopped()) break;
      pass(std::nullopt, pace_.left() * share);
      if (!board_.is_solved() || path_.size() >= solution.size()) continue;
      solution = path_;
      if (is_backward_) invert(solution);
    }
    return solution;
  }

  static void invert(Moves& moves) {
    std::ranges::reverse(moves);
    for (Move& move : moves) move = inverse(move);
  }

  void stand_at_end() {
    board_.assign(*start_);
    for (const Move move : path_) board_.slide(move);
    is_backward_ = false;
  }

  /// For each move, how many from there on come near a tile that is misplaced in the rectangle, or
  /// shortly before one that does. Without a rectangle, all count.
  std::vector<int> work_ahead(std::optional<Rect> rect) {
    const std::vector<bool> is_wanted = board_.cells_round_misplaced(rect.value_or(Rect{}));
    int cell = board_.blank();
    for (const Move move : path_) cell += board_.step(move);
    std::vector<int> work(path_.size() + 1);
    for (std::size_t i = path_.size(), since = usual_stretch; i-- > 0;
         cell -= board_.step(path_[i])) {
      since = !rect || is_wanted[static_cast<std::size_t>(cell)] ? 0 : since + 1;
      work[i] = work[i + 1] + (since < usual_stretch / 4 ? 1 : 0);
    }
    return work;
  }

  /// Between passes, board and goal stand at the path's end. That is the start of the inverse
  /// problem, so passes run in turn from the goal to the board and back.
  void pass(std::optional<Rect> rect, Allowance allowance) {
    board_.exchange();
    invert(path_);
    is_backward_ = !is_backward_;

    const Pace pace(*worker_, allowance, pace_.rate());
    const std::vector<int> work = work_ahead(rect);
    const double growth =
        rect ? std::max(likely_length_ - static_cast<double>(path_.size()), 0.0) : 0;
    const double layers_a_move = 3 + growth / (work[0] + 10);
    Moves made;
    Moves stretch;
    // An empty path has no stretch, but may gain a loop.
    if (path_.empty() && rect && rect->cells() > 0) {
      search_.improve(made, width(pace, likely_length_ + 32), random_.next());
      for (const Move move : made) board_.slide(move);
    }
    for (std::size_t at = 0; at < path_.size();) {
      const std::size_t first = at;
      const std::size_t length = usual_stretch / 2 + random_.below(usual_stretch);
      do {
        board_.slide_goal(path_[at]);
        append(stretch, path_[at]);
      } while (++at < path_.size() && stretch.size() < length);
      if (work[first] > work[at]) {
        search_.improve(stretch, width(pace, layers_a_move * (work[first] + 16)), random_.next());
      }
      // The next stretch begins with the end of this one.
      const std::size_t overlap = at < path_.size() ? std::min(stretch.size(), length * 2 / 5) : 0;
      const auto end = stretch.end() - static_cast<std::ptrdiff_t>(overlap);
      for (auto move = stretch.begin(); move != end; ++move) {
        board_.slide(*move);
        append(made, *move);
      }
      stretch.erase(stretch.begin(), end);
    }
    path_ = std::move(made);
  }

  const Grid* start_;
  WindowBeam<PlacingScore>* window_beam_;
  WorkerBudget* worker_;
  Pace pace_;
  SparseBoard board_;
  StretchSearch search_;
  Random random_;
  double likely_length_;
  Moves path_;
  bool is_backward_ = false;
};

}  // namespace wend::detail
