// Stage 2, phrases: cuts lines at their brackets, keys and comments, and queues the items that
// stage 3 makes of the phrases between them.
#pragma once

#include "wend/tiles/io/classify.hpp"
#include "wend/tiles/io/lines.hpp"

namespace wend::detail::io {

inline constexpr const char* never_closed = "this bracket is never closed";

class Scanner {
 public:
  Scanner(tiles::TextSource source, std::size_t most_cells)
      : lines_(std::move(source)), most_cells_(most_cells) {}

  /// The item so many ahead. Past the end of the text, `end` repeats.
  Item& peek(std::size_t ahead = 0) {
    while (ahead >= items_.size()) scan();
    return items_[ahead];
  }

  /// Whether `peek` would have to wait for more text.
  bool is_idle(std::size_t ahead) {
    for (; ahead >= items_.size(); scan()) {
      if (!ended_ && lines_.is_idle()) return true;
    }
    return false;
  }

  void drop(std::size_t items) {
    for (; items > 0; --items) items_.pop_front();
  }

  /// A line may have a few numbers beside its tiles.
  [[nodiscard]] bool are_too_many(std::size_t cells) const { return cells > most_cells_ + 4; }
  [[nodiscard]] std::string too_many_cells() const {
    const bool is_own = most_cells_ < static_cast<std::size_t>(tiles::max_cells);
    return concat(
        {is_own ? "within the memory limit, " : "", "a board has at most ", most_cells_, " cells"});
  }

 private:
  enum class Holds : std::uint8_t { cells, lists, keys };

  /// An open bracket, or the `-` of an item of a YAML list.
  struct Frame {
    char bracket = 0;
    Place place{};
    bool is_skipped = false;  ///< It is within the value of a key such as `moves`.
    bool is_size = false;     ///< It is the value of a key such as `size`.
    Holds holds = Holds::cells;
  };

  [[nodiscard]] bool is_among(Holds holds) const {
    return !frames_.empty() && frames_.back().holds == holds;
  }
  [[nodiscard]] bool is_in_brackets() const {
    return !frames_.empty() && frames_.back().bracket != '-';
  }
  [[nodiscard]] bool is_skipping() const { return !frames_.empty() && frames_.back().is_skipped; }

  Item& add(Kind kind, Place place, std::string text = {}) {
    return items_.emplace_back(Item{.kind = kind, .place = place, .text = std::move(text)});
  }

  void scan() {
    try {
      const std::optional<std::string_view> piece = ended_ ? std::nullopt : lines_.next();
      if (!piece) return end_text();
      const Place place = lines_.place();
      if (place.line - last_row_line_ > most_lines_of_text)
        refuse(place, {"no board in ", most_lines_of_text, " lines"});
      piece_ = *piece;
      if (place.column == 1 && !is_in_brackets()) simplify_drawing(piece_);
      rest_ = piece_;
      place_of_ = {place, rest_.data()};
      if (place.column == 1) start_line(place);
      while (!rest_.empty() && !in_comment_) take_next();
      if (!lines_.ends_line()) return;
      if (!is_in_brackets() || is_among(Holds::lists)) return end_value();
      if (!phrase_.empty()) phrase_ += '\n';
    } catch (SyntaxError& error) {
      add(Kind::failure, error.place, std::move(error.cause));
      frames_.clear();
      ended_ = true;
    }
  }

  /// Takes what only a whole line can be: empty, a rule, or the number of a board.
  void start_line(Place place) {
    in_comment_ = follows_list_ = false;
    if (is_in_brackets()) return;
    const std::string_view marks = trimmed(rest_, " \t,;\"");
    const bool is_lone_blank = trimmed(marks, "| ").size() == 1;
    if (marks.find_first_not_of("-=_+~*.:|` \t") == marks.npos && !is_lone_blank) {
      // The rules of a drawn table do not divide its rows, and empty lines in a row count as one.
      const bool is_repeat =
          !items_.empty() && items_.back().kind == Kind::gap && !items_.back().may_be_row();
      const bool is_rule = is_table_ && (!marks.empty() || rest_.size() > 5) && !is_in(',', rest_);
      if (!is_repeat && !is_rule) add(Kind::gap, place);
      rest_ = {};
      return;
    }
    is_table_ = is_in('|', rest_) || is_in('&', rest_);
    if (const std::size_t size = numbering_size(rest_)) {
      Item& number = items_.emplace_back(text_item(rest_.substr(0, size), place, false));
      if (size == rest_.size() && size > 2)
        number.packed = packed_grid(rest_, place_of_);  // As `78.` may be.
      rest_.remove_prefix(size);
    }
  }

