// Runs the first three stages: follows a text's brackets, keys and comments, and queues its items.
#pragma once

#include "wend/tiles/io/decode.hpp"
#include "wend/tiles/io/item.hpp"
#include "wend/tiles/io/segments.hpp"

namespace wend::detail::io {

class Scanner {
 public:
  using Kind = Item::Kind;

  explicit Scanner(tiles::TextSource source) : lines_(std::move(source)) {}

  /// The item so many ahead. Past the end of the text, `end` repeats.
  Item& peek(std::size_t ahead = 0) {
    while (items_.size() <= ahead) scan();
    return items_[ahead];
  }

  void drop(std::size_t items) {
    for (; items > 0; --items) items_.pop_front();
  }

  /// Whether `peek` would have to wait for more text.
  bool is_idle(std::size_t ahead) {
    for (; items_.size() <= ahead; scan()) {
      if (!ended_ && !has_piece_ && lines_.is_idle()) return true;
    }
    return false;
  }

  /// The lines from this one on that have a run of numbers among other signs. Forgets earlier ones.
  const std::deque<NumberRun>& runs_from(std::uint32_t line) {
    while (!runs_.empty() && runs_.front().line < line) runs_.pop_front();
    return runs_;
  }

 private:
  /// An open bracket, or the `-` of an item of a YAML list.
  struct Frame {
    char bracket = 0;
    Place place{};
    bool is_first_inner = false;
    Kind closer = Kind::row;  ///< `list_end` once it holds a list, `object_end` once a key.
    bool is_size = false;     ///< It is the value of a key such as `size`.
  };

  [[nodiscard]] bool in_list() const {
    return !frames_.empty() && frames_.back().closer == Kind::row;
  }
  void add(Kind kind) { items_.push_back({.kind = kind, .place = lines_.place()}); }

  void scan() {
    try {
      if (ended_) return add(Kind::end);
      if (!has_piece_) start_piece();
      for (int phrases = 0; has_piece_ && phrases < 64; ++phrases) scan_phrase();
    } catch (SyntaxError& error) {
      items_.push_back({.kind = Kind::failure, .place = error.place, .text = error.cause});
      ended_ = true;
    }
  }

  void start_piece() {
    const std::optional<std::string_view> piece = lines_.next();
    if (!piece) return end_text();
    const Place place = lines_.place();
    if (place.line - last_row_line_ > most_lines_of_text) {
      throw SyntaxError{place, "no board in " + counted(most_lines_of_text, "line")};
    }
    piece_ = *piece;
    place_of_ = {place, piece->data()};
    at_line_start_ = place.column == 1;
    in_comment_ = in_comment_ && !at_line_start_;
    rest_ = piece->substr(
        0, in_comment_ || (at_line_start_ && is_ruled_line(*piece)) ? 0 : piece->size());
    if (frames_.empty()) rest_ = without_length(rest_);
    if (at_line_start_ && trimmed(rest_, " \t,;\"").empty() && !in_list()) {
      // Empty lines in a row count as one, so that looking past them takes no memory.
      if (std::exchange(last_empty_line_, place.line) + 1 != place.line) add(Kind::text);
    }
    if (const std::size_t size = at_line_start_ && frames_.empty() ? numbering_size(rest_) : 0) {
      key_ = text_item(rest_.substr(0, size), place, false);
      if (size == 3 && rest_[2] == '.' && is_digit(rest_[0]) &&
          trimmed(rest_).size() == 3)  // As in `123`, `456` and `78.`.
        key_->second = Row(packed_cells(key_->text, place), true);
      rest_.remove_prefix(size);
    }
    has_piece_ = true;
  }

  void end_text() {
    ended_ = true;
    if (!phrase_.cells.empty()) abandon_list();
    while (!frames_.empty() && (frames_.back().bracket == '-' || in_list())) close();
    if (frames_.empty() || abandoned_) return;
    throw SyntaxError{frames_.back().place, "this bracket is never closed"};
  }

