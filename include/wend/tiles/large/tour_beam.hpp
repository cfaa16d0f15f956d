// A beam search that copies no board, so its speed does not depend on the board's size. It keeps
// the moves that lead from each node of a layer to the next, an Euler tour of the search tree, and
// plays them on one board.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/shared_budget.hpp"
#include "wend/strategies/beam/select.hpp"
#include "wend/tiles/large/seen.hpp"
#include "wend/tiles/large/sparse_board.hpp"

namespace wend::detail {

class TourBeam {
  using Move = tiles::Move;

 public:
  /// It keeps narrow enough to take no more than about `bytes`.
  TourBeam(SparseBoard& board, WorkerBudget& worker, std::uint64_t bytes)
      : board_(&board),
        worker_(&worker),
        widest_(static_cast<std::size_t>(std::clamp<std::uint64_t>(bytes / 1024, 1, 1 << 20))),
        memory_(&worker),
        seen_(worker),
        now_(worker),
        next_(worker),
        room_(worker),
        chosen_(worker) {}

  /// Begins at the board as it is, with a score of 0. False, here and below, at a limit.
  [[nodiscard]] bool start(std::uint64_t seed) {
    if (!make_room(2)) return false;
    seen_.clear();
    next_.count = 0;
    next_.last_node = 0;
    next_.tour.assign(1, node_mark);
    for (const Move move : tiles::all_moves) list_child(move, 0, 0, seed);
    std::swap(now_, next_);
    return true;
  }

  /// Keeps the best `width` children, and calls `visit(score)` with the board and `path()` at each.
  /// False too if the beam has died out.
  template <class Visit>
  [[nodiscard]] bool advance(std::size_t width, const Visit& visit) {
    width = std::min({width, widest_, now_.count});
    if (width == 0 || !worker_->afford(width) || !make_room(width) || !seen_.fit(width))
      return false;
    // The last tour is read backwards, since the board is at its end.
    std::vector<Move>& tour = next_.tour;
    next_.count = 0;
    const Move* read = &now_.tour.back();
    std::uint32_t parent = now_.last_node;
    std::uint32_t made = 0;
    std::size_t played = 0;
    for (const std::uint32_t at : choose(width)) {
      const Child child = now_.children[at];
      if (!seen_.insert(child.hash)) continue;
      while (parent > child.parent) {
        if (*--read == node_mark) {
          --parent;
        } else {
          append(tour, inverse(*read));
        }
      }
      append(tour, child.move);
      for (; played < tour.size(); ++played) play(tour[played]);
      tour.push_back(node_mark);
      tour.push_back(inverse(child.move));
      ++played;
      visit(now_.scores[at]);
      for (unsigned turn = 1; turn < 4; ++turn) {
        const auto move = static_cast<Move>(static_cast<unsigned>(inverse(child.move)) ^ turn);
        list_child(move, made, now_.scores[at], child.hash);
      }
      ++made;
    }
    if (made == 0) return false;
    tour.pop_back();
    next_.last_node = made - 1;
    worker_->count(made, next_.count);
    std::swap(now_, next_);
    return true;
  }

  [[nodiscard]] const std::vector<Move>& path() const { return path_; }

  /// Puts the board back as it was at the start.
  void rewind() {
    while (!path_.empty()) play(inverse(path_.back()));
  }

 private:
  static constexpr auto node_mark = static_cast<Move>(4);

  struct Child {
    std::uint64_t hash;
    std::uint32_t parent;
    Move move;
  };
  struct Layer {
    explicit Layer(Budget& budget) : children(budget), scores(budget) {}

    std::vector<Move> tour;
    std::uint32_t last_node = 0;
    Vector<Child> children;
    Vector<std::int32_t> scores;
    std::size_t count = 0;
  };

  /// Empties the next tour.
  bool make_room(std::size_t nodes) {
    next_.tour.clear();
    return next_.children.enlarge(3 * nodes) && next_.scores.enlarge(3 * nodes) &&
           room_.enlarge(selection_room(now_.count)) && chosen_.enlarge(nodes) &&
           memory_.make_room(next_.tour, now_.tour.size() + 3 * nodes) && memory_.make_room(path_);
  }

  /// The best children, from the last to the first.
  std::span<const std::uint32_t> choose(std::size_t width) {
    const auto best = select_best<std::int32_t>({now_.scores.data(), now_.count}, width, room_);
    const auto middle = std::is_sorted_until(best.begin(), best.end());
    const std::span<std::uint32_t> chosen(chosen_.data(), width);
    std::merge(best.begin(), middle, middle, best.end(), chosen.rbegin());
    return chosen;
  }

  void play(Move move) {
    board_->try_move(move);
    append(path_, move);
  }

  void list_child(Move move, std::uint32_t parent, std::int32_t score, std::uint64_t hash) {
    const int step = board_->step(move);
    // Zobrist hashing, with a key for the tile times its cell.
    std::uint64_t key =
        static_cast<std::uint64_t>(board_->tile_at(board_->blank() + step)) * 0x9e3779b97f4a7c15;
    key = (key ^ key >> 29) * 0xbf58476d1ce4e5b9;
    key ^= key >> 32;
    next_.children[next_.count] = {hash + key * static_cast<std::uint64_t>(step), parent, move};
    next_.scores[next_.count] = score + board_->change(move);
    next_.count += static_cast<std::size_t>(board_->allows(move));
  }

  SparseBoard* board_;
  WorkerBudget* worker_;
  std::size_t widest_;
  HeapTally memory_;
  SeenFilter seen_;
  Layer now_;
  Layer next_;
  std::vector<Move> path_;
  Vector<std::uint32_t> room_;
  Vector<std::uint32_t> chosen_;
};

}  // namespace wend::detail
