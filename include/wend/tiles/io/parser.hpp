// Runs stages 4 and 5: keeps what the text states about the next board, finds it and has it built.
#pragma once

#include <numeric>

#include "wend/tiles/io/build.hpp"
#include "wend/tiles/io/header.hpp"

namespace wend::detail::io {

inline std::string not_a_goal(std::string_view text) {
  return concat({tiles::in_quotes(text), " is not blank-last, blank-first, spiral or a board"});
}

/// A board, a goal that is not written as one, or the error that stands in the place of either.
struct Entry {
  Place place{};
  Role role = Role::none;
  /// The numbers of the objects around it, outermost first; for a goal, of those around its key.
  std::vector<std::uint64_t> scope{};
  std::string title{};
  std::optional<tiles::Board<>> board{};
  std::optional<tiles::Goal> goal{};
  std::optional<SyntaxError> error{};
  bool is_in_header = false;   ///< As a goal, it is for no board before it.
  bool is_counted = false;     ///< What reads as a count above it may be its size, or a row of it.
  bool is_used = false;        ///< As a goal, it has been given to a board.
  std::size_t goal_depth = 0;  ///< One more than the objects around its goal; 0 if it has none.
};

class Parser {
 public:
  Parser(tiles::TextSource source, const tiles::ReadOptions& options, std::deque<Entry>& entries)
      : items_(std::move(source), cells_within(options.max_bytes)),
        builder_(items_, options),
        options_(&options),
        entries_(&entries) {}

  /// Appends entries, up to one board. False at the end of the text.
  bool read() {
    const std::size_t before = entries_->size();
    try {
      while (entries_->size() == before && !is_over_) step();
    } catch (SyntaxError& error) {
      entries_->push_back({.place = error.place, .error = std::move(error)});
    }
    return !is_over_;
  }

  /// Whether nothing of another board, or of a goal's label, has arrived yet.
  bool is_idle() {
    for (std::size_t at = 0; at < most_texts_between; ++at) {
      if (items_.is_idle(at)) return true;
      if (const Item& item = items_.peek(at);
          item.kind >= Kind::row || item.label.role >= Role::end)
        break;
    }
    return false;
  }

 private:
  /// What has been said of the next board.
  struct Statements {
    Size size{};
    Item label{};                 ///< The last with a role.
    std::size_t label_depth = 0;  ///< The objects around it.
    std::string title{};
    std::vector<Cell> numbers{};  ///< Of its header.
  };

  static constexpr const char* no_board_follows =
      "this reads as a size line, but no board follows it";

  struct Object {
    std::uint64_t number = 0;
    Size size{};
    std::string name{};
  };

  void step() {
    const Item& item = items_.peek();
    if (item.kind != Kind::row && item.second.empty()) return pass_item();
    const Cells numbers = said_.numbers;
    Shape expected =
        options_->shape.value_or((said_.size.is_stated() ? said_.size : as_size(numbers)).likely());
    // A 1 above a board is more often an index or a count than its width.
    const bool is_column = expected.width == 1 && item.grid.size() < 2 &&
                           (expected.height > 1 || has_blank(item.grid.cells));
    if (expected.width == 1 && !is_column) expected = {0, 0};
    if (!is_column && boards_ > 0 && last_shape_ != Shape{1, 1} && is_end_mark(items_, 0))
      return items_.drop(1);
    const bool has_room =
        numbers.size() + item.grid.size() <= 3 && (boards_ == 0 || item.grid.size() < 3);
    if (has_room && !is_column &&
        (!said_.size.is_stated() || item.grid.size() != cell_count(expected)) &&
        is_header_line(items_, 0)) {
      said_.numbers.insert(said_.numbers.end(), item.grid.cells.begin(), item.grid.cells.end());
      header_line_ = item.grid.cells;
      return items_.drop(1);
    }
    if (numbers.empty() && item.kind == Kind::row && said_.label.label.role < Role::end)
      header_line_.clear();
    Block block(items_, expected, header_line_);
    block.lines == 0 ? pass_item() : read_board(block);
  }

