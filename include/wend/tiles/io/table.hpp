// Stage 3, tables: finds the boards on a line where each has a field or a word of its own.
#pragma once

#include "wend/tiles/io/item.hpp"
#include "wend/tiles/io/marks.hpp"

namespace wend::detail::io {

inline constexpr std::string_view field_delimiters = ",;\t|&";

/// Without the empty ones. A delimiter within quotes is part of its field.
inline std::vector<std::string_view> fields_of(std::string_view text, char delimiter) {
  constexpr std::size_t most_fields = 100;  // Beyond them, it is a row of a large board.
  std::vector<std::string_view> fields;
  for (std::size_t from = 0, to = 0; to < text.size(); from = to + 1) {
    to = std::min(text.find_first_not_of(' ', from), text.size());
    to = std::min(text.find(delimiter, to + string_size(text.substr(to))), text.size());
    if (const auto field = trimmed(text.substr(from, to - from)); !field.empty())
      fields.push_back(field);
    if (fields.size() > most_fields) return {};
  }
  return fields;
}

/// What a table's header says about the two boards on each of its lines.
enum class Columns : std::uint8_t { none, start_then_goal, goal_then_start };

/// Of a title such as `id,start,goal`.
inline Columns columns_of(std::string_view title) {
  for (const char delimiter : field_delimiters) {
    std::optional<bool> is_first_a_goal;
    for (const std::string_view field : fields_of(title, delimiter)) {
      const Label label = label_of(field, true);
      if (!label.is_known || !label.names_board() || label.role == Role::end) continue;
      const bool is_goal = label.role >= Role::goal;
      if (is_first_a_goal == !is_goal)
        return is_goal ? Columns::start_then_goal : Columns::goal_then_start;
      is_first_a_goal = is_goal;
    }
  }
  return Columns::none;
}

struct TableLine {
  std::string title{};
  std::vector<Item> boards{};  ///< Under a header with a goal, its names too.
};

/// So many characters are a 3x3 board, even if it lost one.
inline constexpr std::size_t long_field = 8;

/// Nothing unless some field is like a board of `least` cells or more, and none is like a row of a
/// larger one.
inline std::optional<TableLine> table_line(std::span<const std::string_view> fields,
                                           PlaceCounter place_of, std::size_t least,
                                           Columns columns) {
  if (fields.size() < 2) return std::nullopt;
  TableLine line;
  Label label;
  std::size_t board = 0;  // The most cells in a field that is like a board,
  std::size_t row = 0;    // and in one that is like a row.
  bool has_whole = false;
  for (const std::string_view field : fields) {
    const Place place = place_of(field.data());
    Grid grid = grid_of(field, place_of);
    const bool has_cells =
        count<&Cell::is_number>(grid.cells) > 2 * count<&Cell::is_odd>(grid.cells);
    const bool is_board =
        grid.is_board_like(4) && grid.size() >= (grid.is_packed ? long_field : least);
    if (has_cells && is_board) board = std::max(board, grid.size());
    if (has_cells && !is_board && !grid.is_packed) row = std::max(row, grid.size());
    if (has_cells && grid.size() > 3) {
      has_whole = has_whole || (!grid.is_packed && is_whole(grid.cells));
      line.boards.push_back({.kind = Kind::row,
                             .place = grid.cells[0].place,
                             .grid = std::move(grid),
                             .label = std::exchange(label, {}),
                             .is_field = true});
    } else if (columns != Columns::none && tiles::named_goal(unquoted(field))) {
      line.boards.push_back({.kind = Kind::named_goal, .place = place, .text = unquoted(field)});
    } else if (has_letter(field)) {
      label = label_of(field, false);
      if (!label.is_known) label = {};
      if (label.role == Role::none) line.title.append(" ").append(unquoted(field));
    }
  }
  // Beside a whole board, a long number that is none is a figure.
  std::erase_if(line.boards, [&](const Item& item) {
    return has_whole && item.grid.is_packed && !is_whole(item.grid.cells);
  });
  return 2 * row < board ? std::optional(std::move(line)) : std::nullopt;
}

}  // namespace wend::detail::io
