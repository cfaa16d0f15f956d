// Stage 3, items: a phrase becomes a row, a size, a title, or the boards in a table's fields.
#pragma once

#include <deque>

#include "wend/tiles/io/grid.hpp"
#include "wend/tiles/io/labels.hpp"
#include "wend/tiles/io/marks.hpp"
#include "wend/tiles/io/size.hpp"

namespace wend::detail::io {

inline constexpr std::size_t longest_title = 200;

/// A `gap` is an empty line, a rule or a comment. A `list` mark begins or ends a list of lists.
/// A `fault` is an error in the place of one board, and after a `failure` nothing can be read.
enum class Kind : std::uint8_t {
  gap,
  text,
  size,
  list_start,
  list_end,
  object_start,
  object_end,
  row,
  named_goal,
  fault,
  failure,
  end
};

struct Item {
  Kind kind = Kind::gap;
  Place place{};
  Grid grid{};
  /// How else it can be read: with its `#` or its one word as the blank, or with each character as
  /// a cell. The rows around it decide.
  Grid second{};
  std::string text{};  ///< A title, the name of an object or a goal, or the cause of an error.
  Label label{};
  Size size{};
  bool is_key = false;
  bool is_field = false;  ///< A board in a field of its own.
  bool is_drawn = false;  ///< Its line has bars.
  bool is_list = false;   ///< It has brackets of its own.
  char outer = 0;         ///< The bracket of the list of lists that it is in.
  bool is_open = false;   ///< Its bracket is never closed.

  /// Whether it is up to three numbers, as a header or an end mark is.
  [[nodiscard]] bool is_short_line() const {
    return kind == Kind::row && grid.size() <= 3 && !is_list && !is_drawn && outer == 0 &&
           count<&Cell::is_number>(grid.cells) == grid.size() && !grid.ends_in_slash &&
           !grid.has_rows();
  }
};

inline Item text_item(std::string_view text, Place place, bool is_key) {
  text = trimmed(text, " \t\n\"',;|*`#-");
  if (text.size() > 2 && is_in(text[0], "([") && text.find_first_of(")]") == text.size() - 1)
    text = text.substr(1, text.size() - 2);
  while (text.size() > longest_title)
    text = trimmed_end(text.substr(0, text.rfind(' ', longest_title) + 1));
  return {Kind::text, place, {}, {}, std::string(text), label_of(text, is_key), {}, is_key};
}

/// What a table's header says about the two boards on each of its lines.
enum class Columns : std::uint8_t { none, start_then_goal, goal_then_start };

/// The text between two brackets, keys or line ends.
struct Phrase {
  std::string_view text;
  Place place;
  const Item* key = nullptr;  ///< Whose value it is.
  bool is_list = false;       ///< It is all that its brackets hold.
  bool is_nested = false;     ///< In an object or a list of lists.
};

/// Appends the items of one phrase, with that of its key if the value is a board.
class Classifier {
 public:
  Classifier(const Phrase& phrase, std::deque<Item>& items, Columns& columns)
      : phrase_(phrase),
        items_(&items),
        columns_(&columns),
        text_(phrase.text),
        grid_(grid_of(text_, counter())) {
    if (phrase.key != nullptr) key_ = phrase.key->label;
  }

  void run() {
    if (grid_.empty()) return add_title({});
    if (take_value() || take_size() || take_fields()) return;
    const bool has_word = !grid_.odd_word.empty() || (count_digits(text_) == 0 && !phrase_.is_list);
    if (has_word && take_labelled()) return;
    Grid packed = grid_.size() > 3 || phrase_.is_list ? Grid() : packed_grid(text_, counter());
    if (!packed.empty()) {
      packed.cells[0].gap = grid_.cells[0].gap;
      packed.rows.back().trail = grid_.rows.back().trail;
    }
    if (has_word ? is_title() : is_figure(packed)) return add_title(std::move(packed));
    add_key();
    if (*columns_ != Columns::none && grid_.size() > 3) return add_unpaired();
    add_row(std::move(grid_)).second = std::move(packed);
  }

 private:
  static constexpr std::string_view delimiters = ",;\t|& ";

