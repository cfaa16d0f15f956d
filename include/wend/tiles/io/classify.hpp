// Stage 3, items: a phrase becomes a row, a size, a title, or the boards in a table's fields.
#pragma once

#include <deque>

#include "wend/tiles/io/table.hpp"

namespace wend::detail::io {

/// The text between two brackets, keys or line ends.
struct Phrase {
  std::string_view text;
  Place place;
  bool is_list = false;    ///< It is all that its brackets hold.
  bool is_nested = false;  ///< In an object or a list of lists.
};

/// Appends the items of one phrase, with that of its key if the value is a board.
class Classifier {
 public:
  Classifier(const Phrase& phrase, std::optional<Item> key, std::deque<Item>& items,
             Columns& columns)
      : phrase_(phrase),
        items_(&items),
        columns_(&columns),
        text_(phrase.text),
        grid_(grid_of(text_, counter())),
        key_(std::move(key)) {}

  void run() {
    if (grid_.empty()) return add_title();
    if (grid_.size() < 4 && !phrase_.is_list) packed_ = packed_row();
    if (take_value() || take_comment() || take_table_line()) return;
    find_key();
    if (take_size()) return;
    if (is_figure() || is_title()) return add_title();
    add_key();
    if (*columns_ != Columns::none && grid_.size() > 3) return add_unpaired();
    Item& row = add_row(std::move(grid_));
    row.packed = std::move(packed_);
    if (is_in('#', text_) && !phrase_.is_list)
      row.uncommented = grid_of(text_.substr(0, text_.find('#')), counter());
  }

 private:
  [[nodiscard]] Label label() const { return key_ ? key_->label : Label(); }
  [[nodiscard]] PlaceCounter counter() const { return {phrase_.place, phrase_.text.data()}; }
  [[nodiscard]] std::string_view bare() const { return trimmed(text_, " \t\n,;\"'*`."); }

  /// With the spaces at its ends, which may show the blank.
  [[nodiscard]] Grid packed_row() const {
    Grid packed = packed_grid(text_, counter());
    if (packed.empty()) return packed;
    packed.cells[0].gap = grid_.cells[0].gap;
    packed.rows.back().trail = grid_.rows.back().trail;
    return packed;
  }

  /// Lets an item that is no row be one, if the rows around it lack its tiles.
  void allow_as_row(Item& item) {
    if (phrase_.is_nested || grid_.has_rows() || grid_.is_packed) return;
    if (grid_.size() > 1) item.grid = std::move(grid_);
    item.packed = std::move(packed_);
  }

  Item& add(Kind kind, std::string_view text = {}) {
    return items_->emplace_back(
        Item{.kind = kind, .place = phrase_.place, .text = std::string(text)});
  }

  void add_key() {
    if (key_ && label().key != Key::row) items_->push_back(*key_);
  }

  Item& add_row(Grid grid) {
    return items_->emplace_back(Item{Kind::row, grid.cells[0].place, std::move(grid)});
  }

  void add_unpaired() {
    add(Kind::fault,
        "under this header, each line must have a board and its goal, each in a field");
  }

  /// The values that their key settles: a name, a figure, the moves of a solution, or a goal's
  /// name.
  bool take_value() {
    const bool is_board = !phrase_.is_nested && grid_.is_board_like() && has_blank(grid_.cells);
    const bool is_moves = label().role == Role::end && phrase_.is_list && !has_blank(grid_.cells) &&
                          !is_whole(grid_.cells);
    const bool is_name = grid_.size() == 1 && grid_.cells[0].value == Cell::word &&
                         !is_word(bare(), "true|false|default|standard");
    if (label().key == Key::name && !is_board) {
      const std::string name = unquoted(trimmed(phrase_.text, " \t\n,"));
      add(Kind::text, name.size() > longest_title ? text_item(name, {}, false).text : name)
          .label = {Role::none, Key::name, false};
    } else if (is_moves || (label().key == Key::figure && (!is_board || grid_.is_packed))) {
      allow_as_row(add(Kind::text));
    } else if (label().role == Role::goal && label().is_known && has_real_word(text_) &&
               (is_name || (count_digits(text_) == 0 && is_word(first_word(bare()), "blank")))) {
      add(Kind::named_goal, bare()).label = label();
    } else {
      return false;
    }
    return true;
  }

