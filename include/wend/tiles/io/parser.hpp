// Runs stages 4 to 6: finds each board, and holds it against what the text states about it.
#pragma once

#include "wend/tiles/io/finder.hpp"
#include "wend/tiles/io/flat_list.hpp"
#include "wend/tiles/io/preamble.hpp"

namespace wend::detail::io {

/// A board, a goal that is only named, or the error that stands in the place of one.
struct Entry {
  std::optional<tiles::Board<>> board{};
  std::optional<tiles::Goal> goal{};
  std::optional<SyntaxError> error{};
  std::optional<SyntaxError> note{};
  Place place{};
  std::string title{};
  Role role = Role::none;
  std::size_t depth = 0;        ///< The objects around it; for a goal, around its key.
  std::size_t least_depth = 0;  ///< The fewest that were open since the entry before it.
  bool is_in_header = false;    ///< As a goal, it is for no board before it.
  bool is_in_column = false;    ///< Its goal, or its board, must be on its line.
  bool is_used = false;
};

class Parser {
 public:
  using Kind = Item::Kind;

  Parser(tiles::TextSource source, GivenShape given, bool pairs)
      : items_(std::move(source)), given_(std::move(given)), pairs_(pairs) {}

  /// Appends at least one entry, or gives false at the end of the text.
  bool read(std::deque<Entry>& entries) {
    const std::size_t before = entries.size();
    entries_ = &entries;
    try {
      while (entries.size() == before && !is_over_) step();
    } catch (SyntaxError& error) {
      add({.error = std::move(error)});
    }
    return entries.size() > before;
  }

  /// Whether nothing of another board, or of a goal's label, has arrived yet.
  bool is_idle() {
    for (std::size_t at = 0; at < most_texts_between; ++at) {
      if (items_.is_idle(at)) return true;
      const Item& item = items_.peek(at);
      if (item.kind <= Kind::named_goal || item.kind >= Kind::failure ||
          item.label.role == Role::goal)
        break;
    }
    return false;
  }

 private:
  void step() {
    const Shape likely = given_.shape.value_or(preamble_.size().likely());
    BoardFinder finder(items_, cell_count(likely), next_index_, boards_ == 0);
    std::optional<Block> block = finder.find();
    if (!block) return pass_item();
    const bool may_be_one_cell = last_shape_ == Shape{1, 1} || preamble_.size().is_stated();
    if (!may_be_one_cell && finder.is_end_mark(*block)) return items_.drop(block->to);
    const HeaderContext context = block->from > 0 ? finder.context_of(*block) : HeaderContext();
    std::vector<Cell> header;
    for (; block->from > 0; --block->from, --block->to) {
      header.insert(header.end(), items_.peek().row.cells.begin(), items_.peek().row.cells.end());
      pass_item();
    }
    read_board(*block, header, context);
  }

  void add(Entry entry) {
    entry.least_depth = preamble_.take_least_depth();
    entries_->push_back(std::move(entry));
  }

  void pass_item() {
    const Item item = std::move(items_.peek());
    items_.drop(1);
    is_over_ = item.kind >= Kind::failure;
    if (item.kind == Kind::failure) throw SyntaxError{item.place, item.text};
    if (const auto place = is_over_ && boards_ > 0 ? preamble_.empty_goal() : std::nullopt) {
      return add(
          {.error = SyntaxError{*place, "no board follows this label; write the goal below it"},
           .place = *place,
           .role = Role::goal});
    }
    if (item.kind == Kind::end) return check_end();
    if (item.kind != Kind::named_goal) return preamble_.take(item, items_);
    const std::optional<tiles::Goal> goal = tiles::named_goal(item.text);
    Entry entry{.goal = goal.value_or(tiles::Goal()),
                .place = item.place,
                .role = Role::goal,
                .depth = preamble_.depth()};
    if (!goal) entry.error = {item.place, not_a_goal(item.text)};
    add(std::move(entry));
  }

  void check_end() const {
    const Size& size = preamble_.size();
    if (size.is_stated() && (boards_ == 0 || !size.fits(last_shape_))) throw lonely(size);
    if (boards_ == 0)
      throw SyntaxError{
          {}, "there is no board, only empty lines or text; write one as 1 2 3/4 6 8/7 0 5"};
    const auto stated = static_cast<std::uint64_t>(count_ ? count_->value : 0);
    if (!count_ || stated == boards_ || stated == boards_ - goals_ ||
        (pairs_ && 2 * stated == boards_))
      return;
    throw SyntaxError{count_->place, "as a count of boards this number is wrong, since there " +
                                         std::string(boards_ == 1 ? "is " : "are ") +
                                         std::to_string(boards_) +
                                         ", and it is not their size either"};
  }

  static SyntaxError lonely(const Size& size) {
    if (cell_count(size.likely()) > 0) within_limits(size.likely(), size.place);
    return {size.place, "this reads as a size line, but no board follows it"};
  }

