// The depth-first stack that IDA* runs on Manhattan distance, for boards of up to 16 cells: see the
// `Batched` concept. A board is one word, so it is copied and never moved back. Every child is
// written to the stack and kept only if it is within the bound, which leaves no branch to predict.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wend/strategies/ida/batched.hpp"
#include "wend/tiles/puzzle.hpp"

namespace wend::detail {

class ManhattanStack {
 public:
  static constexpr int most_cells = 16;

  explicit ManhattanStack(const tiles::Board<>& goal)
      : shape_(goal.shape()), home_(cells_by_tile(goal)) {
    for (auto& change : changes_) change.fill(beyond_any_bound);
    for (int blank = 0; blank < goal.cells(); ++blank) tabulate(blank);
  }

  void reset(const tiles::Board<>& start, std::span<const tiles::Move> moves, std::int64_t bound) {
    tiles::Board<> board = start;
    for (const tiles::Move move : moves) board.move(move);
    const std::size_t last = moves.empty() ? no_move : static_cast<std::size_t>(moves.back());
    root_ = {0, place_of(board.blank(), last), 0, static_cast<std::int16_t>(moves.size())};
    for (int cell = 0; cell < board.cells(); ++cell) {
      root_.tiles |= static_cast<std::uint64_t>(board[cell]) << 4 * cell;
      root_.estimate = static_cast<std::int16_t>(root_.estimate + distance(board[cell], cell));
    }
    // Every solution has the parity of the estimate.
    bound_ = static_cast<int>(bound - ((bound - root_.depth - root_.estimate) & 1));
    to_root_.assign(moves.begin(), moves.end());
    places_.resize(static_cast<std::size_t>(bound + 1));
    nodes_.resize(3 * places_.size() + 4);
    nodes_[0] = root_;
    size_ = 1;
  }

  template <class Take>
  void children(const Take& take) const {
    const Slides& onward = onward_[root_.place];
    for (std::size_t i = onward.count; i-- > 0;) {
      const Node child = child_of(root_, onward.slides[i]);
      take(move_to(child.place), child.estimate);
    }
  }

  Advance<std::int64_t> advance(std::uint64_t quota) {
    Advance<std::int64_t> done{.next_bound = bound_ + 2};
    Node* const bottom = nodes_.data();
    Node* top = bottom + size_;
    for (; top != bottom && done.expanded < quota; ++done.expanded) {
      const Node node = *--top;
      places_[static_cast<std::size_t>(node.depth)] = node.place;
      if (node.estimate == 0) [[unlikely]] {
        goal_depth_ = static_cast<std::size_t>(node.depth);
        done.found = true;
        break;
      }
      const Slides& onward = onward_[node.place];
      const auto push = [&](const Slide& slide) {
        const Node child = child_of(node, slide);
        *top = child;
        top += child.estimate < bound_ - node.depth;
      };
      push(onward.slides[0]);
      push(onward.slides[1]);
      push(onward.slides[2]);
      if (onward.count == 4) [[unlikely]] {
        push(onward.slides[3]);  // Only a start has no move back.
      }
      done.generated += onward.count;
    }
    size_ = static_cast<std::size_t>(top - bottom);
    done.finished = !done.found && size_ == 0;
    return done;
  }

  [[nodiscard]] std::vector<tiles::Move> solution() const {
    std::vector<tiles::Move> moves = to_root_;
    while (moves.size() < goal_depth_) moves.push_back(move_to(places_[moves.size() + 1]));
    return moves;
  }

  [[nodiscard]] std::size_t bytes() const { return sizeof *this + nodes_.size() * sizeof(Node); }

 private:
  static constexpr std::size_t no_move = 4;
  static constexpr std::size_t place_count = std::size_t{8} * most_cells;
  static constexpr std::int16_t beyond_any_bound = 10'000;

  /// The blank's cell, and the move that brought it there or else `no_move`.
  using Place = std::uint32_t;
  static Place place_of(int blank, std::size_t last) {
    return static_cast<Place>(8 * static_cast<std::size_t>(blank) + last);
  }
  static tiles::Move move_to(Place place) { return static_cast<tiles::Move>(place % 8); }

  struct Node {
    std::uint64_t tiles = 0;  // Four bits a cell.
    Place place = 0;
    std::int16_t estimate = 0;
    std::int16_t depth = 0;
  };
  /// One that is no move leads to a place whose changes are all `beyond_any_bound`.
  struct Slide {
    std::uint64_t cells = 0;  // The lowest bit of each of the two.
    std::uint32_t from_bit = 0;
    Place leads_to = no_move;
  };
  struct Slides {
    std::array<Slide, 4> slides{};  // In reverse, as the last that is pushed is searched first.
    std::size_t count = 0;
  };

  [[nodiscard]] int distance(int tile, int cell) const {
    return tile == 0 ? 0 : cell_distance(shape_, cell, home_[static_cast<std::size_t>(tile)]);
  }

  void tabulate(int blank) {
    for (std::size_t index = tiles::all_moves.size(); index-- > 0;) {
      const tiles::Move move = tiles::all_moves[index];
      if (!is_legal(shape_, blank, move)) continue;
      const int from = blank + blank_step(shape_, move);
      const Slide slide{std::uint64_t{1} << 4 * from | std::uint64_t{1} << 4 * blank,
                        static_cast<std::uint32_t>(4 * from), place_of(from, index)};
      for (int tile = 1; tile < shape_.cells(); ++tile) {
        changes_[slide.leads_to][static_cast<std::size_t>(tile)] =
            static_cast<std::int16_t>(distance(tile, blank) - distance(tile, from));
      }
      for (std::size_t last = 0; last <= no_move; ++last) {
        Slides& onward = onward_[place_of(blank, last)];
        if (last != static_cast<std::size_t>(inverse(move))) onward.slides[onward.count++] = slide;
      }
    }
  }

  [[nodiscard]] Node child_of(const Node& node, const Slide& slide) const {
    const auto tile = static_cast<std::size_t>(node.tiles >> slide.from_bit & 15);
    return {node.tiles ^ tile * slide.cells, slide.leads_to,
            static_cast<std::int16_t>(node.estimate + changes_[slide.leads_to][tile]),
            static_cast<std::int16_t>(node.depth + 1)};
  }

  tiles::Shape shape_;
  std::vector<int> home_;
  std::array<Slides, place_count> onward_{};
  std::array<std::array<std::int16_t, most_cells>, place_count> changes_{};  // By place and tile.
  Node root_;
  int bound_ = 0;
  std::vector<tiles::Move> to_root_;
  std::vector<Place> places_;  // Of the nodes on the current path, by depth.
  std::vector<Node> nodes_;
  std::size_t size_ = 0;
  std::size_t goal_depth_ = 0;
};

}  // namespace wend::detail