  void scan_phrase() {
    const Quoted value = key_ ? quoted_string(rest_) : Quoted();
    if (key_ && key_->label.key == Label::Key::name && take_name(value)) return;
    // A string of words is one phrase, whatever brackets and colons it holds.
    const std::string_view line = rest_;
    const bool may_remark = follows_board_ && frames_.empty() && trimmed(line).starts_with('(');
    const std::size_t end =
        phrase_end(line, has_real_word(value.content) ? value.size : 0, in_list(), may_remark);
    const std::string_view text = line.substr(0, end);
    if (take_arrow(text)) return;
    const char mark = end < line.size() ? line[end] : '\n';
    rest_.remove_prefix(std::min(end + 1, line.size()));
    if (mark == ':' || mark == '=') {
      take_key(text);
    } else if (mark == '#' || mark == '/') {
      take_comment(line, end);
    } else if (is_in(mark, "([{")) {
      open(text, mark);
    } else {
      take(text);
      if (mark == '\n') end_piece();
      if (mark != '\n' && !frames_.empty() && frames_.back().bracket != '-') end_list();
    }
    at_line_start_ = false;
  }

  /// An arrow after a board on its line labels the next as its goal.
  bool take_arrow(std::string_view text) {
    const std::size_t tip = text.find('>');
    if (tip == text.npos || tip == 0 || !is_in(text[tip - 1], "-=") || in_list()) return false;
    const std::string_view before = trimmed(text.substr(0, tip), " \t-=");
    if (before.empty() ? !follows_board_
                       : std::count_if(before.begin(), before.end(), is_digit) < 8)
      return false;
    take(text.substr(0, text.find_last_not_of("-=", tip - 1) + 1));
    end_phrase(false);
    key_ = text_item("to", lines_.place(), true);
    rest_.remove_prefix(tip + 1);
    at_line_start_ = false;
    return true;
  }

  /// A board in one word ends a phrase, and the numbers before it are its index.
  void take(std::string_view text) {
    for (text = phrase_.add(text, place_of_); !text.empty(); text = phrase_.add(text, place_of_)) {
      const bool is_board = phrase_.is_one_word_board;
      if (!is_board && count<&Cell::is_odd>(phrase_.cells) > 0 && !key_) {
        key_ = text_item(phrase_.text, phrase_.cells[0].place, true);
        phrase_.clear();
      }
      end_phrase(is_board && in_list());
    }
  }

  void end_phrase(bool is_list) {
    if (phrase_.cells.empty()) return phrase_.clear();
    phrase_.finish();
    if (phrase_.cells.size() == 1 && frames_.size() == 1 && !phrase_.cells[0].is_number())
      is_list = false;  // `(easy)` is no 1x1 board.
    if (phrase_.cells.size() == 1 && !frames_.empty() && key_ && is_digits(key_->text) &&
        phrase_.cells[0].is_number() && phrase_.cells[0].length < 4) {
      throw SyntaxError{key_->place,
                        "this has two readings, the tile in each cell and the cell of each tile; "
                        "write the tiles as a list, row by row"};
    }
    if (follows_board_ && !key_ && is_remark(is_list)) {
      label_line(phrase_.text);
    } else {
      Classifier(phrase_, std::exchange(key_, {}), is_list).append_to(items_);
      Item& item = items_.back();
      item.is_first_inner = is_list && frames_.back().is_first_inner;
      follows_board_ = item.row.cells.size() >= 9;
      if (item.kind == Kind::row) last_row_line_ = lines_.place().line;
    }
    phrase_.clear();
  }

  /// Whether a phrase after a board on its line is only its length, other figures or a word.
  [[nodiscard]] bool is_remark(bool is_list) const {
    const std::size_t numbers = count<&Cell::is_number>(phrase_.cells);
    if (numbers > (is_list ? 0 : 3) || phrase_.cells.size() > 4 ||
        count<&Cell::starts_row>(phrase_.cells) > 0)
      return false;
    return !is_surely_packed(packed_row(phrase_, 0).cells, 7);
  }