  void pass_item() {
    Item item = std::move(items_.peek());
    items_.drop(1);
    is_over_ = item.kind >= Kind::failure;
    switch (item.kind) {
      case Kind::text: return take_text(item);
      case Kind::size:
        if (said_.size.may_turn && item.size.may_turn)
          refuse_board({.place = said_.size.place}, no_board_follows);
        return said_.size.merge(item.size);
      case Kind::list_start: was_list_start_ = true; return;
      case Kind::object_start: return open_object();
      case Kind::object_end:
        if (said_.label_depth >= objects_.size()) said_.label = {};
        said_.title.clear();
        return objects_.pop_back();
      case Kind::named_goal: {
        Entry entry{item.place, item.label.role, scope(objects_.size())};
        entry.role = std::max(entry.role, Role::goal);
        entry.goal = tiles::named_goal(item.text);
        if (!entry.goal) entry.error = {item.place, not_a_goal(item.text)};
        return entries_->push_back(std::move(entry));
      }
      case Kind::fault: return refuse_board(item, item.text);
      case Kind::failure: refuse(item.place, {item.text});
      case Kind::end: return check_end();
      default: return;
    }
  }

  /// An object's size and name may stand after its tiles, so they are looked for first.
  void open_object() {
    Object& object = objects_.emplace_back(Object{++objects_seen_});
    std::size_t cells = 0;
    for (std::size_t at = 0, depth = 1; depth > 0 && !items_.are_too_many(cells / 2); ++at) {
      Item& item = items_.peek(at);
      if (item.kind >= Kind::failure || at > most_rows) break;
      cells += item.grid.size();
      depth += item.kind == Kind::object_start ? 1 : 0;
      depth -= item.kind == Kind::object_end ? 1 : 0;
      if (depth == 1 && item.label.key == Key::name && !item.is_key) object.name = item.text;
      if (depth == 1 && item.kind == Kind::size) object.size.merge(std::exchange(item, {}).size);
    }
  }

  void refuse_board(const Item& item, const std::string& cause) {
    Entry entry = start_entry(item);
    entry.error = {item.place, cause};
    finish(std::move(entry));
  }

  /// A title that would suit any board, as `Start state` would, replaces no other.
  void take_text(const Item& item) {
    // What was said of a start must not pass to a goal.
    const bool has_start = said_.label.label.role == Role::start && objects_.empty();
    if (item.label.role == Role::goal &&
        (has_start || said_.numbers.size() > (said_.size.is_stated() ? 0 : 2)))
      refuse_board(item, "no board stands before this goal, where one was begun");
    const auto stem = [](std::string_view title) { return trimmed(title, "0123456789"); };
    if (!said_.numbers.empty() && item.text != said_.title && !said_.title.empty() &&
        stem(item.text) == stem(said_.title))
      refuse_board({.place = said_.numbers[0].place}, "these numbers are no whole board");
    take_role(item);
    const bool is_plain =
        item.label.is_known &&
        (item.is_key ? item.text.find(':') != item.text.npos || count_digits(item.text) == 0
                     : count_digits(item.text) == 0);
    if (!has_letter(item.text) && count_digits(item.text) == 0) return;
    if (!is_plain || (objects_.empty() && said_.title.empty() && item.label.role != Role::end))
      said_.title = item.text;
  }

  void take_role(const Item& item) {
    const Role role = item.label.role;
    const Role last = said_.label.label.role;
    // An object's next key ends its last, and `End` may close one board as well as open another.
    const bool lapses =
        (item.is_key && !objects_.empty() && said_.label_depth >= objects_.size()) ||
        (item.is_key && last == Role::own_goal) ||
        (last == Role::end && item.label.key == Key::board && !item.is_key);
    if (!lapses && (role == Role::none || (role == Role::doubtful && last != Role::none))) return;
    said_.label = {.place = item.place, .label = item.label, .is_key = item.is_key};
    said_.label_depth = objects_.size();
  }

  [[nodiscard]] std::vector<std::uint64_t> scope(std::size_t depth) const {
    std::vector<std::uint64_t> numbers(std::min(depth, objects_.size()));
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = objects_[i].number;
    return numbers;
  }

  Entry start_entry(const Item& first) {
    if (first.kind == Kind::row) take_role(first);
    for (const Object& object : objects_) {
      if (!object.name.empty()) said_.title = object.name;
      if (object.size.is_stated()) said_.size = object.size;
    }
    const Role role = said_.label.label.role;
    return {first.place, role, scope(role >= Role::end ? said_.label_depth : objects_.size()),
            said_.title};
  }

  void finish(Entry entry) {
    Statements next;
    if (entry.role == Role::goals) {
      next = {.label = said_.label, .label_depth = said_.label_depth};
      entry.error = {said_.label.place,
                     "these goals could go with any board; put each beside its own"};
    }
    said_ = std::move(next);
    was_list_start_ = false;
    ++boards_;
    goals_ += entry.role >= Role::end ? 1U : 0U;
    has_fault_ = has_fault_ || entry.error.has_value();
    entries_->push_back(std::move(entry));
  }