  void read_board(Block& block, Cells header, const HeaderContext& context) {
    preamble_.take_role(items_.peek().label);
    Statements said = preamble_.start_board();
    Entry entry{
        .place = block.cells[0].place, .title = std::move(said.title), .role = said.label.role};
    const bool is_goal = entry.role >= Role::end;
    pairs_ = pairs_ || entry.role == Role::start_then_goal || entry.role == Role::goal_then_start;
    entry.depth = is_goal ? said.label_depth : preamble_.depth();
    if (!said.size.is_stated() && entry.depth == 0) take_sizes_below(block, said.size);
    const auto& runs = items_.runs_from(std::max(entry.place.line - 1, last_line_ + 1));
    last_line_ = block.cells.back().place.line;
    in_columns_ = in_columns_ || said.label.heads_columns;
    entry.is_in_column = in_columns_ && last_line_ == entry.place.line;
    try {
      throw_known_error(said, block);
      check_lines_beside(block, runs);
      if (header.empty() && is_leftover(block))
        throw SyntaxError{entry.place, "these rows may belong to the faulty board above"};
      if (!block.rows)
        fill_empty_field(block.cells, said.size.is_stated() ? said.size : as_size(header));
      if (!header.empty()) take_header(header, context, block, said.size);
      const bool had_range = range_.has_value();
      entry.board = build(block, said.size);
      last_shape_ = entry.board->shape();
      entry.note = boards_ > 0 && said.note ? said.note : note_on(block, entry.title);
      may_follow_header_ = boards_ == 0 && entry.note;
      if (!had_range && is_lone_index(block))
        entry.note = {entry.place, "this first number is read as an index, and not as a tile"};
      if (said.skipped) entry.note = said.skipped;
    } catch (SyntaxError& error) {
      entry.error = std::move(error);
      faulty_line_ = block.cells.back().place.line;
      faulty_width_ = block.ends.size() > 1 || block.width < 7 ? block.width : 0;
    }
    if (said.size.is_stated() && preamble_.depth() == 0) preamble_.lasting_size = said.size;
    items_.drop(block.to);
    ++boards_;
    goals_ += is_goal ? 1 : 0;
    next_index_ += is_goal || next_index_ == Cell::huge ? 0 : 1;
    add(std::move(entry));
  }

  static void throw_known_error(Statements& said, Block& block) {
    if (said.error) throw std::move(*said.error);
    // A word may be the blank only where the rest is a whole board.
    if (!block.odd_word.empty() && !block.is_whole)
      throw SyntaxError{block.odd_place, not_a_tile(block.odd_word)};
    if (block.error) throw std::move(*block.error);
  }

  /// A title or a comment right above or below the rows must not have the tiles of one more.
  void check_lines_beside(const Block& block, const std::deque<NumberRun>& runs) const {
    if (runs.empty() || !block.is_whole || block.ends.size() < 2 || block.width < 3) return;
    const std::size_t blanks = has_blank(block.cells) ? 1 : 0;
    for (auto run = runs.begin(); run != runs.end() && run->line <= last_line_ + 1; ++run) {
      if (run->first + blanks != block.cells.size() + 1 || run->size > block.width ||
          run->size + 1 < block.width + blanks)
        continue;
      throw SyntaxError{{run->line, 1},
                        "this line has the tiles of one more row; write only its cells, or set it "
                        "off with an empty line"};
    }
  }

  /// Whether plain rows go on from a faulty board, and are too few or too short for one like it.
  [[nodiscard]] bool is_leftover(const Block& block) const {
    return (block.ends.size() > 1 || (!block.rows && block.width < 7)) && faulty_width_ > 0 &&
           block.cells[0].place.line == faulty_line_ + 1 &&
           std::min(block.width, block.ends.size()) < std::max(block.width, faulty_width_ - 1);
  }

  /// As YAML may have them, right below a flat list.
  void take_sizes_below(Block& block, Size& size) {
    if (!items_.peek().is_list || block.rows) return;
    Size below;
    std::size_t at = block.to;
    for (; at < block.to + 2 && !items_.is_idle(at) && items_.peek(at).kind == Kind::size; ++at) {
      below.merge(items_.peek(at).size);
    }
    if (!below.is_stated() || below.may_turn || !below.shape_for(block.cells.size())) return;
    size = below;
    block.to = at;
  }

  void fill_empty_field(std::vector<Cell>& cells, const Size& size) const {
    const std::size_t full = cells.size() + 1;
    const bool fits = size.shape_for(full) ||
                      cell_count(given_.shape.value_or(preamble_.lasting_size.sides)) == full;
    if (const auto at = fits && !has_blank(cells) ? empty_field(cells) : std::nullopt) {
      cells.insert(cells.begin() + static_cast<std::ptrdiff_t>(*at), Cell{cells.front().place});
    }
  }