  /// A remark that is only `goal` or `start` labels the board on its line, or else the one below.
  /// One that says more about a goal is kept for a note.
  void label_line(std::string_view remark) {
    if (remark.size() > 80 || is_in('=', remark) || !has(remark, is_letter)) return;
    Item label = text_item(trimmed(remark, "/:<() \t"), lines_.place(), false);
    if (label.label.role == Role::goal && !label.label.is_generic && !follows_board_) {
      add(Kind::comment);
      items_.back().label.names_goal = true;
    }
    if (!label.label.is_generic ||
        (label.label.role != Role::goal && label.label.role != Role::start))
      return;
    bool is_placed = false;
    for (auto item = items_.rbegin(); item != items_.rend() && item->place.line == label.place.line;
         ++item) {
      if (item->kind == Kind::row) item->label = label.label;
      is_placed = is_placed || item->kind != Kind::text;
    }
    if (!is_placed) items_.push_back(std::move(label));
  }

  /// A key with nothing after it on its line is the title of what follows.
  void end_key() {
    if (key_) items_.push_back(*std::exchange(key_, {}));
  }

  void end_piece() {
    has_piece_ = false;
    if (!lines_.ends_line()) return;
    if (in_list() && !(follows_board_ && phrase_.cells.size() < 4))
      return phrase_.add(Separator::line_end);
    end_phrase(false);
    end_key();
    const auto is_sign = [](char c) { return !is_digit(c) && c != ' ' && c != ','; };
    if (!follows_board_ && frames_.empty() && piece_.size() < 1000 && has(piece_, is_sign)) {
      const NumberRun run = number_run(piece_, lines_.place().line);
      if (run.size > 1 && run.first > 5) runs_.push_back(run);
    }
    follows_board_ = false;
  }

  void open(std::string_view text, char bracket) {
    take(text);
    const bool is_first = in_list() && phrase_.cells.empty() && frames_.back().bracket == bracket;
    if (in_list() && count<&Cell::is_number>(phrase_.cells) > 2) abandon_list();
    if (count<&Cell::is_number>(phrase_.cells) > 0) end_phrase(false);
    // A name before the bracket is a label, unless a key gave one, as in `goal = np.array(`.
    if (!key_ && has(phrase_.text, is_letter)) key_ = text_item(phrase_.text, lines_.place(), true);
    phrase_.clear();
    if (in_list()) frames_.back().closer = Kind::list_end;
    if (is_first) end_key();
    follows_board_ = false;
    frames_.push_back({bracket, place_of_(text.data() + text.size()), is_first});
    frames_.back().is_size = key_ && key_->label.key == Label::Key::size;
    if (frames_.size() > 100) throw SyntaxError{frames_.back().place, "at most 100 brackets nest"};
  }

  void end_list() {
    end_phrase(in_list() && !follows_board_);
    end_key();
    close();
  }

  void close() {
    const Frame frame = frames_.back();
    frames_.pop_back();
    if (frame.closer != Kind::row && !frame.is_size) add(frame.closer);
    follows_board_ = follows_board_ || (frames_.empty() && frame.closer == Kind::list_end);
  }

  void abandon_list() {
    end_phrase(true);
    abandoned_ = items_.back().is_unclosed = true;
    items_.back().place = frames_.back().place;
    frames_.pop_back();
  }