  [[nodiscard]] PlaceCounter counter() const { return {phrase_.place, phrase_.text.data()}; }
  [[nodiscard]] std::string_view bare() const { return trimmed(text_, " \t\n,;\"'*`."); }

  Item& add(Kind kind, std::string_view text = {}) {
    return items_->emplace_back(
        Item{.kind = kind, .place = phrase_.place, .text = std::string(text)});
  }

  void add_key() {
    if (phrase_.key != nullptr && key_.key != Key::row) items_->push_back(*phrase_.key);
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
    const bool is_moves = key_.role == Role::end && phrase_.is_list && !has_blank(grid_.cells) &&
                          !is_whole(grid_.cells);
    const bool is_name = grid_.size() == 1 && grid_.cells[0].value == Cell::word &&
                         !is_word(bare(), "true|false|default|standard");
    if (key_.key == Key::name && !is_board) {
      const std::string name = unquoted(trimmed(phrase_.text, " \t\n,"));
      add(Kind::text, name.size() > longest_title ? text_item(name, {}, false).text : name)
          .label = {Role::none, Key::name, false};
    } else if (is_moves || (key_.key == Key::figure && (!is_board || grid_.is_packed))) {
      add(Kind::text);
    } else if (key_.role == Role::goal && key_.is_known && has_real_word(text_) &&
               (is_name || (count_digits(text_) == 0 && is_word(first_word(bare()), "blank")))) {
      add(Kind::named_goal, bare()).label = key_;
    } else {
      return false;
    }
    return true;
  }

  /// `3x2`, `Size: 3`, `width 3`, `"shape": [2, 3]`, or `4x4 2`, whose count is left as a row.
  bool take_size() {
    if (grid_.size() > 3 || grid_.is_packed) return false;
    std::string_view value = bare();
    Cells cells = grid_.cells;
    Label label = key_;
    if (phrase_.key == nullptr && cells.size() > 1 && cells[0].value == Cell::word) {
      label = label_of(first_word(value), false);
      value = trimmed(value.substr(first_word(value).size()), " \t,;\"");
      cells = cells.subspan(1);
    }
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
    Item& item = add(Kind::size);
    item.size = size;
    if (shape && phrase_.key == nullptr && shape->width != shape->height)
      item.second = packed_grid(text_, counter());  // As `7x5` may be.
    if (shape && has_count) add_row({{cells[1]}, {{1}}});
    return true;
  }

  /// A delimiter within quotes is part of its field.
  [[nodiscard]] std::vector<std::string_view> fields_by(char delimiter) const {
    constexpr std::size_t most_fields = 100;  // Beyond them, it is a row of a large board.
    std::vector<std::string_view> fields;
    for (std::size_t from = 0, to = 0; to < text_.size(); from = to + 1) {
      to = std::min(text_.find_first_not_of(' ', from), text_.size());
      to = std::min(text_.find(delimiter, to + string_size(text_.substr(to))), text_.size());
      if (const auto field = trimmed(text_.substr(from, to - from)); !field.empty())
        fields.push_back(field);
      if (fields.size() > most_fields) return {};
    }
    return fields;
  }

  /// A line of a table, where a board has a field or a word of its own.
  bool take_fields() {
    const auto is_large = [](const Cell& cell) { return cell.is_odd() || cell.value > 99; };
    const bool is_plain = !grid_.is_packed &&
                          std::none_of(grid_.cells.begin(), grid_.cells.end(), is_large) &&
                          (text_.find_first_of(",;\t|&") == text_.npos ||
                           (!grid_.has_rows() && text_.find_first_of("\t&\"") == text_.npos));
    return !is_plain && std::any_of(delimiters.begin(), delimiters.end(),
                                    [&](char c) { return take_fields(c); });
  }

