// Joins the steps of reading, and keeps what one board tells about the next.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wend/tiles/io/header.hpp"
#include "wend/tiles/io/layout.hpp"

namespace wend::detail::io {

class Parser {
 public:
  using Kind = Record::Kind;
  using Board = tiles::Board<>;
  using Shape = tiles::Shape;

  Parser(tiles::TextSource source, std::optional<Shape> shape, std::string shape_name)
      : records_(std::move(source)), given_(shape), given_name_(std::move(shape_name)) {}

  /// Throws `Fault` for a bad board, and can then be called for the one after it.
  std::optional<Board> next() {
    size_.reset();
    title_.clear();
    if (!reach_board()) {
      check_end();
      return std::nullopt;
    }
    ++boards_;
    const std::optional<Shape> expected = size_ ? size_->shape : given_;
    Block block = gatherer_.gather(records_, expected, std::exchange(opened_, {}));
    place_ = block.first.place;
    if (title_.empty()) title_ = std::move(block.first.title);
    if (block.first.shape) size_ = SizeLine{*block.first.shape, {place_.line, 1}, false, true};
    return build(block);
  }

  [[nodiscard]] Place place() const { return place_; }
  [[nodiscard]] const std::string& title() const { return title_; }

 private:
  /// Reads what stands before a board. False at the end of the text.
  bool reach_board() {
    for (;;) {
      const std::optional<Shape> known = size_ ? size_->shape : given_;
      if (!known || known->width > 1) unpack_digits(records_);
      if (take_size()) continue;
      if (records_.peek().has_cells()) return true;
      if (records_.peek().kind == Kind::size) throw lonely_size();
      Record record = records_.take();
      if (record.kind == Kind::end) return false;
      if (record.kind == Kind::failure) {
        is_over_ = true;
        throw std::move(*record.fault);
      }
      if (record.kind == Kind::hint) take_hint(record);
      opened_.reset();
      if (record.kind == Kind::opens) opened_ = std::move(record);
    }
  }

  /// A second size line is looked for only where the first may be a count of boards.
  bool take_size() {
    const bool may_be_count = size_ && size_->is_one_number && boards_ == 0 && !count_;
    const Record& next = records_.peek();
    if (size_ && !(may_be_count && (!size_->is_certain || is_size_after_one(next)))) return false;
    if (given_ && next.cells.size() == cell_count(*given_) && is_full_set(next.cells) &&
        next.cells.size() > 1) {
      return false;
    }
    std::string title = next.title;
    const auto size = take_size_line(records_);
    if (!size) return false;
    if (size_) count_ = size_;
    if (!title.empty()) title_ = std::move(title);
    size_ = size;
    return true;
  }

  /// A first line of 1 is the size of the board `0`, and otherwise a count.
  [[nodiscard]] bool is_size_after_one(const Record& next) const {
    return size_->shape.width == 1 && !(next.cells.size() == 1 && next.cells[0].value <= 1);
  }

  void take_hint(const Record& hint) {
    if (hint_is_used_) hint_ = {0, 0};
    if (hint.shape->width > 0) hint_.width = hint.shape->width;
    if (hint.shape->height > 0) hint_.height = hint.shape->height;
    hint_place_ = hint.place;
    hint_is_used_ = false;
  }

  Fault lonely_size() {
    ++boards_;
    const SizeLine size = *std::exchange(size_, {});
    within_limits(size.shape, size.place);
    return {size.place, "this reads as a size line, but no board follows it"};
  }

  void check_end() {
    if (is_over_) return;
    if (size_) throw lonely_size();
    is_over_ = true;
    if (boards_ == 0) {
      throw Fault{{},
                  "there is no board, only empty lines or text; write one as 1 2 3/4 6 8/7 0 5"};
    }
    if (count_ && static_cast<std::uint64_t>(count_->shape.width) != boards_) {
      throw Fault{count_->place, "as a count of boards this number is wrong, since there " +
                                     std::string(boards_ == 1 ? "is " : "are ") +
                                     std::to_string(boards_) + ", and it is not their size either"};
    }
    if (!hint_is_used_ && hint_.width != hint_.height && cell_count(hint_) == last_square_) {
      throw Fault{hint_place_,
                  "the board before this size was read as a square; put the size first"};
    }
  }

  Board build(Block& block) {
    if (block.fault) throw std::move(*block.fault);
    last_square_ = 0;
    const bool was_hinted = std::exchange(hint_is_used_, true);
    std::optional<Shape> rows = Grid(block).shape();
    const std::size_t count = block.cells.size();
    const bool is_sized = size_ || given_ || (!was_hinted && hinted(count));
    if (block.is_one_row && !rows && !is_sized) rows = only_reading({static_cast<int>(count), 1});
    // Plain lines with one number each are a column, or else a flat list.
    if (rows && rows->width == 1 && block.ends.size() > 1 && !block.first.is_list) {
      rows = is_sized ? std::nullopt : std::optional(only_reading(*rows));
    }
    if (!rows) return build_flat(block.cells);
    if (size_ && !size_->agrees_with(*rows)) drop_size("the rows make " + to_string(*rows));
    if (given_ && *given_ != *rows) throw against_given("the rows make " + to_string(*rows));
    return checked_board(block.cells, *rows);
  }

  /// A single row or column, unless its cells could as well fill a square.
  [[nodiscard]] Shape only_reading(Shape line) const {
    const std::size_t cells = cell_count(line);
    if (cells == 1 || !is_square(cells)) return line;
    const int side = side_within(cells);
    throw Fault{place_, "this has two readings, a " + to_string(line) + " board and a " +
                            to_string(Shape{side, side}) + " one; " + way_to_give_size()};
  }

