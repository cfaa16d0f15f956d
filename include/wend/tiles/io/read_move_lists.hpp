// Reads a text that has a list of moves on each line, such as the answers of a class.
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wend/system/error.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/io/lines.hpp"
#include "wend/tiles/io/read_moves.hpp"

namespace wend::tiles {

struct MoveList {
  std::uint64_t line = 0;  ///< From 1.
  std::string title{};     ///< What stands before the colon, on a line that has exactly one.
  std::vector<Move> moves{};
  std::string error{};  ///< Why the line is no list of moves; empty if it is one.
};

/// Skips the lines that are empty or begin with `#`.
class MoveListReader {
 public:
  /// Every list begins at `start`. `name` begins the messages of `next`.
  MoveListReader(TextSource source, Board<> start, MovesOf of = MovesOf::tile,
                 std::string name = {})
      : lines_(std::move(source)), start_(std::move(start)), of_(of), name_(std::move(name)) {}

  /// Nothing at the end. Throws `Error` if the text cannot be read any further.
  std::optional<MoveList> next() {
    try {
      while (const auto piece = lines_.next()) {
        std::string line(*piece);
        while (!lines_.ends_line()) line += *lines_.next();
        const std::string_view text = detail::io::trimmed(line);
        if (!text.empty() && !text.starts_with('#')) return read_line(line);
      }
      return std::nullopt;
    } catch (const detail::io::SyntaxError& error) {
      throw Error(error.message(name_));
    }
  }

 private:
  [[nodiscard]] MoveList read_line(std::string_view line) const {
    MoveList list{lines_.place().line};
    std::string text(line);
    if (std::ranges::count(line, ':') == 1 && !detail::io::trimmed(line).starts_with('{')) {
      const std::size_t colon = line.find(':');
      list.title = detail::io::trimmed(line.substr(0, colon));
      text.replace(0, colon + 1, colon + 1, ' ');  // So that a message names the right column.
    }
    try {
      list.moves = parse_moves(text, start_, of_);
    } catch (const Error& error) {
      constexpr std::string_view own_line = "line 1, ";
      list.error = error.what();
      if (list.error.starts_with(own_line)) list.error.erase(0, own_line.size());
    }
    return list;
  }

  detail::io::LineReader lines_;
  Board<> start_;
  MovesOf of_;
  std::string name_;
};

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