  void take_key(std::string_view text) {
    // As in `123468705: easy`, what stands before the colon may be the board, and no key.
    const auto digits = [](std::string_view of) {
      return std::count_if(of.begin(), of.end(), is_digit);
    };
    const std::string_view value = rest_.substr(0, std::min<std::size_t>(rest_.find('"'), 200));
    if (frames_.empty() && digits(text) > 7 && !has(text, is_letter) && digits(value) < 6 &&
        (!trimmed(rest_).empty() || is_packed_board(trimmed(text))) && !is_in('-', text)) {
      take(text);
      end_phrase(false);
      if (follows_board_) return;
      text.remove_prefix(text.size());
    }
    const bool is_bare =
        !key_ && phrase_.cells.empty() && frames_.empty() && !is_in('"', trimmed(text, "\" "));
    const bool is_label = is_bare && std::count_if(text.begin(), text.end(), is_digit) < 6;
    const std::size_t from = is_label ? 0 : key_start(text);
    const Place place = PlaceCounter(place_of_)(trimmed(text).data());
    const bool starts_yaml_item = at_line_start_ && trimmed(text).starts_with("- ");
    take(text.substr(0, from));
    if (in_list() && count<&Cell::is_number>(phrase_.cells) > 2 && frames_.back().bracket == '[')
      abandon_list();
    end_phrase(false);
    end_key();
    const bool in_yaml_item = !frames_.empty() && frames_.back().bracket == '-';
    if (in_yaml_item && at_line_start_ && place.column <= frames_.back().place.column) close();
    if (starts_yaml_item && frames_.empty()) frames_.push_back({'-', place});
    if (in_list()) {
      if (!frames_.back().is_size) add(Kind::object_start);
      frames_.back().closer = Kind::object_end;
    }
    key_ = text_item(text.substr(from), place, true);
    if (has(key_->text, is_letter) && shape_of(key_->text)) {  // As in `3x2:4,1,2,5,0,3`.
      add(Kind::size);
      items_.back().size = {place, *shape_of(std::exchange(key_, {})->text), 0, true};
    }
  }

  /// The value of a key such as `title`. Outside an object, it may be a labelled board instead.
  bool take_name(const Quoted& value) {
    const std::size_t size =
        value.size > 0 ? value.size
                       : std::min(rest_.find_first_of(frames_.empty() ? "#" : ",}"), rest_.size());
    const std::string_view name = value.size > 0 ? value.content : trimmed(rest_.substr(0, size));
    const bool may_be_board = value.size == 0 || frames_.empty();
    if (name.empty() || (may_be_board && std::count_if(name.begin(), name.end(), is_digit) > 8))
      return false;
    key_->text = name.substr(0, longest_title);
    key_->label.is_generic = false;
    end_key();
    rest_.remove_prefix(size);
    return true;
  }

  void take_comment(std::string_view line, std::size_t at) {
    const std::size_t next = line.find('#', line.find_first_not_of('#', at + 1));
    const std::string_view to_next =
        line.substr(0, std::min({next, line.find(" (", at), line.find(" //", at)}));
    const bool may_be_cell =
        line[at] == '#' && phrase_.cells.empty() && !in_list() && !has(to_next, is_letter);
    Row second = may_be_cell ? with_hash_as_blank(to_next) : Row();
    take(line.substr(0, at));
    const bool has_cells = !phrase_.cells.empty() && (!follows_board_ || key_);
    if (!in_list()) end_phrase(false);
    if (!second.cells.empty()) {
      if (!has_cells) end_key();
      if (!has_cells) add(Kind::comment);
      items_.back().second = std::move(second);
    }
    if (!in_list()) label_line(line.substr(at));
    in_comment_ = true;
    end_piece();
  }

  [[nodiscard]] Row with_hash_as_blank(std::string_view text) const {
    Phrase whole;
    PlaceCounter place_of = place_of_;
    if (!trimmed(whole.add(text, place_of), " \t,;").empty() || !has(text, is_digit)) return {};
    whole.finish();
    const auto is_word = [](const Cell& cell) { return cell.value == Cell::word; };
    const bool stands_alone = std::any_of(whole.cells.begin(), whole.cells.end(), is_word);
    return stands_alone ? Row(whole.cells) : packed_row(whole, 0);
  }

  LineDecoder lines_;
  std::deque<Item> items_;
  std::vector<Frame> frames_;
  std::deque<NumberRun> runs_;
  Phrase phrase_;
  std::optional<Item> key_;  ///< The label that waits for its value.
  std::uint32_t last_row_line_ = 0;
  std::uint32_t last_empty_line_ = 0;
  bool abandoned_ = false;  ///< A list was reported as never closed.
  bool ended_ = false;

  // The piece of a line that is in hand.
  std::string_view piece_;
  std::string_view rest_;
  PlaceCounter place_of_;
  bool has_piece_ = false;
  bool at_line_start_ = true;
  bool in_comment_ = false;
  bool follows_board_ = false;
};

}  // namespace wend::detail::io
