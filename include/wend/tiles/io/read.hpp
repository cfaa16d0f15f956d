// Reads boards as people write them; docs/input.md has the forms.
//
//   auto board = wend::tiles::parse_board("1 2 3/4 6 8/7 _ 5");
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "wend/core/error.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/goal.hpp"
#include "wend/tiles/io/parser.hpp"
#include "wend/tiles/io/text_source.hpp"

namespace wend::tiles {

struct ReadOptions {
  std::string name{};            ///< Begins each message; usually the file's.
  std::optional<Shape> shape{};  ///< Shapes flat lists. A board of another shape is an error.
  std::string shape_name = "ReadOptions::shape";  ///< What messages call `shape`.
};

/// Gives a text's boards one at a time, in memory that does not grow with their number.
class BoardReader {
 public:
  explicit BoardReader(TextSource source, ReadOptions options = {})
      : parser_(std::make_unique<detail::io::Parser>(std::move(source), options.shape,
                                                     std::move(options.shape_name))),
        name_(std::move(options.name)) {
    if (options.shape) detail::checked_shape(*options.shape);
  }

  /// The next board, or nothing at the end. Throws `Error` for a bad board, or for a text without
  /// any; the next call goes on after it.
  std::optional<Board<>> next() {
    try {
      return parser_->next();
    } catch (const detail::io::Fault& fault) {
      throw Error(fault.message(name_));
    }
  }

  /// The line, from 1, on which the last board began.
  [[nodiscard]] std::uint64_t line() const { return parser_->place().line; }
  /// The title above the last board or the label before it, if any.
  [[nodiscard]] const std::string& title() const { return parser_->title(); }

  /// The next board, which must also be the last. Throws `Error` otherwise.
  Board<> only() {
    std::optional<Board<>> board = next();
    if (!board) throw Error(detail::io::Fault{{}, "there is no board left"}.message(name_));
    if (!next()) return std::move(*board);
    const detail::io::Fault second{parser_->place(), "a second board begins; give only one"};
    throw Error(second.message(name_));
  }

 private:
  std::unique_ptr<detail::io::Parser> parser_;
  std::string name_;
};

/// Throws `Error` unless the text holds exactly one board.
inline Board<> parse_board(std::string_view text, ReadOptions options = {}) {
  return BoardReader(TextSource(text), std::move(options)).only();
}

/// `N` or `WxH`, columns by rows. Throws `Error` for anything else, or a size beyond the limits.
inline Shape parse_shape(std::string_view text) {
  const auto shape = detail::io::shape_of(text);
  if (!shape) throw Error(detail::io::in_quotes(text) + " is not a size such as 4 or 5x3");
  try {
    return detail::io::within_limits(*shape, {});
  } catch (const detail::io::Fault& fault) {
    throw Error(fault.cause);
  }
}

/// The goal called `blank-last`, `blank-first` or `spiral`; nothing for any other text.
inline std::optional<Goal> named_goal(std::string_view name) {
  using detail::io::is_word;
  if (is_word(name, {"blank-last", "blank_last"})) return Goal::blank_last();
  if (is_word(name, {"blank-first", "blank_first"})) return Goal::blank_first();
  if (is_word(name, {"spiral", "snail"})) return Goal::spiral();
  return std::nullopt;
}

/// `blank-last`, `blank-first`, `spiral` or a board. Throws `Error` for anything else.
inline Goal parse_goal(std::string_view text, ReadOptions options = {}) {
  if (auto goal = named_goal(text)) return std::move(*goal);
  if (text.find_first_of("0123456789") == text.npos) {
    throw Error(detail::io::in_quotes(text) + " is not blank-last, blank-first, spiral or a board");
  }
  return parse_board(text, std::move(options));
}

}  // namespace wend::tiles
