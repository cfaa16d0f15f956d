// Keeps what the titles, keys and objects before a board say about it.
#pragma once

#include "wend/tiles/io/scanner.hpp"

namespace wend::detail::io {

/// What was said of one board.
struct Statements {
  Size size{};
  Label label{};                ///< The last one with a role.
  std::size_t label_depth = 0;  ///< The objects around that label.
  std::string title{};
  bool is_title_generic = true;
  std::optional<SyntaxError> error{};
  std::optional<SyntaxError> note{};     ///< A title that may have meant the goal.
  std::optional<SyntaxError> skipped{};  ///< A title that may have been a board, or changed one.
};

class Preamble {
 public:
  using Kind = Item::Kind;

  /// The last size outside an object with boards. It shapes each later flat list that it fits.
  Size lasting_size;

  /// Takes an item that is no row, and that has just left the scanner.
  void take(const Item& item, Scanner& items) {
    if (item.kind == Kind::text || item.label.names_goal) take_title(item);
    if (item.kind == Kind::size) take_size(item.size);
    if (item.kind == Kind::object_start) objects_.push_back(look_through_object(items));
    if (item.kind != Kind::object_end) return;
    const Object& object = objects_.back();
    if (!object.has_board && object.size.is_stated()) lasting_size = object.size;
    if (object.has_board) next_ = {};
    objects_.pop_back();
    least_depth_ = std::min(least_depth_, depth());
  }

  void take_role(const Label& label) {
    // `End` closes one board as well as it opens another.
    const bool lapses =
        label.names_board && (next_.label.role == Role::end || next_.label.is_plural);
    if (label.role == Role::none && !lapses) return;
    next_.label = label;
    next_.label_depth = depth();
  }

  /// Hands over the statements about the board that begins now.
  Statements start_board() {
    Statements said = std::exchange(next_, {});
    for (Object& object : objects_) {
      object.has_board = true;
      if (!object.name.empty()) said.title = object.name;
      if (object.size.is_stated()) said.size = object.size;
    }
    if (said.label.role != Role::none) said.note.reset();
    if (said.label.is_plural && said.label.role == Role::goal) {
      take_role(said.label);
      said.error = {goals_place_, "these goals could go with any board; put each beside its own"};
    }
    return said;
  }

  /// At the end of the text: the place of a last `Goal:` that no board followed.
  [[nodiscard]] std::optional<Place> empty_goal() const {
    return next_.label.needs_board && !next_.label.is_plural ? std::optional(goals_place_)
                                                             : std::nullopt;
  }

  [[nodiscard]] const Size& size() const { return next_.size; }
  [[nodiscard]] std::size_t depth() const { return objects_.size(); }
  /// The fewest objects that were open since the last call.
  std::size_t take_least_depth() { return std::exchange(least_depth_, depth()); }

 private:
  struct Object {
    Size size{};
    std::string name{};
    bool has_board = false;
    bool is_cut = false;  ///< It was too long to look through.
  };

  void take_title(const Item& item) {
    const Label& label = item.label;
    take_role(label);
    if (label.is_plural || label.needs_board) goals_place_ = item.place;
    if (label.may_be_by_tile) {
      next_.skipped = {item.place, "what follows is read as the tile in each cell, row by row"};
    }
    if (label.is_by_tile) {
      next_.error = {
          item.place,
          "this lists the cell of each tile; list the tile in each cell instead, row by row"};
    }
    if (label.names_goal && label.role == Role::none) {
      next_.note = {item.place,
                    "this is read as a title; if a goal follows, write only Goal: above it"};
    }
    const Cells cells = item.second.cells;
    const bool may_be_faulty = cells.size() == 9 || (cells.size() == 6 && cells[3].starts_row());
    if (item.second.is_packed && has(item.text, is_digit) && count<&Cell::is_blank>(cells) < 2 &&
        (may_be_faulty || (cells.size() > 3 && has_blank(cells) && is_full_set(cells)))) {
      next_.skipped = {item.place,
                       "this is read as a title; if it is a board, put spaces between its cells"};
    }
    if (!item.second.is_packed && count<&Cell::is_number>(cells) > 6)
      next_.skipped = {item.place, "this is read as a title, as its numbers make no whole board"};
    if (cell_count(item.size.hint) > 0) lasting_size = {item.place, item.size.hint};
    const bool is_title =
        (has(item.text, is_letter) || has(item.text, is_digit)) && label.key != Label::Key::row;
    const bool is_key = depth() > 0 && (label.is_generic || label.key == Label::Key::name);
    if (!is_title || is_key || (label.is_generic && !next_.is_title_generic)) return;
    next_.title = item.text;
    next_.is_title_generic = label.is_generic;
  }

  void take_size(const Size& size) {
    if (objects_.empty()) return next_.size.merge(size);
    Object& object = objects_.back();
    const Shape known = object.size.likely();
    object.size.merge(size);
    if (object.is_cut && object.has_board && object.size.likely() != known) {
      throw SyntaxError{size.place,
                        "the boards before this size were read without it; put it first"};
    }
  }

  /// Finds an object's size and name, which may follow its boards, unless those are very many.
  static Object look_through_object(Scanner& items) {
    Object object;
    std::size_t boards = 0;
    std::size_t depth = 0;
    for (std::size_t at = 0, weight = 0; weight < (boards > 2 ? 1U << 18 : 1U << 24); ++at) {
      const Item& item = items.peek(at);
      if (item.kind >= Kind::failure || (item.kind == Kind::object_end && depth-- == 0))
        return object;
      if (item.kind == Kind::object_start) ++depth;
      if (depth == 0 && item.kind == Kind::size) object.size.merge(item.size);
      if (depth == 0 && item.label.key == Label::Key::name && !item.label.is_generic)
        object.name = item.text;
      boards += count<&Cell::is_blank>(item.row.cells);
      weight +=
          item.row.cells.size() + 64;  // In cells, of which an item's own memory is worth some.
    }
    object.is_cut = true;
    return object;
  }

  Statements next_;
  Place goals_place_;
  std::vector<Object> objects_;
  std::size_t least_depth_ = 0;
};

}  // namespace wend::detail::io