  /// Reports the innermost bracket that is still open.
  void end_text() {
    if (is_among(Holds::cells)) abandon_list();
    end_value();
    for (; !frames_.empty(); pop_frame()) {
      if (is_in_brackets() && !std::exchange(has_unclosed_, true))
        add(Kind::fault, frames_.back().place, never_closed);
    }
    add(Kind::end, {});
    ended_ = true;
  }

  /// Takes plain text, and the mark after it.
  void take_next() {
    static constexpr CharacterSet is_mark("\"'([{)]}:=#/-\xE2");
    take(static_cast<std::size_t>(std::find_if(rest_.begin(), rest_.end(), is_mark) -
                                  rest_.begin()));
    if (rest_.empty()) return;
    const auto is_at = [c = rest_[0]](std::string_view set) { return is_in(c, set); };
    const bool is_in_name = key_ && key_->label.key == Key::name && !is_in_brackets();
    if (is_at("\"'")) return take_string();
    if (is_at("([{")) return take_bracket();
    if (is_at(")]}") && is_in_brackets()) return close();
    if (frames_.empty() && arrow_size(rest_) > 0) return take_arrow();
    if (is_at(":=") && !is_in_name && ends_key(phrase_, rest_)) return take_key(1);
    if (is_at("#/") && starts_comment(phrase_, rest_) && !is_hash_a_cell()) return take_comment();
    take(1);
  }

  /// Adds so many characters to the phrase, unless it has passed what a board can be.
  void take(std::size_t size) {
    const std::string_view text = rest_.substr(0, size);
    rest_.remove_prefix(size);
    if (text.empty() || are_too_many(words_)) return;
    if (phrase_.empty()) phrase_place_ = place_of_(text.data());
    for (char last = ' '; const char c : text) {
      words_ += is_separator(std::exchange(last, c)) && !is_separator(c) && c != '-' ? 1U : 0U;
    }
    phrase_ += text;
    words_ = std::max(words_, phrase_.size() / 25);  // No cell takes more bytes.
    if (are_too_many(words_)) std::string().swap(phrase_);
  }

  /// Marks mean nothing within a string. In a list, a string may be a whole board.
  void take_string() {
    const bool may_open =
        (phrase_.empty() || is_separator(phrase_.back())) && !rest_.starts_with("'(");
    const std::string_view text = rest_.substr(0, may_open ? string_size(rest_) : 0);
    const bool is_board = is_in_brackets() && frames_.back().bracket == '[' && text.size() > 8 &&
                          grid_of(text, {{}, text.data()}).is_board_like();
    if (is_board) hold(Holds::lists);
    take(std::max<std::size_t>(text.size(), 1));
    if (is_board) end_phrase();
  }

  /// Makes items of the phrase and its key.
  void end_phrase(bool is_list = false) {
    const std::size_t first = items_.size();
    std::string_view text = is_in_brackets() ? trimmed_end(phrase_, "\n") : phrase_;
    // A list's last comma leaves no empty field.
    if (is_list && trimmed_end(text).ends_with(',')) text = text.substr(0, text.rfind(','));
    const bool is_figures =
        follows_list_ && !key_ && count_numbers(text) < 3 && count_digits(text) < 7;
    if (are_too_many(words_) && !is_skipping()) {
      add(Kind::fault, phrase_place_, too_many_cells());
    } else if (!is_skipping() && !is_figures && (is_list || !trimmed(text, " \t\n,;").empty())) {
      const bool is_nested = frames_.size() > (is_list ? 1U : 0U);
      Classifier({text, phrase_place_, is_list, is_nested}, std::exchange(key_, {}), items_,
                 columns_)
          .run();
    }
    for (std::size_t at = first; at < items_.size(); ++at) put_in_context(items_[at], is_list);
    phrase_.clear();
    words_ = 0;
  }

