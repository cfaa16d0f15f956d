// A beam search over the arrangements of one window. A `Score` names the tiles and prices the
// moves:
//
//   Tile                                    an unsigned type for the tiles' names
//   tiles()                                 the name in each cell at the start; 0 is the blank
//   change(board, to, from, move)           what sliding a tile adds to the score
//   distance(), distance_change(tile, ...)  a lower bound on the moves left, 0 only at a goal
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/core/shared_budget.hpp"
#include "wend/strategies/beam/layers.hpp"
#include "wend/tiles/large/seen.hpp"
#include "wend/tiles/large/window.hpp"

namespace wend::detail {

/// A first guess at the nodes that one thread's beam expands in a second.
inline constexpr double likely_beam_rate = 1e7;

template <class Score>
class WindowBeam {
  using Tile = typename Score::Tile;
  using Move = tiles::Move;

 public:
  /// It keeps narrow enough to take no more than about `bytes`.
  WindowBeam(WorkerBudget& worker, std::uint64_t bytes)
      : worker_(&worker),
        bytes_(bytes),
        layers_(worker),
        seen_(worker),
        now_(worker),
        next_(worker) {}

  [[nodiscard]] WorkerBudget& worker() const { return *worker_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// Looks for a goal in fewer than `bound` moves. The score must outlive the search. False, here
  /// and below, at a limit.
  [[nodiscard]] bool start(const Window& window, const Score& score, std::uint64_t seed,
                           std::int64_t bound = std::numeric_limits<std::int64_t>::max()) {
    bound_ = bound;
    score_ = &score;
    stride_ = stride_of(window.rect);
    depth_ = stalled_ = 0;
    nearest_ = score.distance();
    nearest_path_.clear();
    seen_.clear();
    exits_.resize(window.size());
    for (std::size_t cell = 0; cell < window.size(); ++cell) {
      for (const Move move : tiles::all_moves) {
        const Point next = after(window.point(cell), move);
        exits_[cell][index(move)] =
            static_cast<std::uint16_t>(window.rect.contains(next) ? window.cell(next) : cell);
      }
    }
    Random random(seed);
    keys_.resize(std::size_t{*std::max_element(score.tiles().begin(), score.tiles().end())} + 1);
    for (std::uint64_t& key : keys_) key = random.next();

    const Node root{random.next(), score.distance(),
                    static_cast<std::uint32_t>(window.cell(window.blank))};
    if (!make_room(1) || !layers_.start({&root, 1})) return false;
    std::copy(score.tiles().begin(), score.tiles().end(), next_.boards.begin());
    next_.count = list_children(next_.boards.data(), root, 0, 0, no_move, 0);
    std::swap(now_, next_);
    return true;
  }

  /// Keeps the best `width` children, which is 1 or more.
  [[nodiscard]] bool advance(std::size_t width) {
    const std::uint64_t fits = bytes_ / (5 * stride_ * sizeof(Tile) + 1024);
    width = static_cast<std::size_t>(std::clamp<std::uint64_t>(fits, 1, width));
    width = std::min<std::size_t>(width, now_.count);
    if (!worker_->afford(width) || !make_room(width) || !seen_.fit(width)) return false;
    const std::int64_t slack = bound_ - ++depth_;
    const Node* parents = layers_.nodes().data();
    std::uint32_t made = 0;
    std::size_t listed = 0;
    std::int32_t nearest = nearest_;
    std::uint32_t nearest_node = 0;
    const auto make = [&](std::uint32_t at, Node& node) -> std::optional<typename Layers::Step> {
      const std::uint32_t parent = now_.children[at] / 4;
      const auto move = static_cast<Move>(now_.children[at] % 4);
      const Tile* before = &now_.boards[parent * stride_];
      const std::uint32_t to = parents[parent].blank;
      const std::uint32_t from = exits_[to][index(move)];
      const Tile tile = before[from];
      node = {parents[parent].hash + keys_[tile] * (std::uint64_t{to} - from),
              parents[parent].distance + score_->distance_change(tile, to, from), from};
      if (node.distance >= slack || !seen_.insert(node.hash)) return std::nullopt;
      if (node.distance < nearest) std::tie(nearest, nearest_node) = std::pair(node.distance, made);

      Tile* board = &next_.boards[made * stride_];
      for (std::size_t i = 0; i < stride_; i += block) {
        std::memcpy(board + i, before + i, block * sizeof(Tile));
      }
      board[to] = tile;
      board[from] = 0;
      listed = list_children(board, node, made++, now_.scores[at], index(inverse(move)), listed);
      return {{parent, move}};
    };
    if (!layers_.advance(scores(), width, make)) return false;
    next_.count = listed;
    stalled_ = nearest < nearest_ ? 0 : stalled_ + 1;
    if (stalled_ == 0) nearest_path_ = layers_.paths().path(nearest_node).actions;
    nearest_ = nearest;
    std::swap(now_, next_);
    worker_->count(size(), children());
    return true;
  }

  /// Drops each child whose blank's cell is not `wanted`.
  template <class Wanted>
  void keep_children(const Wanted& wanted) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < now_.count; ++i) {
      const std::uint32_t child = now_.children[i];
      now_.children[kept] = child;
      now_.scores[kept] = now_.scores[i];
      if (wanted(exits_[layers_.nodes()[child / 4].blank][child % 4])) ++kept;
    }
    now_.count = kept;
  }

