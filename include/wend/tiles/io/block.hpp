// Finds where one board ends: where its numbers begin to repeat, or at a gap once it can be whole.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wend/tiles/io/split.hpp"

namespace wend::detail::io {

/// The records of one board, good or bad.
struct Block {
  std::vector<Cell> cells;
  std::vector<std::size_t> ends;  ///< Of each record in `cells`.
  Record first;                   ///< Without its cells.
  std::optional<Fault> fault;
  bool is_one_row = false;  ///< The only list in a list, such as `[[1, 2, 0]]`.
};

class BlockGatherer {
 public:
  using Kind = Record::Kind;

  /// The next record must have cells. `opened` is the list of lists that begins just before it.
  Block gather(Records& records, std::optional<tiles::Shape> size,
               const std::optional<Record>& opened) {
    start(size);
    add(records.take());
    std::size_t gaps = 0;
    bool at_gap = false;
    while (!block_.first.is_whole && (opened || !may_end(at_gap, gaps) || !records.is_idle())) {
      const Record& next = records.peek();
      if (next.kind == Kind::gap) {
        at_gap = true;
        records.take();
        continue;
      }
      if (!next.has_cells() || !goes_on_with(next, at_gap, gaps)) {
        // Rows from either side of a gap that stop short of the next one are of two boards.
        if (next.has_cells() && gaps > 0 && !at_gap) fail("this board has too few rows");
        break;
      }
      gaps += std::exchange(at_gap, false) ? 1U : 0U;
      add(records.take());
    }
    if (opened && !block_.first.is_whole) {
      const bool is_closed = records.peek().kind == Kind::closes;
      block_.is_one_row = is_closed && opened->is_nested && rows() == 1;
      if (!is_closed && rows() > 1) fail("the list of this board's rows is not closed after them");
    }
    return std::move(block_);
  }

 private:
  void start(std::optional<tiles::Shape> size) {
    seen_.assign(64, false);
    block_ = {};
    size_ = size;
    width_ = distinct_ = blanks_ = highest_ = 0;
  }

  void add(Record record) {
    if (block_.cells.size() + record.cells.size() >
        static_cast<std::size_t>(tiles::max_cells) + 1) {
      return fail("a board has at most " + std::to_string(tiles::max_cells) + " cells");
    }
    for (const Cell& cell : record.cells) {
      if (cell.value == Cell::blank) ++blanks_;
      if (cell.value == Cell::unreadable) continue;
      const auto value = static_cast<std::size_t>(std::min(cell.value, tiles::max_cells + 1));
      if (value >= seen_.size()) seen_.resize(value * 2);
      distinct_ += seen_[value] ? 0U : 1U;
      seen_[value] = true;
      highest_ = std::max(highest_, value);
    }
    width_ = std::max(width_, record.cells.size());
    if (!block_.fault) block_.fault = std::move(record.fault);
    if (block_.ends.empty()) {
      block_.cells = std::move(record.cells);
      block_.first = std::move(record);
    } else {
      block_.cells.insert(block_.cells.end(), record.cells.begin(), record.cells.end());
    }
    block_.ends.push_back(block_.cells.size());
  }

  void fail(std::string cause) {
    if (!block_.fault) block_.fault = Fault{block_.first.place, std::move(cause)};
  }

  [[nodiscard]] std::size_t rows() const { return block_.ends.size(); }
  [[nodiscard]] std::size_t count() const { return block_.cells.size(); }

  [[nodiscard]] bool is_complete() const {
    return distinct_ == count() && highest_ + blanks_ == count();
  }

  /// Whether a single line is a whole board, even a faulty one, more likely than a first row.
  [[nodiscard]] bool looks_flat() const {
    if (rows() > 1) return false;
    if (size_ && count() + 1 >= cell_count(*size_)) return true;
    const auto small = std::count_if(block_.cells.begin(), block_.cells.end(), [&](const Cell& c) {
      return c.value <= static_cast<int>(count()) + 1;
    });
    return count() >= 7 && static_cast<std::size_t>(small) * 3 >= count() * 2;
  }

  [[nodiscard]] bool has_enough_rows() const {
    if (size_ && (width_ == 1 || width_ == static_cast<std::size_t>(size_->width))) {
      return count() + (width_ > 1 ? 1 : 0) >= cell_count(*size_);
    }
    if (width_ == 1) return is_complete() && blanks_ == 1;
    const bool is_short_board = is_complete() && (blanks_ == 1 || width_ > 3 || rows() > 1);
    return rows() >= width_ || is_short_board || looks_flat();
  }

  /// Whether someone who types no more is done. `1 2 3 4` could be a board, but is not taken so.
  [[nodiscard]] bool may_end(bool at_gap, std::size_t gaps) const {
    if (at_gap) return rows() > gaps + 1 || has_enough_rows();
    if (size_ && count() >= cell_count(*size_)) return width_ > 1 || is_complete();
    if (rows() == 1) return looks_flat() && (blanks_ > 0 || !is_complete() || !is_sorted());
    return rows() == width_ && (width_ > 2 || blanks_ > 0) && highest_ <= rows() * width_;
  }

  [[nodiscard]] bool is_sorted() const {
    return std::is_sorted(block_.cells.begin(), block_.cells.end(),
                          [](const Cell& a, const Cell& b) { return a.value < b.value; });
  }

  [[nodiscard]] bool goes_on_with(const Record& next, bool at_gap, std::size_t gaps) const {
    if (next.is_whole || count() + next.cells.size() > static_cast<std::size_t>(tiles::max_cells)) {
      return false;
    }
    const std::size_t length = next.cells.size();
    const auto repeats = static_cast<std::size_t>(
        std::count_if(next.cells.begin(), next.cells.end(), [&](const Cell& cell) {
          const auto value = static_cast<std::size_t>(cell.value);
          return value < seen_.size() && seen_[value];
        }));
    const bool may_have_gap =
        blanks_ == 0 && (length + 1 == width_ || (rows() == 1 && length == width_ + 1));
    const bool fits = length == width_ || may_have_gap;
    const bool has_enough = has_enough_rows();
    if (at_gap && size_ && count() >= cell_count(*size_)) return false;
    if (at_gap) return fits && repeats == 0 && (!has_enough || gaps + 1 == rows());
    if (!fits && (length == 1 || (length >= 9 && is_full_set(next.cells)))) return false;
    if (!has_enough) return repeats < 4 || repeats < length;
    if (fits) return repeats * 2 < length;
    return repeats == 0 && length > 2 && !looks_flat();
  }

  Block block_;
  std::optional<tiles::Shape> size_;
  std::vector<bool> seen_;
  std::size_t width_ = 0;
  std::size_t distinct_ = 0;
  std::size_t blanks_ = 0;
  std::size_t highest_ = 0;
};

}  // namespace wend::detail::io
