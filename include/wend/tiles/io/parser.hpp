// Runs stages 4 and 5: keeps what the text states about the next board, finds it and has it built.
#pragma once

#include "wend/tiles/io/build.hpp"
#include "wend/tiles/io/header.hpp"

namespace wend::detail::io {

inline std::string not_a_goal(std::string_view text) {
  return concat({tiles::in_quotes(text), " is not blank-last, blank-first, spiral or a board"});
}

class Parser {
 public:
  Parser(tiles::TextSource source, const tiles::ReadOptions& options, std::deque<Entry>& entries)
      : items_(std::move(source), cells_within(options.max_bytes)),
        builder_(items_, options),
        headers_(items_, entries),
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
  };

  static constexpr const char* no_board_follows =
      "this reads as a size line, but no board follows it";

  struct Object {
    std::uint64_t number = 0;
    Size size{};
    std::string name{};
  };

  /// Takes a board, a line of a header, a faulty board or any other item, in this order.
  void step() {
    Item& item = items_.peek();
    if (!item.may_be_row()) return pass_item();
    const Size size = said_.size.is_stated() ? said_.size : as_size(headers_.numbers);
    RowBlockFinder finder(
        items_,
        options_->shape.value_or(!size.is_stated() && is_single_cell() ? Shape{1, 1}
                                                                       : size.likely()),
        size.is_stated() || (headers_.had_header && said_.label.label.role >= Role::end));
    if (auto block = finder.board()) return read_board(*block, finder.is_too_large(*block));
    if (item.kind != Kind::row) return pass_item();
    if (finder.has_commented_size()) item.grid = std::move(item.uncommented);
    if (boards_ > 0 && is_end_mark(items_, 0)) return items_.drop(1);
    if ((boards_ == 0 || item.grid.size() < 3) && finder.is_header() &&
        headers_.add(item.grid.cells, said_.size))
      return items_.drop(1);
    RowBlock block = finder.faulty_rows();
    read_board(block, finder.is_too_large(block));
  }

  /// A lone `0` is a board among its like, and an index or an end mark beside larger boards.
  bool is_single_cell() {
    const Cells cells = items_.peek().grid.cells;
    if (cells.size() != 1 || !cells[0].is_blank() || (boards_ > 0 && last_shape_ != Shape{1, 1}))
      return false;
    const auto next = next_row(items_, 1);
    return !next || items_.peek(*next).grid.size() < 2;
  }