  [[nodiscard]] int depth() const { return depth_; }
  /// The least distance so far, and the layers since it fell.
  [[nodiscard]] int nearest() const { return nearest_; }
  [[nodiscard]] int stalled() const { return stalled_; }
  [[nodiscard]] std::size_t size() const { return layers_.nodes().size(); }
  [[nodiscard]] std::size_t children() const { return now_.count; }

  [[nodiscard]] bool at_goal() const { return nearest_ == 0; }
  [[nodiscard]] const std::vector<Move>& path_to_nearest() const { return nearest_path_; }
  /// To the best child; if the beam has died out, to any node, or nowhere.
  [[nodiscard]] std::vector<Move> path_to_best() const {
    if (children() == 0) return size() == 0 ? std::vector<Move>{} : layers_.paths().path(0).actions;
    const auto best = std::min_element(scores().begin(), scores().end()) - scores().begin();
    const std::uint32_t child = now_.children[static_cast<std::size_t>(best)];
    std::vector<Move> path = layers_.paths().path(child / 4).actions;
    path.push_back(static_cast<Move>(child % 4));
    return path;
  }

 private:
  static constexpr std::size_t block = 32 / sizeof(Tile);  // Boards are copied in whole blocks.
  static constexpr std::size_t no_move = 4;

  struct Node {
    std::uint64_t hash;
    std::int32_t distance;
    std::uint32_t blank;
  };
  using Layers = BeamLayers<Node, Move>;
  /// A layer's boards, and its children: each is four times its parent plus its move.
  struct Side {
    explicit Side(Budget& budget) : boards(budget), scores(budget), children(budget) {}

    Vector<Tile> boards;
    Vector<std::int32_t> scores;
    Vector<std::uint32_t> children;
    std::size_t count = 0;
  };

  static std::size_t index(Move move) { return static_cast<std::size_t>(move); }
  static std::size_t stride_of(Rect rect) {
    return (static_cast<std::size_t>(rect.cells()) + block - 1) / block * block;
  }
  [[nodiscard]] std::span<const std::int32_t> scores() const {
    return {now_.scores.data(), now_.count};
  }

  bool make_room(std::size_t nodes) {
    return next_.boards.enlarge(nodes * stride_) && next_.scores.enlarge(3 * nodes + 1) &&
           next_.children.enlarge(3 * nodes + 1);
  }

  /// Scores a node's children while its board is in the cache, and gives the list's new length.
  std::size_t list_children(const Tile* board, const Node& node, std::uint32_t id,
                            std::int32_t score, std::size_t back, std::size_t listed) {
    const std::size_t first = back == no_move ? 0 : 1;
    for (std::size_t i = first; i < 4; ++i) {
      const std::size_t move = (back ^ i) % 4;
      const std::uint32_t from = exits_[node.blank][move];
      next_.scores[listed] =
          score + score_->change(board, node.blank, from, static_cast<Move>(move));
      next_.children[listed] = 4 * id + static_cast<std::uint32_t>(move);
      listed += static_cast<std::size_t>(from != node.blank);
    }
    return listed;
  }

  WorkerBudget* worker_;
  std::uint64_t bytes_;
  Layers layers_;
  SeenFilter seen_;
  const Score* score_ = nullptr;
  std::vector<std::array<std::uint16_t, 4>> exits_;  // By cell and move; the cell itself at a wall.
  std::vector<std::uint64_t> keys_;
  Side now_;
  Side next_;
  std::size_t stride_ = 0;
  std::int64_t bound_ = 0;
  int depth_ = 0;
  int stalled_ = 0;
  std::int32_t nearest_ = 0;
  std::vector<Move> nearest_path_;
};

/// The parallel loop, with a beam for each worker and the free memory shared equally among them:
/// calls `body(item, beam)` for each item below `count`. False if a limit ended it.
template <class Score, class Body>
bool for_each_with_beam(SharedBudget& shared, std::size_t count, const Body& body) {
  const auto workers =
      std::clamp<std::size_t>(count, 1, static_cast<std::size_t>(shared.threads()));
  const std::uint64_t bytes = shared.whole().free_bytes() / workers;
  std::atomic<std::size_t> next = 0;
  return shared.run(workers, [&](WorkerBudget& worker) {
    WindowBeam<Score> beam(worker, bytes);
    for (std::size_t item = 0; (item = next++) < count && !worker.stopped() && worker.afford(1);) {
      body(item, beam);
    }
  });
}

}  // namespace wend::detail