  void check_end() {
    if (said_.label.label.role == Role::goal && said_.label.is_key && boards_ > 0) {
      const SyntaxError error{said_.label.place,
                              "no board follows this label; write the goal below it"};
      entries_->push_back({.place = error.place, .role = Role::goal, .error = error});
    }
    const Size size = said_.numbers.empty() ? said_.size : as_size(said_.numbers);
    if (size.is_stated() && (!said_.numbers.empty() || !size.fits(last_shape_))) {
      if (cell_count(size.likely()) > 0) within_limits(size.likely(), size.place);
      refuse(size.place, {no_board_follows});
    }
    if (boards_ == 0)
      refuse({}, {"there is no board, only empty lines or text; write one as 1 2 3/4 6 8/7 0 5"});
    const auto stated = static_cast<std::uint64_t>(count_ ? count_->value : 0);
    if (!count_ || stated == boards_ || stated == boards_ - goals_ ||
        (options_->pairs && 2 * stated == boards_))
      return;
    const std::string cause =
        concat({"this number is not the count of boards, as there are ", boards_,
                ", nor the size of the first; correct it or leave it out"});
    if (has_fault_ || entries_->empty() || !entries_->front().is_counted)
      refuse(count_->place, {cause});
    entries_->front().error = {count_->place, cause};
  }

  void read_board(Block& block) {
    Entry entry = start_entry(items_.peek());
    try {
      check_extent(block);
      take_size_below(block);
      const Context context{&said_.size, !said_.numbers.empty(), !said_.title.empty(),
                            was_list_start_,
                            boards_ == 0 ? std::nullopt : std::optional(last_shape_)};
      const std::optional<Shape> rows = builder_.rows_of(block, context);
      take_header(block, rows, entry.role >= Role::end);
      entry.board = builder_.build(block, rows);
      entry.is_counted =
          boards_ == 0 && count_ && rows &&
          (rows->width == count_->value || count_->place.line + 1 == entry.place.line);
      last_shape_ = entry.board->shape();
    } catch (SyntaxError& error) {
      entry.error = std::move(error);
      if (boards_ == 0) counted_size_ = {};  // Its header may be a part of it.
      // Numbers between a faulty board and an empty line are the rest of it, and head nothing.
      if (!items_.is_idle(block.to + 1) && items_.peek(block.to).is_short_line() &&
          items_.peek(block.to + 1).kind == Kind::gap)
        ++block.to;
      // Rows that may be several boards leave no way to tell a board from a goal after them.
      if (options_->pairs && block.lines > block.width + 1) is_over_ = true;
      if (is_over_) entry.error->cause += "; the rest is not read";
    }
    if (said_.size.is_stated() && objects_.empty()) builder_.lasting_size = said_.size;
    items_.drop(block.to);
    while (block.is_too_large() && items_.peek().kind == Kind::row) items_.drop(1);
    finish(std::move(entry));
  }

  /// Throws unless the text shows where the block ends.
  void check_extent(Block& block) {
    const Item& first = items_.peek();
    if (block.lines > most_rows) refuse(first.place, {"a board has at most ", most_rows, " rows"});
    if (block.is_too_large()) refuse(first.place, {items_.too_many_cells()});
    for (std::size_t at = 0; at < block.to; ++at) {
      if (items_.peek(at).is_open) refuse(items_.peek(at).place, {never_closed});
    }
    if (block.lines < 2 || items_.is_idle(block.to)) return;
    const Item& next = items_.peek(block.to);
    is_over_ = next.kind == Kind::failure;
    if (is_over_) refuse(next.place, {next.text});
    if (first.outer != 0 && !was_list_start_)
      refuse(first.place, {"these rows are only a part of their list"});
    if (first.outer == 0 || next.kind == Kind::list_end) return;
    block.to += next.kind == Kind::fault ? 1 : 0;
    refuse(first.place, {"the list of this board's rows is not closed after them"});
  }

  /// In YAML, a flat list's width and height may stand below it.
  void take_size_below(Block& block) {
    if (!objects_.empty() || block.lines > 1 || !items_.peek().is_list) return;
    for (Size& size = said_.size; !items_.is_idle(block.to); ++block.to) {
      const Size& below = items_.peek(block.to).size;
      if (!below.is_stated() || below.may_turn || !below.shape_for(block.grid.size()) ||
          size.shape_for(block.grid.size()) == size.sides)
        break;
      size.merge(below);
    }
  }