  bool take_fields(char delimiter) {
    const std::vector<std::string_view> fields = fields_by(delimiter);
    if (fields.size() < 2) return false;
    std::vector<Item> boards;
    std::string title;
    Label label;
    std::size_t board = 0;  // The most cells in a field that is like a board,
    std::size_t row = 0;    // and in one that is like a row.
    for (PlaceCounter place_of = counter(); const std::string_view field : fields) {
      const Place place = place_of(field.data());
      Grid grid = grid_of(field, place_of);
      const bool is_board =
          grid.is_board_like(4) &&
          (grid.size() > 7 || (delimiter != ' ' && !grid.is_packed && !phrase_.is_list));
      const bool has_cells =
          count<&Cell::is_number>(grid.cells) > 2 * count<&Cell::is_odd>(grid.cells);
      if (has_cells) (is_board ? board : row) = std::max(is_board ? board : row, grid.size());
      if (has_cells && grid.size() > 3) {
        boards.push_back({.kind = Kind::row,
                          .place = grid.cells[0].place,
                          .grid = std::move(grid),
                          .label = label.is_known ? label : Label(),
                          .is_field = true});
        label = {};
      } else if (*columns_ != Columns::none && tiles::named_goal(unquoted(field))) {
        boards.push_back({.kind = Kind::named_goal, .place = place, .text = unquoted(field)});
      } else if (has_letter(field)) {
        label = label_of(field, false);
        if (!label.is_known || label.role == Role::none) title.append(" ").append(unquoted(field));
      }
    }
    if (2 * row >= board) return false;
    add_key();
    if (!title.empty()) add(Kind::text, text_item(title, {}, false).text).label.is_known = false;
    add_boards(boards);
    return true;
  }

  void add_boards(std::vector<Item>& boards) {
    // Beside a whole board, a long number that is none is a figure.
    const auto is_good = [](const Item& item) {
      return !item.grid.is_packed && is_whole(item.grid.cells);
    };
    const auto is_figure = [](const Item& item) {
      return item.grid.is_packed && !is_whole(item.grid.cells);
    };
    if (std::any_of(boards.begin(), boards.end(), is_good)) std::erase_if(boards, is_figure);
    if (*columns_ != Columns::none) {
      if (*columns_ == Columns::goal_then_start) std::swap(boards.front(), boards.back());
      if (boards.size() != 2 || boards[0].kind != Kind::row) return add_unpaired();
      boards[0].label.role = Role::start;
      boards[1].label.role = Role::own_goal;
    }
    for (Item& board : boards) items_->push_back(std::move(board));
  }

  /// Cells after a label that has no colon, or before a remark: `easy 1 2 3/4 6 8/7 0 5 in five`.
  bool take_labelled() {
    std::string_view run;  // The longest that has no odd word.
    const char* from = nullptr;
    for (Words words(text_); words.next();) {
      const char* to = words.word.data() + words.word.size();
      from = value_of(words.word) <= Cell::word ? nullptr
             : from != nullptr                  ? from
                                                : words.word.data();
      if (from != nullptr && static_cast<std::size_t>(to - from) > run.size()) run = {from, to};
    }
    if (run.empty() || phrase_.is_list) return false;
    const std::string_view before = trimmed({text_.data(), run.data()});
    const std::string_view after =
        trimmed({run.data() + run.size(), text_.data() + text_.size()}, " \t,;.\"'|");
    if (count_numbers(before) > (has_real_word(before) ? 2U : 0U) || before.ends_with('/') ||
        count_numbers(after) > 2 || after.starts_with('/') ||
        !(after.empty() || has_real_word(after)))
      return false;
    Item label = text_item(has_letter(before) ? before : after, phrase_.place, false);
    Grid cells = grid_of(run, counter());
    const bool is_named = label.label.names_board() && label.label.is_known && after.empty();
    const bool is_board =
        cells.is_board_like() && has_blank(cells.cells) && (!cells.is_packed || cells.size() > 7);
    if (!is_board && !(is_named && cells.size() > 2)) return false;
    add_key();
    items_->push_back(std::move(label));
    add_row(std::move(cells)).grid.cells[0].gap.spaces = Gap::most;
    return true;
  }

