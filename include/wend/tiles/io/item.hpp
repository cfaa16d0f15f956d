// Stage 3, classify: a phrase becomes a row of cells, a size, or text.
#pragma once

#include <deque>

#include "wend/tiles/io/phrase.hpp"
#include "wend/tiles/io/size.hpp"

namespace wend::detail::io {

struct Row {
  std::vector<Cell> cells{};
  bool is_packed = false;  ///< Each character is a cell.
  bool is_board = false;   ///< It is no part of a larger board, as it has rows of its own.

  Row() = default;
  explicit Row(Cells all, bool packed = false)
      : cells(all.begin(), all.end()),
        is_packed(packed),
        is_board((packed && all.size() > 5) || count<&Cell::starts_row>(all.subspan(1)) > 0) {}
};

struct Item {
  /// `text` includes an empty or a ruled line. `list_end` closes a list of lists.
  enum class Kind : std::uint8_t {
    row,
    size,
    named_goal,
    text,
    comment,
    list_end,
    object_start,
    object_end,
    failure,
    end
  };

  Kind kind = Kind::text;
  Place place{};
  Row row{};
  /// How else it can be read: with its `#` or its one word as the blank, or with each character as
  /// a cell. The rows around it decide.
  Row second{};
  std::string text{};  ///< A title; for a row, a word that is no tile; for a failure, its cause.
  Label label{};
  Size size{};
  bool is_list = false;
  bool is_unclosed = false;
  bool is_first_inner = false;  ///< Its bracket follows another at once, as in `[[`.
  bool ends_in_slash = false;
};

inline Item text_item(std::string_view text, Place place, bool has_colon) {
  text = trimmed(text, " \t\"',;*`#-").substr(0, longest_title);
  return {.place = place, .text = std::string(text), .label = Label(text, has_colon)};
}

/// The words from one on as rows with a character for each cell: `123/468/705` or `123 468 705`.
inline Row packed_row(const Phrase& phrase, std::size_t from) {
  const Cells words = Cells(phrase.cells).subspan(from);
  const std::size_t length = words[0].length;
  const auto is_alike = [&](const Cell& cell) { return cell.length == length; };
  if (length < 2 || words.size() > 8 || !std::all_of(words.begin(), words.end(), is_alike))
    return {};
  if (words.size() == 1 && words[0].value == Cell::minus_one) return {};
  if (words.size() != length && count<&Cell::starts_row>(words.subspan(1)) + 1 != words.size())
    return {};
  std::vector<Cell> cells = packed_cells(phrase.joined(from, 48, ""), words[0].place);
  for (std::size_t i = length; words.size() > 1 && i < cells.size(); ++i) {
    cells[i].place = words[i / length].place;
    cells[i].place.column += static_cast<std::uint32_t>(i % length);
    if (i % length == 0) cells[i].before = Separator::slash;
  }
  return cells.empty() ? Row() : Row(cells, true);
}

/// The adjacent fields of a table's line that are whole boards, where the rest are words or text.
inline std::vector<Cells> board_fields(Cells cells) {
  const auto is_weaker = [](const Cell& a, const Cell& b) { return a.before < b.before; };
  const Separator divider = std::max_element(cells.begin() + 1, cells.end(), is_weaker)->before;
  std::vector<Cells> boards;
  for (std::size_t from = 0, to = 1; to <= cells.size() && divider < Separator::line_end; ++to) {
    if (to < cells.size() && cells[to].before != divider) continue;
    const Cells field = cells.subspan(from, to - from);
    from = to;
    const std::size_t numbers = count<&Cell::is_number>(field);
    if (field.size() == 1 || (numbers < 3 && count<&Cell::is_odd>(field) > 0)) continue;
    const bool is_adjacent = boards.empty() || &boards.back().back() + 1 == field.data();
    if (field.size() < 9 || !is_adjacent || !is_full_set(field)) return {};
    boards.push_back(field);
  }
  return boards;
}

/// How many cells at one end of a phrase are prose: up to the last word at which words outnumber
/// numbers. With a blank among the cells, no word is needed as one, and a tie is enough.
inline std::size_t prose_size(auto from, auto to, bool has_plain_blank) {
  std::size_t size = 0;
  int lead = has_plain_blank ? 1 : 0;
  for (auto cell = from; cell != to && lead > -3; ++cell) {
    lead += cell->is_odd() ? 1 : cell->is_number() ? -1 : 0;
    if (cell->is_odd() && lead > 0) size = static_cast<std::size_t>(cell - from) + 1;
    if (cell - from > static_cast<std::ptrdiff_t>(size) + 4) break;
  }
  return size;
}

/// Whether a phrase is a row as it stands: numbers only, none packed, and no table's fields.
inline bool is_plain_row(Cells cells) {
  const auto is_plain = [&](const Cell& cell) {
    return cell.is_number() && cell.length < 3 &&
           (cell.before == cells.back().before || &cell == cells.data() || cell.starts_row());
  };
  return (cells.size() > 8 || cells[0].length == 1 ||
          (cells.size() > 2 && !cells[1].starts_row())) &&
         std::all_of(cells.begin(), cells.end(), is_plain);
}

/// Makes the items of one phrase. Its `key` is the label before its colon, if it has one.
class Classifier {
 public:
  Classifier(const Phrase& phrase, std::optional<Item> key, bool in_list)
      : phrase_(&phrase), all_(phrase.cells), key_(std::move(key)), in_list_(in_list) {}