  void take_header(const Block& block, std::optional<Shape> rows, bool is_goal) {
    const Cells numbers = said_.numbers;
    Size& size = said_.size;
    const int index = next_index_;
    const bool had_header = is_goal ? had_header_ : std::exchange(had_header_, !numbers.empty());
    if (!is_goal) next_index_ = !numbers.empty() && numbers[0].value == index ? index + 1 : 0;
    if (numbers.empty() && !size.is_stated()) size = counted_size_;
    if (numbers.empty()) return;
    const HeaderContext board = context_of(block, rows, index);
    const std::optional<Header> header = read_header(numbers, board);
    if (!header) return refuse_header(block, board, had_header);
    if (header->size.is_stated() && size.is_stated()) size.agreed(rows, board.cells);
    if (header->size.is_stated() && (!size.is_stated() || size.number > 0)) size = header->size;
    if (header->index) next_index_ = *header->index + 1;
    if (header->count) count_ = header->count;
    if (header->count && (numbers.size() != 2 || numbers[0].place.line != numbers[1].place.line))
      counted_size_ = size;
    if (!header->blank_cell) return;
    std::vector<int> tiles(board.cells - 1);
    std::iota(tiles.begin(), tiles.end(), 1);
    tiles.insert(tiles.begin() + header->blank_cell->value, 0);
    const Shape shape = within_limits(size.agreed(rows, board.cells), size.place);
    const tiles::Goal goal = tiles.back() == 0 ? tiles::Goal() : tiles::Board<>(shape, tiles);
    entries_->push_back(
        {.place = numbers.back().place, .role = Role::goal, .goal = goal, .is_in_header = true});
  }

  /// Among boards that have no header, stray numbers cost only themselves.
  void refuse_header(const Block& block, const HeaderContext& board, bool had_header) {
    const Cells numbers = said_.numbers;
    SyntaxError error{numbers[0].place,
                      "these numbers are no size, count or index of the board below, and no row "
                      "of it; correct them or leave them out"};
    const bool is_apart =
        block.lines == 1 || numbers.back().place.line + 1 < block.grid.cells[0].place.line;
    const int first = numbers[0].value;
    const bool is_square_size = numbers.size() > 1 && numbers[1].value == first;
    const bool is_like_size = first > 0 && (is_square_size || (numbers.size() < 3 && first < 100));
    if (is_apart && !(had_header && is_like_size))
      return entries_->push_back({.place = error.place, .error = std::move(error)});
    if (numbers.size() < 3 && first > 0) as_size(numbers).agreed(board.rows, board.cells);
    throw std::move(error);
  }

  HeaderContext context_of(const Block& block, std::optional<Shape> rows, int index) {
    const Cells cells = block.grid.cells;
    const std::vector<Layout> layouts =
        rows || block.tiles.is_whole() ? std::vector<Layout>() : layouts_of(cells, 0);
    HeaderContext board{rows, layouts.empty() ? cells.size() : layouts[0].cells, index,
                        boards_ == 0, true};
    if (rows) board.cells = static_cast<std::size_t>(cell_count(*rows));
    if (!rows && !block.tiles.has_blank() && is_square(cells.size() + 1))
      ++board.cells;  // An empty field.
    if (const auto next = next_row(items_, block.to)) {
      const Item& item = items_.peek(*next);
      board.more_follow =
          item.kind != Kind::end && (cells.size() == 1 || !is_end_mark(items_, *next));
      if (item.grid.size() == 1 && is_header_line(items_, *next))
        board.next_header = item.grid.cells[0].value;
    }
    return board;
  }

  Scanner items_;
  BoardBuilder builder_;
  const tiles::ReadOptions* options_;
  std::deque<Entry>* entries_;
  Statements said_;
  std::vector<Object> objects_;
  std::uint64_t objects_seen_ = 0;

  // What earlier boards told.
  std::uint64_t boards_ = 0;
  std::uint64_t goals_ = 0;
  int next_index_ = 0;
  std::optional<Cell> count_;
  std::vector<Cell> header_line_;  ///< The last above a board, or above the board of a goal.
  Size counted_size_;  ///< A size beside a count is that of every board without its own.
  Shape last_shape_{0, 0};
  bool had_header_ = true;
  bool has_fault_ = false;
  bool was_list_start_ = false;
  bool is_over_ = false;
};

}  // namespace wend::detail::io
