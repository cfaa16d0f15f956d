// The boards and the goal that a command line names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/common_options.hpp"
#include "support/input.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/goal.hpp"

namespace wend::tiles {
class BoardReader;  // Its header takes seconds to compile.
}

namespace cli {

struct BoardOptions {
  std::vector<std::string> arguments;
  std::optional<wend::tiles::Shape> shape;
  std::optional<std::uint64_t> jumble;
  std::string goal_text;  ///< Empty without --goal.
  bool pairs = false;

  /// --size and --goal.
  void add_to(Options& options);
  /// --pairs, for a program that reads boards.
  void add_pairs_to(Options& options);
  void add_jumble_to(Options& options);
  /// From a text such as `4` or `5x3`. Throws `wend::Error`.
  void set_size(const std::string& text);

  /// That of --goal, or blank-last. Reads it, once. Throws `wend::Error`.
  [[nodiscard]] const wend::tiles::Goal& goal() const;
  /// The goal as a board, for when no board gives the size. Throws `wend::Error` without one.
  [[nodiscard]] wend::tiles::Board<> goal_board() const;

 private:
  mutable std::optional<wend::tiles::Goal> goal_;
  mutable std::optional<wend::tiles::Shape> goal_shape_;
};

struct PlacedBoard {
  wend::tiles::Board<> board;
  std::string place;         ///< Its file and line, for messages.
  wend::tiles::Goal goal{};  ///< The file's own for this board, or else that of --goal.
  std::string title{};       ///< As the file gives it, so escape it for a terminal. May be empty.
  std::vector<wend::tiles::Move> way_back{};  ///< The jumble undone, if that could be of use.
};

/// The boards of each argument in turn; of standard input if there is none; or the jumbled one.
class BoardStream {
 public:
  /// Throws `wend::Error` for bad usage. The options must outlive the stream.
  /// A board that would take more than `max_bytes` to read is refused.
  BoardStream(const BoardOptions& options, Seed& seed, std::uint64_t max_bytes);
  BoardStream(BoardStream&& other) noexcept;
  ~BoardStream();

  /// Nothing at the end. Throws `wend::Error` for a bad board or file; the next call goes on.
  std::optional<PlacedBoard> next();
  /// That of the board which `next` last gave or refused.
  [[nodiscard]] std::string title() const;
  /// Whether `next` is unlikely to wait for someone to write more.
  [[nodiscard]] bool is_ready() const { return !input_ || input_->is_ready(); }

 private:
  std::optional<PlacedBoard> read_next();

  const BoardOptions* options_;
  std::uint64_t max_bytes_;
  std::vector<std::string> words_;
  std::size_t opened_ = 0;
  std::optional<PlacedBoard> jumbled_;
  std::optional<Input> input_;
  std::unique_ptr<wend::tiles::BoardReader> reader_;
};

/// Throws `wend::Error` unless there is exactly one.
PlacedBoard one_instance(const BoardOptions& options, Seed& seed, std::uint64_t max_bytes);

/// The cause, and the named goals that the board could reach.
std::string explain_unsolvable(const wend::tiles::Board<>& board, const wend::tiles::Goal& goal);

}  // namespace cli
