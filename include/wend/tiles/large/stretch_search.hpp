// Improves one stretch of a path that need not solve the board. A stretch costs its moves plus a
// penalty for what is left undone, so a better one may be shorter, or may take in a whole loop of
// displaced tiles.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "wend/tiles/large/parity_cost.hpp"
#include "wend/tiles/large/tour_beam.hpp"

namespace wend::detail {

class StretchSearch {
  using Move = tiles::Move;
  using Moves = std::vector<Move>;

 public:
  /// The beam takes no more than about `bytes`.
  StretchSearch(SparseBoard& board, WorkerBudget& worker, std::uint64_t bytes)
      : board_(&board), worker_(&worker), beam_(board, worker, bytes), parity_cost_(board) {}

  /// In moves, for about one step of one tile.
  void set_penalty(double penalty) { penalty_ = penalty; }

  /// What it would cost to bring the board's odd parts together, in moves.
  [[nodiscard]] double parity_cost() {
    constexpr double moves_a_step = 8;
    constexpr std::size_t most_misplaced = 4096;  // With more it would take longer than the beams.
    return board_->misplaced().size() > most_misplaced ? 0 : moves_a_step * parity_cost_();
  }

  /// Afterwards the stretch takes the board's blank home, and costs no more than it would have. The
  /// beam runs while its cost falls.
  void improve(Moves& stretch, std::size_t width, std::uint64_t seed) {
    constexpr std::size_t patience = 18;
    double best = complete(stretch);
    if (worker_->stopped() || !beam_.start(seed)) return;
    Candidate cheapest;
    Candidate cheapest_home{best};  // Of this layer.
    std::vector<Candidate> candidates;
    std::size_t depth = 1;
    const auto visit = [&](int score) {
      const double own = cost(depth, score);
      if (own < cheapest.cost) cheapest.assign(own, beam_.path());
      if (board_->blank() == board_->blank_home() && own < cheapest_home.cost) {
        cheapest_home.assign(own, beam_.path());
      }
    };
    for (; depth <= cheapest.moves.size() + patience && beam_.advance(width, visit); ++depth) {
      if (cheapest_home.cost < best) keep_best(candidates, std::exchange(cheapest_home, {best}));
    }
    beam_.rewind();

    // The beam knows nothing of parity, so its best may not be the best.
    candidates.push_back(std::move(cheapest));
    for (Candidate& candidate : candidates) {
      if (candidate.cost >= best) continue;
      const double own = complete(candidate.moves);
      if (own >= best) continue;
      best = own;
      stretch = std::move(candidate.moves);
    }
  }

 private:
  struct Candidate {
    double cost = 0;
    Moves moves{};

    void assign(double new_cost, const Moves& new_moves) {
      cost = new_cost;
      moves = new_moves;
    }
  };

  static void keep_best(std::vector<Candidate>& sorted, Candidate candidate) {
    constexpr std::size_t most = 6;
    const auto place = std::ranges::upper_bound(sorted, candidate.cost, {}, &Candidate::cost);
    sorted.insert(place, std::move(candidate));
    if (sorted.size() > most) sorted.pop_back();
  }

  [[nodiscard]] double cost(std::size_t moves, int score) const {
    return static_cast<double>(moves) + penalty_ / SparseBoard::unit * score;
  }

  /// Adds the moves that take the blank home, and gives the cost of the whole.
  double complete(Moves& moves) {
    int score = 0;
    const auto play = [&](Move move) {
      score += board_->change(move);
      board_->slide(move);
    };
    std::ranges::for_each(moves, play);
    const Point home = board_->point(board_->blank_home());
    for (Point at = board_->point(board_->blank()); at != home; at = after(at, moves.back())) {
      const Move across = at.x < home.x ? Move::left : Move::right;
      const Move upright = at.y < home.y ? Move::up : Move::down;
      play(moves.emplace_back(at.x != home.x ? across : upright));
    }
    const double whole = cost(moves.size(), score) + parity_cost();
    for (std::size_t i = moves.size(); i-- > 0;) board_->slide(inverse(moves[i]));
    return whole;
  }

  SparseBoard* board_;
  WorkerBudget* worker_;
  TourBeam beam_;
  ParityCost parity_cost_;
  double penalty_ = 1;
};

}  // namespace wend::detail