  void append_to(std::deque<Item>& items) {
    to_ = all_.size();
    if (!key_ && is_plain_row(all_)) return append_row(items);
    if (!key_ && !in_list_ && take_size_and_count(items)) return;
    find_body();
    std::string words = phrase_->joined(0, from_, " ");
    if (to_ < all_.size() && fields_.size() < 2)
      words += ' ' + phrase_->joined(to_, all_.size(), " ");
    const bool is_labelled = key_ || has(words, is_letter);
    Item label = key_.value_or(Item());
    if (is_labelled && !words.empty())
      label = text_item(key_ ? key_->text + ' ' + words : words, {}, true);
    label.place = all_[0].place;
    if (Item size = size_item(label.label); size.kind == Item::Kind::size) {
      if (is_labelled && label.label.key == Label::Key::other) items.push_back(std::move(label));
      return items.push_back(std::move(size));
    }
    if (is_labelled ? !is_labelled_row(label) : !is_bare_row()) return items.push_back(title());
    if (is_labelled) items.push_back(std::move(label));
    append_row(items);
    for (std::size_t i = 1; i < fields_.size(); ++i) {
      from_ = std::exchange(to_, to_ + fields_[i].size());
      append_row(items);
    }
  }

 private:
  /// As in `4x4 2`, where the count is left as a row for the header.
  bool take_size_and_count(std::deque<Item>& items) {
    if (all_.size() != 2 || all_[0].value != Cell::unreadable || all_[1].value < 1) return false;
    const std::optional<Shape> shape = shape_of(phrase_->word(0));
    if (!shape || cell_count(*shape) == 0) return false;
    items.push_back({.kind = Item::Kind::size, .size = {all_[0].place, *shape, 0, true}});
    from_ = 1;
    append_row(items);
    return true;
  }

  void append_row(std::deque<Item>& items) {
    Item& item = items.emplace_back();
    item.kind = Item::Kind::row;
    item.place = body()[0].place;
    item.row = packed_.is_board && is_sure_ ? std::move(packed_) : Row(body());
    if (!is_sure_) item.second = std::move(packed_);
    if (const std::string_view text = trimmed(phrase_->text);  // `4-5` may be a row of three.
        text.size() == 3 && text[1] == '-' && is_digit(text[0]) && is_digit(text[2]))
      item.second = Row(packed_cells(text, item.place), true);
    if (from_ > 0) item.row.cells[0].offset = static_cast<std::uint8_t>(item.place.column - 1);
    if (count<&Cell::is_odd>(item.row.cells) > 0) item.text = odd_word();
    item.is_list = in_list_;
    item.ends_in_slash = phrase_->ends_in_slash;
  }