  /// Gives a new row what only the text around it shows.
  void put_in_context(Item& item, bool is_list) {
    if (item.kind != Kind::row) return;
    const std::size_t own = is_list ? 1 : 0;
    const Frame* outer = frames_.size() > own ? &frames_[frames_.size() - own - 1] : nullptr;
    item.is_list = is_list;
    item.is_drawn = is_table_;
    item.outer = outer != nullptr && outer->holds == Holds::lists ? outer->bracket : '\0';
    last_row_line_ = lines_.place().line;
    // After a label, the spaces before the first cell show nothing.
    if (!is_list && phrase_place_.column > 1) item.grid.cells[0].gap.spaces = Gap::most;
  }

  /// A key with no value labels what follows.
  void end_value() {
    end_phrase();
    end_key();
  }

  void end_key() {
    if (key_ && !is_skipping() && key_->label.key != Key::row) items_.push_back(std::move(*key_));
    key_.reset();
  }

  /// A remark that is only `goal` or `start` labels the board on its line, or else the one below.
  void label_line(std::string_view remark) {
    if (remark.size() > 80 || is_in('=', remark)) return;
    const Item label = text_item(trimmed(remark, "/:<()[] \t"), lines_.place(), false);
    const Role role = label.label.role;
    if (!label.label.is_known || (role != Role::goal && role != Role::start)) return;
    Item* row = nullptr;
    for (auto at = items_.rbegin(); at != items_.rend() && at->place.line == label.place.line;
         ++at) {
      if (at->kind == Kind::row) row = &*at;
    }
    (row != nullptr ? *row : items_.emplace_back(label)).label = label.label;
  }

  /// The key is all of a line's start, and otherwise the last words after another's value.
  void take_key(std::size_t sign_size) {
    rest_.remove_prefix(sign_size);
    const bool is_all = !key_ && !is_in_brackets() && count_numbers(phrase_) < board_like_cells &&
                        count_digits(phrase_) < (has_real_word(phrase_) ? 16 : 9);
    const bool is_board = !is_all && !key_ && frames_.empty() && !has_letter(phrase_) &&
                          count_digits(rest_) < board_like_cells;
    follows_list_ = follows_list_ && !is_board;
    const std::size_t from = is_all ? 0 : is_board ? phrase_.size() : key_start(phrase_);
    const std::string_view key = trimmed(std::string_view(phrase_).substr(from));
    Item label = text_item(key, PlaceCounter{phrase_place_, phrase_.data()}(key.data()), true);
    const bool is_yaml = phrase_place_.column == 1 && !is_in_brackets();
    const bool starts_yaml_item = is_yaml && key.starts_with("- ");
    phrase_.resize(from);
    if (is_among(Holds::cells) && count_numbers(phrase_) > 2) abandon_list();
    end_value();
    // An item of a YAML list is an object, which ends at the next key that is not indented more.
    while (is_yaml && !frames_.empty() && label.place.column <= frames_.back().place.column)
      pop_frame();
    if (starts_yaml_item) push_frame({'-', label.place});
    if (!frames_.empty()) hold(is_in(frames_.back().bracket, "{-") ? Holds::keys : Holds::lists);
    follows_list_ = is_board;  // As in `123468705: easy`.
    if (const auto shape = has_letter(label.text) ? shape_of(label.text) : std::nullopt;
        shape && cell_count(*shape) > 0) {
      add(Kind::size, label.place).size = {label.place, *shape, 0, true};  // As in `3x2:`.
    } else if (!is_board) {
      key_ = std::move(label);
    }
  }

  /// After a board an arrow leads to its goal, and after a label it is a colon.
  void take_arrow() {
    if (count_digits(phrase_) < 4 && has_letter(phrase_)) return take_key(arrow_size(rest_));
    const Place place = place_of_(rest_.data());
    rest_.remove_prefix(arrow_size(rest_));
    end_value();
    const Role role = last_row_line_ == place.line ? Role::own_goal : Role::end;
    key_ = {.kind = Kind::text, .place = place, .label = {role}, .is_key = true};
    follows_list_ = false;
  }

  /// If it may be, the rows around it decide.
  [[nodiscard]] bool is_hash_a_cell() const {
    return !follows_list_ && !is_among(Holds::lists) && !is_among(Holds::keys) &&
           may_be_cell(phrase_, rest_, is_in_brackets());
  }

  void take_comment() {
    in_comment_ = true;
    if (is_in_brackets()) return;
    phrase_.resize(trimmed_end(phrase_, " ").size());
    const bool is_alone = trimmed(phrase_, " \t,;|").empty() && !key_ && !follows_list_;
    end_value();
    if (is_alone) add(Kind::gap, lines_.place());
    label_line(rest_);
  }

