// Stage 5, boards: a block gets its shape, and becomes a board or an error.
#pragma once

#include "wend/tiles/io/block.hpp"
#include "wend/tiles/io/flat_line.hpp"

namespace wend::tiles {

struct ReadOptions {
  std::string name{};            ///< Begins each message; usually the file's.
  std::optional<Shape> shape{};  ///< Shapes flat lists. A board of another shape is an error.
  std::string shape_name = "ReadOptions::shape";  ///< What messages call `shape`.
  bool pairs = false;                             ///< Each board is followed by its goal.
  std::optional<Goal> goal{};  ///< For boards that have none. A different one is an error.
  std::string goal_name = "ReadOptions::goal";
  std::string pairs_name = "ReadOptions::pairs";
  std::uint64_t max_bytes = 0;  ///< If not 0, a board that would take more to read is an error.
};

}  // namespace wend::tiles

namespace wend::detail::io {

/// What stands before a block.
struct Context {
  const Size* size = nullptr;
  bool has_header = false;
  bool has_title = false;
  bool starts_list = false;     ///< It is the first in a list of lists.
  std::optional<Shape> last{};  ///< Of the board before it.
};

class BoardBuilder {
 public:
  BoardBuilder(Scanner& items, const tiles::ReadOptions& options)
      : items_(&items), options_(&options) {}

  Size lasting_size;  ///< The last outside an object. It shapes each flat list that it fits.

  /// The shape that the block's rows give; nothing for a flat list. Call it before `build`.
  std::optional<Shape> rows_of(const RowBlock& block, const Context& context) {
    context_ = context;
    const Item& first = items_->peek();
    const std::size_t cells = block.grid.size();
    std::optional<Shape> rows = likely_shape(block.grid);
    // Prolog's `start(1/2/3/4/6/8/7/0/5)` is a flat list.
    if (rows && rows->width == 1 && block.lines == 1 && first.is_list && cells > 8 &&
        is_square(cells))
      return {};
    if (rows && rows->width == 1 && block.lines > 1 && is_square(cells) && first.outer == 0) {
      if (known_shape(cells) || context_.has_header) return {};
      refuse_both(first.place, *rows);
    }
    if (rows || !first.is_list) return rows;
    const bool is_only_row = first.outer == '[' && context_.starts_list &&
                             items_->peek(block.end).kind == Kind::list_end;
    if (!is_only_row || known_shape(cells)) return {};
    rows = {static_cast<int>(cells), 1};
    if (cells == 1 || !is_square(cells)) return rows;
    refuse_both(first.place, *rows);
  }

  tiles::Board<> build(RowBlock& block, std::optional<Shape> rows) {
    Grid& grid = block.grid;
    const Item& first = items_->peek();
    const bool is_line = !rows && !first.is_list && !first.is_field && !grid.is_packed;
    if (!grid.odd_word.empty() && !block.tiles.is_whole() &&
        (!is_line || layouts_of(grid.cells, 0).empty()))
      refuse_odd_word(grid);
    if (rows && block.width > 2 && block.lines > block.width + 1 &&
        block.tiles.repeats() > block.width)
      refuse(
          first.place,
          {"these ", block.lines,
           " rows are neither one board nor several whole ones; put an empty line between boards"});
    if (rows) make_even(grid, static_cast<std::size_t>(rows->width));
    const std::size_t full = grid.size() + 1;
    if (!rows && full > 3 && !block.tiles.has_blank() &&
        (is_square(full) || cell_count(known_shape(full).value_or(Shape())) == full))
      fill_empty_field(grid);
    const Cells cells = is_line && grid.size() > 1 ? tiles_in_line(block) : grid.cells;
    const Shape shape = context_.size->is_stated() ? context_.size->agreed(rows, cells.size())
                        : rows                     ? *rows
                               : known_shape(cells.size()).value_or(square_within(cells.size()));
    if (options_->shape && (shape != options_->shape || cell_count(shape) != cells.size())) {
      refuse(
          first.place,
          {options_->shape_name, " says ", to_string(*options_->shape), " (columns by rows), but ",
           shape != options_->shape ? "this board is " + to_string(shape)
                                    : "there are " + counted(cells.size(), "cell")});
    }
    if (cell_count(shape) != cells.size()) refuse_length(cells);
    if (cells.size() == 1 && is_line && !context_.size->is_stated() &&
        (context_.has_title || context_.has_header || context_.last.value_or(shape) != shape))
      refuse(first.place, {"this has two readings, a 1x1 board and a stray cell; write the board "
                           "as [0], or leave the cell out"});
    if (is_single_line(shape) && !has_blank(cells))
      refuse(first.place, {"there is no blank; write it as 0"});
    return checked_board(cells, shape);
  }

