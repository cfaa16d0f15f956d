// The second step of reading: lines become records of cells, which can be looked at ahead.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>

#include "wend/tiles/io/decode.hpp"
#include "wend/tiles/io/record.hpp"
#include "wend/tiles/io/words.hpp"

namespace wend::detail::io {

class Records {
 public:
  using Kind = Record::Kind;

  explicit Records(tiles::TextSource source) : lines_(std::move(source)) {}

  /// The record so many ahead. Past the end of the text, `end` repeats.
  Record& peek(std::size_t ahead = 0) {
    while (queue_.size() <= ahead) read_on();
    return queue_[ahead];
  }

  Record take() {
    Record record = std::move(peek());
    queue_.pop_front();
    return record;
  }

  /// Whether `peek` would have to wait for more text.
  bool is_idle(std::size_t ahead = 0) {
    while (queue_.size() <= ahead) {
      if (!ended_ && !is_in_line_ && lines_.is_idle()) return true;
      read_on();
    }
    return false;
  }

 private:
  /// Bounds the memory for one line, which may hold a list of a million boards.
  static constexpr std::size_t piece_bytes = 1 << 12;
  static constexpr std::size_t longest_title = 200;

  void read_on() {
    if (ended_) return queue_.push_back({.kind = Kind::end});
    try {
      if (!cells_left_.empty()) return split_cells();
      if (!line_left_.empty()) return split_part();
      if (is_in_line_) return end_line();
      start_line();
    } catch (Fault& fault) {
      queue_.push_back({.kind = Kind::failure, .fault = std::move(fault)});
      ended_ = true;
    }
  }

  void start_line() {
    std::optional<std::string_view> text = lines_.next();
    if (!text) {
      ended_ = true;
      return abandon_list();
    }
    if (lines_.line_number() > last_line_with_cells_ + most_lines_of_text) {
      throw Fault{here(), "no board in " + std::to_string(most_lines_of_text) + " lines"};
    }
    if (text->find('\x1b') != text->npos) text = uncoloured_ = without_colour(*text);
    std::string_view line = without_comment(*text);
    if (line.size() < text->size() && trimmed(line, " \t\"").empty()) return;
    line = line.substr(0, line.find("dtype="));  // NumPy's remark on an array.
    place_of_ = {lines_.line_number(), line.data()};
    if (!in_list_) builder_ = {};
    builder_.start_row(1);
    if (is_rule(line)) return add_gap({});
    // A size may follow the tiles in a JSON object, and must be known before them.
    for_each_part(line, [&](std::string_view part) {
      if (std::none_of(part.begin(), part.end(), is_letter)) return;
      if (const auto size = Labelled(part).size()) {
        queue_.push_back({.kind = Kind::hint, .place = here(), .shape = size});
      }
    });
    line_left_ = line;
    is_in_line_ = true;
    line_has_marks_ = false;
  }

  void end_line() {
    is_in_line_ = false;
    if (in_list_) return builder_.add(Separator::line_end);
    if (!builder_.empty()) return add_cells();
    if (!line_has_marks_) add_gap({});
  }

  void split_part() {
    const std::string_view part = line_left_.substr(0, next_key(line_left_, 1));
    line_left_.remove_prefix(part.size());
    if (split_size(trimmed(part, " \t,;\"'"))) return;
    const Labelled text(part);
    const std::string_view name = trimmed(text.label, " \t\"':=");
    const bool is_game_id = name.find('x') != name.npos && shape_of(name);
    if (!text.label.empty()) {
      abandon_list();
      if (!builder_.empty()) add_cells();
    }
    if (!is_game_id && (text.is_title() || text.size())) {
      abandon_list();
      line_has_marks_ = true;
      return add_gap(part);
    }
    if (is_game_id) {
      builder_.record().shape = shape_of(name);
      builder_.record().is_whole = true;
    } else if (!text.label.empty()) {
      title_ = name.substr(0, longest_title);
    }
    cells_left_ = text.rest;
    const std::string_view bare = trimmed(text.rest);
    if (bare.starts_with("- [")) cells_left_ = bare.substr(1);  // An item of a YAML list.
    boxed_cells_ = has_boxed_cells(bare);
  }

