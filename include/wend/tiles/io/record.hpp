// What the lines of a text are split into.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wend/tiles/io/cell.hpp"
#include "wend/tiles/io/characters.hpp"

namespace wend::detail::io {

struct Record {
  enum class Kind : std::uint8_t {
    cells,    ///< A line or an innermost list: a row, a whole board or a size.
    size,     ///< `WxH` on a line of its own.
    hint,     ///< A labelled size, which shapes the flat lists after it.
    gap,      ///< An empty line, a ruled line or a title.
    opens,    ///< The start of a list of lists.
    closes,   ///< Its end.
    failure,  ///< The text cannot be read further.
    end,
  };

  Kind kind = Kind::cells;
  Place place{};
  std::vector<Cell> cells{};
  std::vector<Cell> packed{};  ///< The cells if each character is one, where the context must tell.
  std::optional<tiles::Shape> shape{};
  std::optional<Fault> fault{};
  std::string title{};
  bool is_list = false;
  bool is_nested = false;  ///< For `opens`: both brackets are of one kind.
  bool ends_in_slash = false;
  bool is_whole = false;  ///< It gives its own shape, so it is no row of a larger board.

  [[nodiscard]] bool has_cells() const { return kind == Kind::cells; }
};

/// Collects the words and separators of one record.
class RecordBuilder {
 public:
  [[nodiscard]] bool empty() const { return record_.cells.empty(); }
  [[nodiscard]] Record& record() { return record_; }

  void start_row(std::uint32_t column) { row_column_ = column; }

  void add(Separator separator) {
    if (separator > gap_.strongest) {
      gap_ = {separator, gap_.ahead + gap_.repeats + gap_.behind, 0, 0};
    }
    ++(separator == gap_.strongest ? gap_.repeats : gap_.behind);
  }

  void add(std::string_view word, Place place) {
    if (record_.cells.size() > static_cast<std::size_t>(tiles::max_cells)) {
      throw Fault{place, "a board has at most " + std::to_string(tiles::max_cells) + " cells"};
    }
    Cell cell{place, value_of(word), place.column - row_column_, narrow(word.size()),
              gap_.strongest};
    if (empty()) {
      record_.place = place;
      record_.cells.reserve(16);
      cell.empty_before = narrow(gap_.ahead + gap_.repeats + gap_.behind);
      word_length_ = word.size();
    } else if (gap_.strongest >= Separator::line_end || gap_.ahead + gap_.behind > 0) {
      record_.cells.back().empty_after = narrow(gap_.ahead);
      cell.empty_before = narrow(gap_.behind);
    } else if (gap_.repeats > 1) {
      cell.empty_before = narrow(gap_.repeats - 1);
    }
    record_.is_whole = record_.is_whole || (!empty() && gap_.strongest == Separator::slash);
    if (cell.value == Cell::unreadable && !record_.fault) record_.fault = no_tile(word, place);
    if (word.size() != word_length_ || joined_.size() + word.size() > 18) word_length_ = 0;
    if (word_length_ > 1) joined_ += word;
    record_.cells.push_back(cell);
    gap_ = {};
  }

  Record finish() {
    if (!empty()) {
      record_.ends_in_slash = gap_.strongest == Separator::slash;
      const bool is_delimiter = gap_.strongest < Separator::line_end;
      record_.cells.back().empty_after =
          narrow(gap_.ahead + (is_delimiter ? gap_.repeats + gap_.behind : 0));
      if (word_length_ > 1) unpack();
    }
    gap_ = {};
    joined_.clear();
    return std::exchange(record_, {});
  }

 private:
  /// The separators since the last word, counted around those of the strongest kind.
  struct Gap {
    Separator strongest = Separator::space;
    std::size_t ahead = 0;
    std::size_t repeats = 0;
    std::size_t behind = 0;
  };

  static std::uint8_t narrow(std::size_t count) {
    return static_cast<std::uint8_t>(std::min<std::size_t>(count, 255));
  }

  static Fault no_tile(std::string_view word, Place place) {
    if (word.size() > longest_word) {
      return {place, in_quotes(word) + " is too long for a tile: a word has at most " +
                         std::to_string(longest_word) + " characters"};
    }
    return {place, in_quotes(word) +
                       " is not a tile; a tile is a whole number, the blank is 0, -1 or a mark "
                       "such as _, and # starts a remark"};
  }

  /// Reads words of one length as rows with a character for each cell.
  void unpack() {
    const std::vector<Cell>& words = record_.cells;
    const bool is_one_board = words.size() == 1 || record_.is_whole;
    if (!is_one_board && words.size() != word_length_) return;
    const std::vector<int> values = packed_values(joined_);
    for (std::size_t i = 0; i < values.size(); ++i) {
      Cell cell{words[std::min(i / word_length_, words.size() - 1)].place, values[i]};
      cell.place.column += static_cast<std::uint32_t>(i % word_length_);
      if (i > 0 && i % word_length_ == 0) cell.before = Separator::slash;
      record_.packed.push_back(cell);
    }
    const bool is_sure = is_one_board && is_surely_packed(values);
    if (!is_sure && (values.empty() || !record_.fault)) return;
    record_.cells = record_.packed;
    record_.fault.reset();
    record_.is_whole = record_.is_whole || is_sure;
  }

  Record record_;
  Gap gap_;
  std::uint32_t row_column_ = 1;
  std::string joined_;
  std::size_t word_length_ = 0;  ///< 0 once the words differ in length or are too many to unpack.
};

}  // namespace wend::detail::io