  /// `3x2`, `Size: 3`, `width 3`, `"shape": [2, 3]`, or `4x4 2`, whose count is left as a row.
  bool take_size() {
    if (grid_.size() > 3 || grid_.is_packed) return false;
    const std::string_view value = bare();
    const Cells cells = grid_.cells;
    const Label label = this->label();
    if (!label.is_size() && (phrase_.is_list || !label.is_known || label.role != Role::none))
      return false;
    const bool has_count = cells.size() == 2 && cells[0].is_odd() && cells[1].value > 0;
    const auto shape =
        has_letter(value) ? shape_of(has_count ? first_word(value) : value) : std::nullopt;
    const int first = cells[0].value > 0 ? cells[0].value : huge_number;  // No board fits `-3`.
    Size size{cells[0].place};
    // `3 x 2` may be a row with its blank, but no row has a tile twice.
    if (shape && cell_count(*shape) > 0 &&
        (label.is_size() || cells.size() < 3 || shape->width == shape->height)) {
      size = {size.place, *shape, 0, true};
    } else if (label.key == Key::size && cells.size() == 2 && cells[1].value > 0) {
      size = {size.place, {cells[1].value, first}, 0, true};
    } else if (label.is_size() && cells.size() == 1 && count_digits(value) > 0) {
      const bool is_side = label.key != Key::size && first < huge_number;
      (!is_side                  ? size.number
       : label.key == Key::width ? size.sides.width
                                 : size.sides.height) = first;
    } else {
      return false;
    }
    const Cell count = cells.back();
    add(Kind::size).size = size;
    if (shape && has_count) {
      add_row({{count}, {{1}}});
    } else if (shape && !label.is_size()) {
      allow_as_row(items_->back());  // As `7x5` and `3 x 3` may be.
    }
    return true;
  }

  /// Numbers after a first `#` are a comment, unless they are a board that has no other blank.
  bool take_comment() {
    if (!trimmed(text_).starts_with('#') || phrase_.is_list) return false;
    const bool is_board = grid_.size() >= board_like_cells || grid_.is_packed ||
                          (grid_.has_rows() && is_whole(grid_.cells));
    if (is_board && count<&Cell::is_blank>(grid_.cells) == 1) return false;
    add_key();
    allow_as_row(add(Kind::gap));
    return true;
  }

  bool take_table_line() {
    const auto is_large = [](const Cell& cell) { return cell.is_odd() || cell.value > 99; };
    const bool has_more =
        grid_.is_packed || std::any_of(grid_.cells.begin(), grid_.cells.end(), is_large);
    const bool has_fields = grid_.has_rows() || text_.find_first_of("\t&\"") != text_.npos;
    if (!has_more && (phrase_.is_list || !has_fields)) return false;
    // A list has its own rows, and spaces divide cells, so there only a long field is a board.
    const std::size_t least = phrase_.is_list ? long_field : 4;
    std::optional<TableLine> line;
    for (const char delimiter : field_delimiters) {
      if (!line && is_in(delimiter, text_))
        line = table_line(fields_of(text_, delimiter), counter(), least, *columns_);
    }
    if (!line && has_more)
      line = table_line(fields_of(text_, ' '), counter(), long_field, *columns_);
    if (!line) return false;
    add_key();
    if (!line->title.empty())
      add(Kind::text, text_item(line->title, {}, false).text).label.is_known = false;
    add_boards(line->boards);
    return true;
  }

  void add_boards(std::vector<Item>& boards) {
    if (*columns_ != Columns::none) {
      if (*columns_ == Columns::goal_then_start) std::swap(boards.front(), boards.back());
      if (boards.size() != 2 || boards[0].kind != Kind::row) return add_unpaired();
      boards[0].label.role = Role::start;
      boards[1].label.role = Role::own_goal;
    }
    for (Item& board : boards) items_->push_back(std::move(board));
  }