  /// `3x2`, or `3 x 3`, which no row can be.
  bool split_size(std::string_view text) {
    if (text.size() > longest_word || text.find_first_of("xX") == text.npos) return false;
    const auto size = shape_of(text);
    const bool is_spaced = text.find_first_of(" \t") != text.npos;
    if (!size || in_list_ || (is_spaced && size->width != size->height) || size->width == 0 ||
        is_surely_packed(packed_values(text))) {
      return false;
    }
    RecordBuilder as_row;
    as_row.add(text, place_of_(text.data()));
    queue_.push_back({.kind = Kind::size,
                      .place = place_of_(text.data()),
                      .packed = as_row.finish().packed,
                      .shape = size});
    line_has_marks_ = true;
    return true;
  }

  /// As in `[7][ ][5]`.
  static bool has_boxed_cells(std::string_view text) {
    std::size_t boxes = 0;
    for (; text.starts_with('['); ++boxes) {
      const std::size_t close = text.find(']');
      if (close == text.npos) return false;
      const std::string_view inside = trimmed(text.substr(1, close - 1));
      if (std::any_of(inside.begin(), inside.end(), ends_word)) return false;
      text = trimmed(text.substr(close + 1));
    }
    return boxes > 1 && text.empty();
  }

  void split_cells() {
    const std::string_view text = cells_left_;
    std::size_t at = 0;
    while (at < text.size() && (at < piece_bytes || queue_.empty())) {
      if (!ends_word(text[at])) {
        const std::string_view word = next_word(text, at);
        builder_.add(word, place_of_(word.data()));
        last_bracket_ = 0;
      } else if (is_spelt_line_end(text, at)) {
        at += 2;
        end_row(text.data() + at);
      } else {
        split_mark(&text[at++]);
      }
    }
    cells_left_.remove_prefix(at);
  }

  void split_mark(const char* mark) {
    switch (*mark) {
      case '\t': return builder_.add(Separator::tab);
      case ',': return builder_.add(Separator::comma);
      case ';': return builder_.add(Separator::semicolon);
      case '&':
      case '|': return builder_.add(Separator::bar);
      case '/': return end_row(mark + 1);
      case '[': return boxed_cells_ ? builder_.add(Separator::bar) : open(mark);
      case '(':
      case '{': return open(mark);
      case ']':
      case ')':
      case '}': return boxed_cells_ ? void() : close();
      default: return;
    }
  }

  void end_row(const char* next) {
    builder_.add(Separator::slash);
    builder_.start_row(place_of_(next).column);
  }

  void open(const char* bracket) {
    if (is_in(last_bracket_, "([{")) {
      queue_.push_back({.kind = Kind::opens, .is_nested = last_bracket_ == *bracket});
    }
    abandon_list();
    if (!builder_.empty()) add_cells();
    builder_ = {};
    list_place_ = place_of_(bracket);
    last_bracket_ = *bracket;
    in_list_ = line_has_marks_ = true;
  }

  void close() {
    if (in_list_ && !builder_.empty()) add_cells();
    if (last_bracket_ == ')') queue_.push_back({.kind = Kind::closes});
    last_bracket_ = ')';
    in_list_ = false;
    line_has_marks_ = true;
  }

  void abandon_list() {
    if (in_list_ && !builder_.empty()) {
      builder_.record().fault = Fault{list_place_, "this bracket is never closed"};
      add_cells();
    }
    in_list_ = false;
    last_bracket_ = 0;
  }

  void add_cells() {
    Record& record = queue_.emplace_back(builder_.finish());
    record.is_list = in_list_;
    record.title = std::exchange(title_, {});
    last_line_with_cells_ = lines_.line_number();
    line_has_marks_ = true;
  }

  /// Gaps in a row count as one, so that looking past them takes no memory.
  void add_gap(std::string_view title) {
    if (!title.empty()) title_ = trimmed(title).substr(0, longest_title);
    if (queue_.empty() || queue_.back().kind != Kind::gap) queue_.push_back({.kind = Kind::gap});
  }

  [[nodiscard]] Place here() const { return {lines_.line_number(), 1}; }

  LineDecoder lines_;
  std::deque<Record> queue_;
  RecordBuilder builder_;
  std::string title_;
  std::uint64_t last_line_with_cells_ = 0;
  bool ended_ = false;

  // The line in hand.
  std::string uncoloured_;
  std::string_view line_left_;
  std::string_view cells_left_;
  PlaceCounter place_of_;
  bool is_in_line_ = false;
  bool line_has_marks_ = false;
  bool boxed_cells_ = false;

  // An innermost list may run over many lines.
  bool in_list_ = false;
  char last_bracket_ = 0;  ///< If no word came after it. Every closing one counts as `)`.
  Place list_place_;
};

}  // namespace wend::detail::io