  [[nodiscard]] Cells body() const { return all_.subspan(from_, to_ - from_); }

  /// Finds the cells between a label such as `Start` and a remark such as `solved in 5 moves`.
  void find_body() {
    for (std::size_t from = 0; from < all_.size() && all_.size() <= 8; ++from) {
      if (from > 0 && all_[from].starts_row()) break;  // A first row is no label.
      packed_ = packed_row(*phrase_, from);
      const bool is_labelled = key_ || from > 0;
      // Three numbers of three digits may also be a row of a tall board.
      const bool may_be_tiles = from + 1 < all_.size() && !all_.back().starts_row() && !key_ &&
                                count<&Cell::is_odd>(all_) == 0;
      is_sure_ = !may_be_tiles && is_surely_packed(packed_.cells, is_labelled ? 7 : 5);
      from_ = from;
      if (is_sure_) return;
      if (!packed_.cells.empty() && count<&Cell::is_number>(all_.first(from)) == 0) break;
      packed_ = {};
    }
    if (all_.size() > 9) fields_ = board_fields(all_);
    const Cells field = fields_.empty() ? all_ : fields_[0];
    from_ = static_cast<std::size_t>(field.data() - all_.data());
    to_ = from_ + field.size();
    if (field.size() < all_.size() || count<&Cell::is_odd>(all_) == 0) return;
    const bool has_plain_blank = count<&Cell::is_plain_blank>(all_) > 0;
    from_ = prose_size(all_.begin(), all_.end(), has_plain_blank);
    const std::size_t remark = prose_size(all_.rbegin(), all_.rend(), false);
    if (from_ + remark + 6 <= to_ && has_plain_blank) to_ -= remark;
    if (from_ > 0 && !is_label(has_plain_blank)) from_ = 0;
  }

  /// Whether the words before the cells are a label, and not the blank or a slip.
  [[nodiscard]] bool is_label(bool has_plain_blank) const {
    const std::string words = phrase_->joined(0, from_, " ");
    const std::size_t cells = to_ - from_;
    if (!has_real_word(words) && (cells < 9 || in_list_ || !has(words, is_letter))) return false;
    return from_ > 1 || has_plain_blank || cells < 3 || Label(words).names_board ||
           (cells >= 9 && is_square(cells));
  }

  [[nodiscard]] Item size_item(const Label& label) const {
    Item item{.kind = Item::Kind::size, .place = all_[0].place, .second = packed_};
    const std::size_t from = std::min(from_, all_.size() - 1);
    if (all_.size() <= from + 3 && !is_sure_) {
      item.size = stated_size(label.key, phrase_->joined(from, from + 3, " "), all_.subspan(from));
    }
    const bool is_alone = !in_list_ && (label.names_board || (!key_ && from == 0));
    if (!item.size.is_stated() || (label.key == Label::Key::other && !is_alone)) return {};
    return item;
  }

  [[nodiscard]] bool is_prose() const {
    const std::size_t numbers = count<&Cell::is_number>(all_);
    if (numbers == 0 && (has(phrase_->text, is_letter) || !has(phrase_->text, is_digit))) {
      return !in_list_ || all_.size() > 1 || key_;
    }
    const bool has_board = body().size() > 5 && count<&Cell::is_odd>(body()) < 2;
    return count<&Cell::is_odd>(all_) >= numbers && has_real_word(phrase_->text) && !has_board;
  }

  [[nodiscard]] bool is_bare_row() const { return is_sure_ || !is_prose(); }