  /// Words before or after a board or a size are its key, even without a colon.
  void find_key() {
    if (grid_.odd_word.empty() || phrase_.is_list) return;
    std::string_view rest;  // From the first cell that is no word to the last.
    for (Words words(text_); words.next();) {
      if (has_real_word(words.word) && value_of(words.word) == Cell::word) continue;
      rest = {rest.empty() ? words.word.data() : rest.data(),
              words.word.data() + words.word.size()};
    }
    if (rest.empty()) return;
    const std::string_view before(text_.data(), rest.data());
    const std::string_view after = text_.substr(before.size() + rest.size());
    Item key = text_item(has_letter(before) ? before : after, phrase_.place, false);
    Grid cells = grid_of(rest, counter());
    const bool is_named =
        key.label.is_known && key.label.names_board() && cells.size() > 2 && cells.odd_word.empty();
    const bool is_board = cells.is_board_like() && has_blank(cells.cells) &&
                          !has_real_word(cells.odd_word) &&
                          (!cells.is_packed || cells.size() >= long_field);
    const bool is_in_rows = is_in('/', before) || is_in('/', after);
    if (!has_letter(key.text) || is_in_rows || !(is_named || is_board || key.label.is_size()))
      return;
    add_key();
    key_ = std::move(key);
    text_ = rest;
    grid_ = std::move(cells);
    grid_.cells[0].gap.spaces = Gap::most;
  }

  /// Whether the value of a key is no board. Outside brackets, two numbers are a row.
  [[nodiscard]] bool is_figure() const {
    if (!key_ || label().key == Key::row) return false;
    if (label().names_board()) {
      return !phrase_.is_list && grid_.size() == 1 &&
             (packed_.size() < 3 || (label().role == Role::none && !is_whole(packed_.cells)));
    }
    if (phrase_.is_list) return grid_.size() < 3;
    return grid_.size() == 1 || (phrase_.is_nested && !grid_.is_board_like(4));
  }

  /// A row has no more words than its blank and one slip, and a board has few. So one word among
  /// numbers makes a title only if it is known, or stands beside a single number or a year.
  [[nodiscard]] bool is_title() const {
    const std::size_t numbers = count<&Cell::is_number>(grid_.cells);
    if (count_digits(text_) == 0) return has_letter(text_) || trimmed(text_, " \t|,;").size() > 1;
    if (numbers >= board_like_cells || phrase_.is_list || !has_letter(text_)) return false;
    if (count<&Cell::is_odd>(grid_.cells) > 2) return true;
    std::string_view word;
    for (Words words(text_); words.next();) {
      if (!has_real_word(words.word) || value_of(words.word) == Cell::mark) continue;
      if (!word.empty() && words.word != word && numbers <= 4) return true;
      word = words.word;
    }
    // A name such as `P1`.
    if (word.empty()) return numbers == 0 && is_letter(bare()[0]) && count_digits(text_) < 4;
    const auto is_year = [](const Cell& cell) { return cell.value >= 1900 && cell.value < 2100; };
    return numbers < (label_of(word, false).is_known ? 3U : 2U) ||
           std::any_of(grid_.cells.begin(), grid_.cells.end(), is_year);
  }

  void add_title() {
    Item title = text_item(phrase_.text, phrase_.place, false);
    if (key_) {
      if (title.text.empty() && !phrase_.is_list) return add_key();
      if (packed_.size() > 3 && is_whole(packed_.cells) && has_blank(packed_.cells)) {
        add(Kind::fault,
            "this has two readings, a figure and a board; put spaces between the cells of a board, "
            "or // before a figure");
        return;
      }
      // A key whose value is no board is no label of the next one.
      const bool is_shown = !phrase_.is_nested && label().role != Role::own_goal;
      title.text = is_shown ? concat({key_->text, ": ", title.text}) : "";
      title.label = {is_shown && label().role == Role::goal ? Role::doubtful : Role::none};
      title.is_key = true;
    } else if (const Columns columns = columns_of(text_); columns != Columns::none) {
      *columns_ = columns;
      title = text_item({}, title.place, true);
    }
    const bool has_one_word = count<&Cell::is_odd>(grid_.cells) < 2 && count_digits(text_) > 0;
    if (has_one_word && (title.is_key || !title.label.is_known)) allow_as_row(title);
    items_->push_back(std::move(title));
  }

  Phrase phrase_;
  std::deque<Item>* items_;
  Columns* columns_;
  std::string_view text_;
  Grid grid_;
  Grid packed_;
  std::optional<Item> key_;  ///< Whose value it is.
};

}  // namespace wend::detail::io