  Board build_flat(std::vector<Cell>& cells) {
    if (size_ && !fill(cells, size_->shape)) {
      if (!size_->counts(cells.size())) drop_size("there are " + counted(cells.size(), "cell"));
      size_.reset();
    }
    if (size_) {
      const Shape shape = size_->shape;
      if (given_ && *given_ != shape) throw against_given("the size line says " + to_string(shape));
      hint_ = shape;
      return checked_board(cells, shape);
    }
    if (given_) return fill(cells, *given_) ? checked_board(cells, *given_) : build_window(cells);
    if (const auto shape = hinted(cells.size())) return checked_board(cells, *shape);
    const int side = side_within(cells.size() + 1);
    if (!fill(cells, {side, side})) return build_window(cells);
    last_square_ = cells.size();
    return checked_board(cells, {side, side});
  }

  /// Whether the cells fill the shape, once an empty field is put in as the blank.
  static bool fill(std::vector<Cell>& cells, Shape shape) {
    if (cells.size() + 1 == cell_count(shape) && !has_blank(cells)) {
      if (const auto at = empty_field(cells)) {
        cells.insert(cells.begin() + static_cast<std::ptrdiff_t>(*at), Cell{cells.front().place});
      }
    }
    return cells.size() == cell_count(shape);
  }

  /// The shape of the last size, or of the one side it gave, if that fits so many cells.
  [[nodiscard]] std::optional<Shape> hinted(std::size_t cells) const {
    const int count = static_cast<int>(cells);
    Shape shape = hint_;
    if (shape.width == 0 && shape.height > 0) shape.width = count / shape.height;
    if (shape.height == 0 && shape.width > 0) shape.height = count / shape.width;
    return cell_count(shape) == cells ? std::optional(shape) : std::nullopt;
  }

  /// An index and the tiles need no context. Any other reading must be that of a line nearby.
  Board build_window(Cells line) {
    const std::vector<Window> found = windows(line, given_);
    const auto is_found = [&] {
      return std::find(found.begin(), found.end(), window_) != found.end();
    };
    const bool is_one_board = !given_ && is_full_set(line);
    if (found.size() == 1 && found[0].lead > 0 && !is_one_board) window_ = found[0];
    if (!found.empty() && !is_found() && !records_.is_idle() &&
        records_.peek().cells.size() == line.size()) {
      const std::vector<Window> next = windows(records_.peek().cells, given_);
      if (next.size() == 1 && !is_full_set(records_.peek().cells)) window_ = next[0];
    }
    if (is_found()) return checked_board(window_->of(line), window_->shape);
    if (found.size() > 1) {
      throw Fault{place_, "this has two readings: " + found[0].describe(line) + ", or " +
                              found[1].describe(line) + "; put # before what is no tile"};
    }
    const std::size_t cells = line.size();
    if (window_ && cells > cell_count(window_->shape) && cells <= cell_count(window_->shape) + 3 &&
        cells >= window_->lead + cell_count(window_->shape) && !is_one_board) {
      return checked_board(window_->of(line), window_->shape);
    }
    if (given_) throw against_given("there are " + counted(cells, "cell"));
    std::string cause =
        counted(cells, "cell") + (cells == 1 ? " does" : " do") + " not make a square";
    if (!found.empty()) cause += ", though this could be " + found[0].describe(line);
    if (!has_blank(line) && is_square(cells + 1)) {
      throw Fault{place_, cause + ", and there is no blank; write it as 0"};
    }
    throw Fault{place_, cause + "; for a " + shapes_with(cells) + " board, " + way_to_give_size()};
  }

  /// For a size line that does not fit its board. It may be the count of boards instead.
  void drop_size(const std::string& truth) {
    const SizeLine size = *std::exchange(size_, {});
    if (size.is_one_number && boards_ == 1 && !count_ &&
        (size.shape.width == 1 || more_follows())) {
      count_ = size;
      return;
    }
    within_limits(size.shape, size.place);
    throw Fault{size.place, "the size line says " + to_string(size.shape) + ", but " + truth +
                                "; correct it or leave it out"};
  }

  /// Whether another board may follow that has no size line of its own.
  bool more_follows() {
    while (!records_.is_idle()) {
      const Record& next = records_.peek();
      if (next.kind != Kind::gap && next.kind != Kind::closes) {
        return next.kind == Kind::opens || next.cells.size() > 1 || !next.packed.empty();
      }
      records_.take();
    }
    return true;
  }

  [[nodiscard]] Fault against_given(const std::string& truth) const {
    return {place_,
            given_name_ + " says " + to_string(*given_) + " (columns by rows), but " + truth};
  }

  [[nodiscard]] std::string way_to_give_size() const {
    return "divide the rows with / or give " + given_name_;
  }

  Records records_;
  BlockGatherer gatherer_;
  std::optional<Shape> given_;
  std::string given_name_;

  // The board in hand.
  std::optional<SizeLine> size_;
  std::optional<Record> opened_;
  std::string title_;
  Place place_;

  // What earlier boards told.
  std::uint64_t boards_ = 0;
  std::optional<SizeLine> count_;
  std::optional<Window> window_;
  Shape hint_{0, 0};
  Place hint_place_;
  bool hint_is_used_ = true;
  std::size_t last_square_ = 0;  ///< The cells of the last board, if only their count shaped it.
  bool is_over_ = false;
};

}  // namespace wend::detail::io