  /// A few numbers after a label are a figure, a date or part of a title.
  [[nodiscard]] bool is_labelled_row(const Item& label) const {
    const Cells cells = body();
    if (label.label.key == Label::Key::figure && cells.size() == 1) return false;
    if (is_sure_ || cells.empty() || is_prose()) return is_sure_;
    const bool may_list_moves = label.label.key == Label::Key::figure ||
                                (label.label.names_goal && label.label.role == Role::none);
    if (in_list_ && key_ && may_list_moves && !has_blank(cells)) return false;
    if (!has(label.text, is_letter) || (key_ && label.label.key == Label::Key::row)) return true;
    if (in_list_ && (label.label.names_board || label.label.role != Role::none)) return true;
    const auto is_of_date = [](const Cell& cell) {
      return cell.length != 3 || cell.value == Cell::word;
    };
    const bool is_date = cells.size() == 3 && cells[1].starts_row() && cells[1].value <= 31 &&
                         std::all_of(cells.begin(), cells.end(), is_of_date);
    return cells.size() >= 3 && (!is_date || is_full_set(cells));
  }

  [[nodiscard]] std::string odd_word() const {
    for (std::size_t i = from_; i < std::min(to_, phrase_->words()); ++i) {
      if (all_[i].is_odd()) return std::string(phrase_->word(i));
    }
    return phrase_->last_odd;
  }

  /// Text with no key is a title. After a key it is a value, which says nothing of the next board.
  [[nodiscard]] Item title() const {
    Item item = text_item(phrase_->text, all_[0].place, false);
    const bool is_figure = (key_ ? key_->label : item.label).key == Label::Key::figure ||
                           (in_list_ && key_ && count<&Cell::is_number>(all_) == all_.size() &&
                            key_->label.names_goal);
    const bool is_word_and_cells = count<&Cell::is_odd>(all_) <= 1 && !item.label.names_board;
    if (!is_figure && !packed_.cells.empty() && (key_ || from_ == 0))
      item.second = packed_;
    else if (!is_figure && is_word_and_cells && all_.size() > (key_ ? 1 : 0))
      item.second = Row(all_);
    for (std::size_t i = 0; i < phrase_->words(); ++i) {
      const std::string_view word = phrase_->word(i);
      if (is_in('x', word)) item.size.hint = shape_of(word).value_or(item.size.hint);
    }
    if (!key_) return item;
    if (item.text.empty() && item.second.cells.empty()) return *key_;  // As in `**Goal:**`.
    const bool is_name = all_.size() == 1 && all_[0].value == Cell::word &&
                         has_real_word(item.text) &&
                         !is_word(item.text, {"true", "false", "default", "standard"});
    const bool places_blank = is_word(phrase_->joined(0, 1, ""), {"blank", "zero", "0"});
    if (key_->label.role == Role::goal &&
        (tiles::named_goal(item.text) || ((is_name || (places_blank && has_real_word(item.text))) &&
                                          key_->label.names_goal && key_->label.is_generic)))
      return {.kind = Item::Kind::named_goal, .place = item.place, .text = item.text};
    if (has(key_->text, is_letter)) item.label = key_->label;
    if (item.second.cells.size() < 2 || !item.label.names_board) item.label.role = Role::none;
    item.label.is_generic = !item.label.names_board && has(key_->text, is_letter);
    item.label.names_goal = false;
    item.text = key_->text + (has(key_->text, is_letter) ? ": " : " ") + item.text;
    return item;
  }

  const Phrase* phrase_;
  Cells all_;
  std::optional<Item> key_;
  bool in_list_;
  std::size_t from_ = 0;  ///< With `to_`, the cells without the words around them.
  std::size_t to_ = 0;
  std::vector<Cells> fields_;
  Row packed_;
  bool is_sure_ = false;  ///< The packed reading is the only one.
};

}  // namespace wend::detail::io