  /// Whether a phrase with words is text. One word among small numbers is a blank or a slip.
  [[nodiscard]] bool is_title() const {
    const std::size_t numbers = count<&Cell::is_number>(grid_.cells);
    if (numbers >= board_like_cells || (!has_letter(text_) && count_digits(text_) > 0))
      return false;
    if (phrase_.is_list && phrase_.is_nested && phrase_.key == nullptr && count_digits(text_) > 0 &&
        grid_.size() == 1)
      return false;
    const bool has_prose = std::count_if(text_.begin(), text_.end(), is_letter) > 2;
    if (!has_prose && (count_digits(text_) > 3 || phrase_.is_list)) return false;
    if (numbers == 0 || label_of(text_, false).is_known)
      return numbers == 0 || has_real_word(text_);
    if (!has_real_word(text_) || phrase_.is_list) return false;
    if (is_in('|', text_) && grid_.cells[0].is_number() && 2 * numbers >= grid_.size())
      return false;
    const bool are_high = is_part_of_more(grid_.cells);
    if (grid_.has_words) return are_high || 2 * numbers <= grid_.size() + 1;
    const bool is_ruled =
        is_in('|', text_) || (is_in('/', text_) && (numbers < 2 || grid_.cells[0].is_number()));
    const std::size_t most =
        1U + (is_in(' ', text_) ? 1U : 0U) + (grid_.cells[0].is_odd() ? 1U : 0U);
    return !is_ruled && (numbers < 2 || (numbers <= most && are_high));
  }

  /// Whether the numbers after a key are too few for a row.
  [[nodiscard]] bool is_figure(const Grid& packed) const {
    if (phrase_.key == nullptr || key_.key == Key::row || grid_.size() > 2 ||
        trimmed(text_).starts_with('|'))
      return false;
    if (!phrase_.is_nested && packed.size() > 5 && TileSet(packed.cells).repeats() == 0)
      return false;
    if (!key_.names_board() || grid_.size() == 2 || phrase_.is_list) return !key_.names_board();
    return packed.size() < 3 || (key_.role == Role::none && !is_whole(packed.cells));
  }

  void add_title(Grid packed) {
    Item title = text_item(phrase_.text, phrase_.place, false);
    if (phrase_.key != nullptr) {
      if (title.text.empty() && !phrase_.is_list) return add_key();
      if (packed.size() > 3 && is_whole(packed.cells) && has_blank(packed.cells)) {
        add(Kind::fault,
            "this has two readings, a figure and a board; put spaces between the cells of a board, "
            "or // before a figure");
        return;
      }
      // A key whose value is no board is no label of the next one.
      const bool is_shown = !phrase_.is_nested && key_.role != Role::own_goal;
      title.text = is_shown ? concat({phrase_.key->text, ": ", title.text}) : "";
      title.label = {is_shown && key_.role == Role::goal ? Role::doubtful : Role::none};
      title.is_key = true;
    } else if (!phrase_.is_nested && has_letter(text_)) {
      take_header(title);
    }
    if (!grid_.has_words && !phrase_.is_nested &&
        (title.is_key || !title.label.is_known || !has_letter(text_)))
      title.second = packed.empty() || grid_.size() > 1 ? std::move(grid_) : std::move(packed);
    if (!title.text.empty() || !title.second.empty() || title.is_key)
      items_->push_back(std::move(title));
  }

  /// A title such as `id,start,goal` heads columns, until the next title.
  void take_header(Item& title) {
    *columns_ = Columns::none;
    for (const char delimiter : delimiters.substr(0, 5)) {
      bool has_start = false;
      bool has_goal = false;
      for (const std::string_view field : fields_by(delimiter)) {
        const Label label = label_of(field, true);
        if (!label.is_known || !label.names_board() || label.role == Role::end) continue;
        const bool is_goal = label.role >= Role::goal;
        if (*columns_ == Columns::none && (is_goal ? has_start : has_goal))
          *columns_ = is_goal ? Columns::start_then_goal : Columns::goal_then_start;
        (is_goal ? has_goal : has_start) = true;
      }
    }
    if (*columns_ != Columns::none) title = {Kind::text, title.place, {}, {}, {}, {}, {}, true};
  }

  Phrase phrase_;
  std::deque<Item>* items_;
  Columns* columns_;
  std::string_view text_;
  Grid grid_;
  Label key_;
};

}  // namespace wend::detail::io