  void pass_item() {
    Item item = std::move(items_.peek());
    items_.drop(1);
    is_over_ = item.kind >= Kind::failure;
    was_list_start_ = item.kind == Kind::list_start || (was_list_start_ && item.kind == Kind::gap);
    if (item.kind <= Kind::text) headers_.apart = headers_.numbers.size();
    switch (item.kind) {
      case Kind::text: return take_text(item);
      case Kind::size:
        if (said_.size.may_turn && item.size.may_turn)
          refuse_board({.place = said_.size.place}, no_board_follows);
        return said_.size.merge(item.size);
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
    if (item.label.role == Role::goal && said_.label.label.role == Role::start && objects_.empty())
      refuse_board(item, "no board stands before this goal, where one was begun");
    take_role(item);
    const bool is_plain =
        item.label.is_known && (count_digits(item.text) == 0 || is_in(':', item.text));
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
    headers_.numbers.clear();
    headers_.apart = 0;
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
    const Size size = headers_.numbers.empty() ? said_.size : as_size(headers_.numbers);
    if (size.is_stated() && (!headers_.numbers.empty() || !size.fits(last_shape_))) {
      if (cell_count(size.likely()) > 0) within_limits(size.likely(), size.place);
      refuse(size.place, {no_board_follows});
    }
    if (boards_ == 0)
      refuse({}, {"there is no board, only empty lines or text; write one as 1 2 3/4 6 8/7 0 5"});
    if (headers_.count) check_count(*headers_.count);
  }

  /// A count may include the goals.
  void check_count(const Cell& count) {
    const auto stated = static_cast<std::uint64_t>(count.value);
    if (stated == boards_ || stated == boards_ - goals_ ||
        (options_->pairs && 2 * stated == boards_))
      return;
    const std::string cause =
        concat({"this number is not the count of boards, as there are ", boards_,
                ", nor the size of the first; correct it or leave it out"});
    if (entries_->empty() || !entries_->front().is_counted || has_fault_)
      refuse(count.place, {cause});
    entries_->front().error = {count.place, cause};
  }

  void read_board(RowBlock& block, bool is_too_large) {
    Entry entry = start_entry(items_.peek());
    try {
      if (block.lines > most_rows)
        refuse(entry.place, {"a board has at most ", most_rows, " rows"});
      if (is_too_large) refuse(entry.place, {items_.too_many_cells()});
      check_extent(block);
      take_size_below(block);
      const Context context{&said_.size, !headers_.numbers.empty(), !said_.title.empty(),
                            was_list_start_,
                            boards_ == 0 ? std::nullopt : std::optional(last_shape_)};
      const std::optional<Shape> rows = builder_.rows_of(block, context);
      headers_.apply(block, rows, boards_ == 0, entry.role >= Role::end, said_.size);
      entry.board = builder_.build(block, rows);
      entry.is_counted = boards_ == 0 && headers_.count && rows &&
                         (rows->width == headers_.count->value || headers_.apart == 0);
      last_shape_ = entry.board->shape();
    } catch (SyntaxError& error) {
      entry.error = std::move(error);
      if (boards_ == 0) headers_.counted_size = {};  // Its header may be a part of it.
      // Rows that may be several boards leave no way to tell a board from a goal after them.
      if (options_->pairs && block.lines > block.width + 1) is_over_ = true;
      if (is_over_) entry.error->cause += "; the rest is not read";
    }
    if (said_.size.is_stated() && objects_.empty()) builder_.lasting_size = said_.size;
    items_.drop(block.end);
    while (is_too_large && items_.peek().kind == Kind::row) items_.drop(1);
    finish(std::move(entry));
  }

  /// Throws unless the text shows where the block ends.
  void check_extent(RowBlock& block) {
    const Item& first = items_.peek();
    for (std::size_t at = 0; at < block.end; ++at) {
      if (items_.peek(at).is_open) refuse(items_.peek(at).place, {never_closed});
    }
    if (block.lines < 2 || items_.is_idle(block.end)) return;
    const Item& next = items_.peek(block.end);
    is_over_ = next.kind == Kind::failure;
    if (is_over_) refuse(next.place, {next.text});
    if (first.outer != 0 && !was_list_start_)
      refuse(first.place, {"these rows are only a part of their list"});
    if (first.outer == 0 || next.kind == Kind::list_end) return;
    block.end += next.kind == Kind::fault ? 1 : 0;
    refuse(first.place, {"the list of this board's rows is not closed after them"});
  }

  /// In YAML, a flat list's width and height may stand below it.
  void take_size_below(RowBlock& block) {
    if (!objects_.empty() || block.lines > 1 || !items_.peek().is_list) return;
    for (Size& size = said_.size; !items_.is_idle(block.end); ++block.end) {
      const Size& below = items_.peek(block.end).size;
      if (!below.is_stated() || below.may_turn || !below.shape_for(block.grid.size()) ||
          size.shape_for(block.grid.size()) == size.sides)
        break;
      size.merge(below);
    }
  }

  Scanner items_;
  BoardBuilder builder_;
  Headers headers_;
  const tiles::ReadOptions* options_;
  std::deque<Entry>* entries_;
  Statements said_;
  std::vector<Object> objects_;
  std::uint64_t objects_seen_ = 0;

  // What earlier boards told.
  std::uint64_t boards_ = 0;
  std::uint64_t goals_ = 0;
  Shape last_shape_{0, 0};
  bool has_fault_ = false;
  bool was_list_start_ = false;
  bool is_over_ = false;
};

}  // namespace wend::detail::io