  /// A remark after cells, such as `(5 moves)`, ends them. Any other is part of its title.
  void take_remark(std::size_t size) {
    const std::string_view remark = rest_.substr(0, size);
    const bool follows_cells =
        count_digits(phrase_) > (has_letter(remark) && !has_real_word(phrase_) ? 1U : 8U);
    if (is_in_brackets() || !(follows_cells || follows_list_)) return take(size);
    phrase_.resize(trimmed_end(phrase_, " ").size());
    end_phrase();
    label_line(remark);
    rest_.remove_prefix(size);
    follows_list_ = true;
  }

  void take_bracket() {
    const bool follows_text = !trimmed(phrase_, " \t\n,-'").empty();
    const bool may_remark =
        (!is_in_brackets() || has_letter(phrase_)) && (follows_text || !key_ || rest_[0] == '(');
    if (const std::size_t size = may_remark ? remark_size(rest_, follows_text) : 0)
      return take_remark(size);
    // What stands before it is cells, an index, or a label unless a key gave one: `goal = array(`.
    const std::size_t numbers = count_numbers(phrase_);
    const bool in_square = is_in_brackets() && frames_.back().bracket == '[';
    if (is_among(Holds::cells) && numbers > 1 && !has_letter(phrase_)) abandon_list();
    if (numbers > (in_square ? 0 : 2) || count_digits(phrase_) > 8 || are_too_many(words_))
      end_phrase();
    if (!key_ && has_letter(phrase_)) key_ = text_item(phrase_, phrase_place_, true);
    phrase_.clear();
    if (!frames_.empty()) hold(Holds::lists);
    const Key key = key_ && !frames_.empty() ? key_->label.key : Key::other;
    push_frame(
        {rest_[0], place_of_(rest_.data()), is_skipping() || key == Key::figure, key == Key::size});
    rest_.remove_prefix(1);
    follows_list_ = false;
  }

  void push_frame(const Frame& frame) {
    frames_.push_back(frame);
    if (frames_.size() > 100) refuse(frame.place, {"at most 100 brackets nest"});
  }

  /// Settles what the innermost frame holds, if that is still open.
  void hold(Holds holds) {
    Frame& frame = frames_.back();
    if (frame.holds != Holds::cells) return;
    frame.holds = holds;
    if (frame.is_skipped || frame.is_size) return;
    end_key();
    add(holds == Holds::keys ? Kind::object_start : Kind::list_start, frame.place);
  }

  void pop_frame() {
    Frame& frame = frames_.back();
    if (frame.holds != Holds::cells && !frame.is_skipped && !frame.is_size)
      add(frame.holds == Holds::keys ? Kind::object_end : Kind::list_end, lines_.place());
    frames_.pop_back();
  }

  void close() {
    rest_.remove_prefix(1);
    follows_list_ = follows_list_ && frames_.back().bracket == '(';
    end_phrase(is_among(Holds::cells));
    end_key();
    pop_frame();
    follows_list_ = true;
  }

  void abandon_list() {
    const std::size_t before = items_.size();
    end_phrase(true);
    const bool is_row = items_.size() > before && items_.back().kind == Kind::row;
    Item& item = is_row ? items_.back() : add(Kind::fault, {}, never_closed);
    item.place = frames_.back().place;
    item.is_open = has_unclosed_ = true;
    frames_.pop_back();
  }

  LineReader lines_;
  std::size_t most_cells_;
  std::deque<Item> items_;
  std::vector<Frame> frames_;
  Columns columns_ = Columns::none;
  std::uint32_t last_row_line_ = 0;
  bool has_unclosed_ = false;  ///< A list has been reported, which explains the brackets around it.
  bool is_table_ = false;      ///< The last line that was no rule had bars.
  bool ended_ = false;

  // The piece of a line that is in hand.
  std::string piece_;
  std::string_view rest_;
  PlaceCounter place_of_;
  bool in_comment_ = false;
  bool follows_list_ = false;  ///< On its line. A number or two there are an index or a length.

  // The phrase that is being gathered.
  std::string phrase_;
  Place phrase_place_;
  std::size_t words_ = 0;
  std::optional<Item> key_;  ///< The label that waits for its value.
};

}  // namespace wend::detail::io