  void take_header(Cells numbers, HeaderContext board, const Block& block, Size& size) {
    // The lines under a count or a size may each have an index and a length.
    const auto ranges = block.rows || block.is_whole || block.is_packed
                            ? std::vector<TileRange>()
                            : tile_ranges(block.cells, given_.shape);
    board.cells = ranges.empty() ? block.cells.size() : cell_count(ranges[0].shape);
    const std::optional<Header> header = read_header(numbers, board);
    if (!header) {
      if (numbers.size() < 3) stated_shape(board.rows, board.cells, as_size(numbers));
      throw SyntaxError{numbers[0].place,
                        "these numbers are no size, count or index of the board below; correct "
                        "them or leave them out"};
    }
    if (header->size.is_stated() && ranges.empty()) {
      if (size.is_stated()) stated_shape(board.rows, board.cells, size);
      if (!size.is_stated() || size.number > 0) size = header->size;
    }
    // A first number of 1 is a count until a 2 shows it to be an index.
    if (count_ && count_->value == 1 && numbers[0].value == next_index_) count_.reset();
    if (header->count) count_ = header->count;
    if (board.is_first && numbers[0].value == 0) next_index_ = 0;
    if (!header->blank_cell) return;
    const Shape shape = within_limits(stated_shape(board.rows, board.cells, size), size.place);
    add({.goal = tiles::Board<>(shape, tiles_around(*header->blank_cell, board.cells)),
         .place = numbers.back().place,
         .role = Role::goal,
         .is_in_header = true});
  }

  /// A flat list takes the size that is stated or given, or else a lasting one, or is a square.
  tiles::Board<> build(const Block& block, const Size& size) {
    const Cells cells = block.cells;
    const Place place = cells[0].place;
    if (block.rows || size.is_stated()) {
      const Shape shape = stated_shape(block.rows, cells.size(), size);
      if (given_.shape.value_or(shape) == shape) return checked_board(cells, shape);
      throw given_.against(place,
                           (block.rows ? "the rows make " : "the size says ") + to_string(shape));
    }
    const Size& lasting = preamble_.lasting_size;
    const auto known =
        given_.shape || !lasting.is_stated() ? given_.shape : lasting.shape_for(cells.size());
    if (known && cell_count(*known) == cells.size()) return checked_board(cells, *known);
    const Item& first = items_.peek();
    const bool is_lone_number = cells.size() == 1 && !cells[0].is_blank() && !first.is_list;
    if (is_lone_number) throw lonely(as_size(cells));
    const bool is_column = block.ends.size() > 1;
    const bool is_row = first.is_first_inner && items_.peek(block.to).kind == Kind::list_end;
    if (!known && cells.size() > 1 && (is_column || is_row)) {
      const auto length = static_cast<int>(cells.size());
      const Shape line = is_column ? Shape{1, length} : Shape{length, 1};
      if (!is_square(cells.size())) return checked_board(cells, line);
      throw SyntaxError{place, "this has two readings, a " + to_string(line) + " board and a " +
                                   to_string(square_within(cells.size())) + " one; " +
                                   given_.advice()};
    }
    if (!known && is_square(cells.size())) return checked_board(cells, square_within(cells.size()));
    const Cells next = items_.is_idle(block.to) ? Cells() : items_.peek(block.to).row.cells;
    const bool is_plain = block.is_packed || (!range_ && !may_follow_header_ &&
                                              cell_count(last_shape_) + 1 == cells.size());
    return board_in_line(cells, next, is_plain, given_, range_);
  }

  /// Whether the line's index could be a tile typed twice, as the next line has none.
  bool is_lone_index(const Block& block) {
    if (!range_ || range_->lead != 1) return false;
    const std::size_t index = block.cells[0].tile();
    if (index == 0 || index >= cell_count(range_->shape)) return false;
    return items_.is_idle(block.to) || items_.peek(block.to).row.cells.size() != block.cells.size();
  }

  std::optional<SyntaxError> note_on(const Block& block, const std::string& title) {
    const Cells cells = block.cells;
    if (cells.size() == 1 && (boards_ > 0 || !title.empty()) && !items_.peek().is_list)
      return SyntaxError{cells[0].place, "this is read as a 1x1 board"};
    if (boards_ > 0 || block.rows || cells.size() < 4 || cells[1].before == Separator::space ||
        items_.peek().is_list)
      return std::nullopt;
    const auto is_break = [](const Cell& a, const Cell& b) { return b.value != a.value + 1; };
    if (std::adjacent_find(cells.begin(), cells.end(), is_break) != cells.end())
      return std::nullopt;
    return SyntaxError{
        cells[0].place,
        "this is read as a board, but may be a header of column numbers; if so, put # before it"};
  }

  Scanner items_;
  Preamble preamble_;
  GivenShape given_;
  bool pairs_;
  std::deque<Entry>* entries_ = nullptr;

  // What earlier boards told.
  std::uint64_t boards_ = 0;
  std::uint64_t goals_ = 0;
  int next_index_ = 1;
  std::optional<Cell> count_;
  std::optional<TileRange> range_;
  Shape last_shape_{0, 0};
  std::uint32_t last_line_ = 0;
  std::uint32_t faulty_line_ = 0;
  std::size_t faulty_width_ = 0;
  bool may_follow_header_ = false;  ///< Then a line may have an index that the last one lacked.
  bool in_columns_ = false;
  bool is_over_ = false;
};

}  // namespace wend::detail::io