 private:
  /// The shape for so many cells that the text gives, or else the caller, or else an earlier size.
  [[nodiscard]] std::optional<Shape> known_shape(std::size_t cells) const {
    if (context_.size->is_stated()) return context_.size->shape_for(cells);
    return options_->shape || !lasting_size.is_stated() ? options_->shape
                                                        : lasting_size.shape_for(cells);
  }

  [[nodiscard]] std::string advice() const {
    return concat({"; divide the rows with / or give ", options_->shape_name});
  }

  [[noreturn]] void refuse_both(Place place, Shape line) const {
    refuse(place,
           {"this has two readings, a ", to_string(line), " board and a ",
            to_string(square_within(static_cast<std::size_t>(line.cells()))), " one", advice()});
  }

  [[noreturn]] void refuse_length(Cells cells) const {
    const std::size_t size = cells.size();
    const std::string cause = concat({size, " cells do not make a square"});
    if (!has_blank(cells) && is_square(size + 1))
      refuse(cells[0].place, {cause, ", and there is no blank; write it as 0"});
    auto height = static_cast<std::size_t>(square_within(size).height);
    while (size % height != 0) --height;
    refuse(cells[0].place, {cause, ", though they could be ", size / height, "x", height, " or ",
                            height, "x", size / height, advice()});
  }

  /// Without its index and its length.
  Cells tiles_in_line(const RowBlock& block) {
    const Cells line = block.grid.cells;
    Cells peers[2];
    for (std::size_t at = block.end, found = 0;
         found < 2 && at < block.end + 6 && !items_->is_idle(at); ++at) {
      const Item& item = items_->peek(at);
      if (item.kind != Kind::gap && item.grid.size() < 3) break;
      if (item.grid.rows.size() == 1 && !item.is_list && !item.is_field)
        peers[found++] = item.grid.cells;
    }
    const auto is_break = [](const Cell& a, const Cell& b) { return b.value != a.value + 1; };
    if (!context_.last && line.size() > 3 && line[1].gap.delimiters > 0 &&
        peers[0].size() >= line.size() &&
        std::adjacent_find(line.begin(), line.end(), is_break) == line.end()) {
      refuse(line[0].place, {"this has two readings, a header of column numbers and a board; put "
                             "// before a header, or brackets around a board"});
    }
    const Size& size = *context_.size;
    if (context_.has_title || context_.has_header || size.place.line > last_line_) layout_.reset();
    last_line_ = line[0].place.line;
    const auto known = size.is_stated() && size.number == 0 && cell_count(size.sides) > 0
                           ? size.sides
                           : known_shape(line.size());
    const auto layout = choose_layout(line, peers, layout_,
                                      static_cast<std::size_t>(std::min<std::uint64_t>(
                                          known ? cell_count(*known) : 0, huge_number)));
    if (layout && layout->is_whole_in(line)) layout_ = layout;
    return layout ? layout->of(line) : line;
  }

  Scanner* items_;
  const tiles::ReadOptions* options_;
  Context context_;
  std::optional<Layout> layout_;  ///< Of the last flat line, which is `last_line_`.
  std::uint32_t last_line_ = 0;
};

}  // namespace wend::detail::io
