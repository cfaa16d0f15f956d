// Reads a map in Moving AI's format, or a plain drawing of `.` and `#`.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <istream>
#include <string>
#include <string_view>
#include <vector>

#include "wend/grid/map.hpp"

namespace wend::detail {

class MapReader {
 public:
  explicit MapReader(std::istream& in) {
    if (!in) reject("the map cannot be read");
    for (std::array<char, 4096> part{}; in.read(part.data(), part.size()).gcount() > 0;) {
      text_.append(part.data(), static_cast<std::size_t>(in.gcount()));
      if (text_.size() > (longest + 64) * longest) refuse_size();
    }
    if (in.bad()) reject("the map cannot be read");
    if (text_.find('\0') != text_.npos)
      reject("the map has zero bytes, as UTF-16 has: save it as UTF-8");
    if (text_.starts_with("\xEF\xBB\xBF")) next_ = 3;
    text_.resize(text_.find_last_not_of(" \t\r\n") + 1);
  }

  grid::Map read(grid::Moves moves) {
    do {
      if (!next_line()) reject("the map is empty");
    } while (line_.empty());
    if (key() == "type" || key() == "height" || key() == "width") read_header();

    std::vector<std::string_view> rows;
    if (width_ == 0) width_ = line_.size();
    do {
      check_row();
      rows.push_back(line_);
      if (std::max(width_, rows.size()) > longest) refuse_size();
    } while (next_line());
    if (height_ != 0 && rows.size() != height_) {
      refuse(std::string(rows.size() < height_ ? "it is cut short" : "it is too long") +
             ": the height is " + std::to_string(height_) + ", but there are " +
             std::to_string(rows.size()) + " rows");
    }

    grid::Map map(static_cast<int>(width_), static_cast<int>(rows.size()), moves);
    for (int y = 0; const std::string_view row : rows) {
      for (int x = 0; const char mark : row) map.set_surface({x++, y}, surface_of(mark));
      ++y;
    }
    return map;
  }

 private:
  static constexpr std::size_t longest = grid::Map::longest_side;
  static constexpr std::string_view marks = ".GSW#@OT";
  static constexpr std::string_view blanks = " \t";

  static grid::Surface surface_of(char mark) {
    if (mark == '.' || mark == 'G' || mark == 'S') return grid::Surface::ground;
    return mark == 'W' ? grid::Surface::water : grid::Surface::wall;
  }

  [[noreturn]] static void refuse_size() {
    fail(Error("a map's width and height must be at most " + std::to_string(longest)));
  }
  [[noreturn]] void refuse(const std::string& reason) const {
    fail(Error("line " + std::to_string(number_) + " of the map: " + reason));
  }

  /// False at the end. Leaves out the blanks that end a line.
  bool next_line() {
    if (next_ >= text_.size()) return false;
    const std::string_view rest = std::string_view(text_).substr(next_);
    line_ = rest.substr(0, rest.find_first_of("\r\n"));
    // A line feed may follow one return, or two in a file that was converted twice.
    const std::string_view end = rest.substr(line_.size());
    next_ += line_.size() + (end.starts_with("\r\r\n") ? 3 : end.starts_with("\r\n") ? 2 : 1);
    line_ = line_.substr(0, line_.find_last_not_of(blanks) + 1);
    ++number_;
    return true;
  }
  [[nodiscard]] std::string_view key() const {
    return line_.substr(0, line_.find_first_of(blanks));
  }
  [[nodiscard]] std::string_view value() const {
    return line_.substr(std::min(line_.find_first_not_of(blanks, key().size()), line_.size()));
  }

  /// Goes on to the first row.
  void read_header() {
    for (bool ends = false; !ends;) {
      ends = line_ == "map";
      if (key() == "width" || key() == "height") {
        (key() == "width" ? width_ : height_) = side();
      } else if (!ends && (key() != "type" || value() != "octile")) {
        refuse("expected `type octile`, `height`, `width` or `map`");
      }
      if (!next_line()) refuse("it is cut short before its rows");
    }
    if (width_ == 0 || height_ == 0) refuse("the header needs a height and a width");
  }

  [[nodiscard]] std::size_t side() const {
    std::size_t cells = 0;
    const char* const end = line_.data() + line_.size();
    const char* const parsed = std::from_chars(end - value().size(), end, cells).ptr;
    if (parsed != end || cells < 1 || cells > longest) {
      refuse("the " + std::string(key()) + " must be a whole number from 1 to " +
             std::to_string(longest));
    }
    return cells;
  }

  void check_row() const {
    if (const std::size_t x = line_.find_first_not_of(marks); x != std::string_view::npos) {
      const bool is_shown = line_[x] >= ' ' && line_[x] <= '~';
      refuse("column " + std::to_string(x + 1) + " has " +
             (is_shown ? std::string{'\'', line_[x], '\''} : "a character") +
             ", which is none of " + std::string(marks));
    }
    if (line_.size() != width_) {
      refuse("the row has " + std::to_string(line_.size()) + " cells, but the width is " +
             std::to_string(width_));
    }
  }

  std::string text_;
  std::size_t next_ = 0;  // Where the next line begins.
  std::string_view line_;
  std::size_t number_ = 0;  // Of the line.
  std::size_t width_ = 0;
  std::size_t height_ = 0;  // Stays 0 for a drawing.
};

}  // namespace wend::detail

namespace wend::grid {

/// `.`, `G` and `S` are ground, `W` is water, and `#`, `@`, `O` and `T` are walls. Moving AI's
/// header may come first. Throws `Error` for anything else.
inline Map read_map(std::istream& in, Moves moves = Moves::eight) {
  return detail::MapReader(in).read(moves);
}

}  // namespace wend::grid
