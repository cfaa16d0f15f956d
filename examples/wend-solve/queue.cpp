#include "wend-solve/queue.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "support/output.hpp"
#include "support/signals.hpp"
#include "wend/tiles/jumble.hpp"

namespace solving {
namespace {

using wend::tiles::Board;
using wend::tiles::Move;
using wend::tiles::StrategyChoice;

/// A queue that prints what happens to it. Boards are numbered from 1 as they are placed.
class PrintedQueue {
 public:
  PrintedQueue(Board<> goal, bool skips_seen, wend::tiles::MovesOf moves_of)
      : goal_(std::move(goal)), skips_seen_(skips_seen), moves_of_(moves_of) {}

  void start(const Board<>& board) {
    cli::print("Start: " + to_string(board) + "  " + place(board, std::nullopt) + '\n');
  }

  /// Removes the first board, and places its neighbours.
  void step() {
    const Entry first = std::move(queue_.front());
    queue_.pop_front();
    const std::string number = std::to_string(placed_ - queue_.size());
    cli::print("Step " + number + ": remove #" + number + ", " + to_string(first.board) + '\n');
    for (const auto& [move, child] : wend::tiles::neighbours(first.board)) {
      const std::string fate =
          first.last == inverse(move) ? "skipped: the move back" : place(child, move);
      cli::print("  " + to_letters({&move, 1}, moves_of_) + "  " + to_string(child) + "  " + fate +
                 '\n');
      if (has_goal_) break;
    }
    cli::print("  Queue:" + contents() + '\n');
  }

  [[nodiscard]] bool is_done() const { return has_goal_ || queue_.empty(); }

 private:
  struct Entry {
    Board<> board;
    std::optional<Move> last;
  };

  /// Says what became of the board.
  std::string place(const Board<>& board, std::optional<Move> last) {
    if (skips_seen_) {
      const auto [seen, is_new] = numbers_.emplace(to_string(board), placed_ + 1);
      if (!is_new) return "skipped: seen as #" + std::to_string(seen->second);
    }
    queue_.push_back({board, last});
    has_goal_ = board == goal_;
    return "placed as #" + std::to_string(++placed_) + (has_goal_ ? ": the goal" : "");
  }

  [[nodiscard]] std::string contents() const {
    constexpr std::size_t most_listed = 12;  // What fits a line.
    const auto name = [](std::uint64_t number) { return " #" + std::to_string(number); };
    const std::uint64_t front = placed_ - queue_.size() + 1;
    if (queue_.size() > most_listed) return name(front) + " to" + name(placed_);
    std::string text;
    for (std::uint64_t number = front; number <= placed_; ++number) text += name(number);
    return text;
  }

  Board<> goal_;
  bool skips_seen_;
  wend::tiles::MovesOf moves_of_;
  std::deque<Entry> queue_;
  std::map<std::string, std::uint64_t> numbers_;
  std::uint64_t placed_ = 0;
  bool has_goal_ = false;
};

}  // namespace

void print_queue(const cli::PlacedBoard& given, const wend::tiles::Answer& answer,
                 const Request& request) {
  if (!is_breadth_first(answer.strategy)) return;
  // A step places three boards at most, each held as tiles and as text.
  const std::uint64_t step_bytes = 3 * (16 * given.board.tiles().size() + 200);
  const std::uint64_t steps_in_memory = request.limits.max_bytes / step_bytes;
  const std::uint64_t most =
      std::min({answer.stats.dequeued, request.queue_steps, steps_in_memory});

  PrintedQueue queue(given.goal.board(given.board.shape()), answer.strategy == StrategyChoice::bfs,
                     request.notation.moves_of);
  queue.start(given.board);
  std::uint64_t steps = 0;
  for (; steps < most && !queue.is_done() && !cli::interrupted(); ++steps) queue.step();
  if (queue.is_done() || steps == answer.stats.dequeued || cli::interrupted()) return;
  cli::print("These are the first " + cli::grouped(steps) + " of " +
             cli::counted(answer.stats.dequeued, "step") + "; see " +
             (steps == request.queue_steps ? "--queue-steps.\n" : "--memory-limit.\n"));
}

}  // namespace solving
