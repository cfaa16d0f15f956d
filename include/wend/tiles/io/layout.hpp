// The fourth step of reading: finds the shape of a block's cells.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wend/tiles/io/blank.hpp"
#include "wend/tiles/io/block.hpp"
#include "wend/tiles/io/check.hpp"

namespace wend::detail::io {

/// The shape that a block's own rows give, if it has any.
class Grid {
 public:
  /// Throws `Fault` for rows of different lengths.
  explicit Grid(Block& block) : cells_(&block.cells) {
    if (block.ends.size() > 1) {
      for (std::size_t from = 0; const std::size_t end : block.ends) {
        rows_.push_back(Cells(block.cells).subspan(from, end - from));
        from = end;
      }
      if (const auto fault = make_even(!block.first.is_list)) throw Fault(*fault);
    } else {
      divide_line();
    }
    if (!shape_ && block.first.ends_in_slash) shape_ = {static_cast<int>(block.cells.size()), 1};
  }

  [[nodiscard]] std::optional<tiles::Shape> shape() const { return shape_; }

 private:
  /// At slashes, or at the stronger of two kinds of separator if that gives even rows.
  void divide_line() {
    const Cells cells = *cells_;
    if (cells.size() < 2) return;
    const auto [weakest, strongest] =
        std::minmax_element(cells.begin() + 1, cells.end(),
                            [](const Cell& a, const Cell& b) { return a.before < b.before; });
    const Separator divider = strongest->before;
    if (divider != Separator::slash && divider == weakest->before) return;
    for (std::size_t from = 0, end = 1; end <= cells.size(); ++end) {
      if (end < cells.size() && cells[end].before != divider) continue;
      rows_.push_back(cells.subspan(from, end - from));
      from = end;
    }
    const auto fault = make_even(false);
    if (fault && divider == Separator::slash) throw Fault(*fault);
  }

  /// The length that most rows have, or the greater of two.
  [[nodiscard]] std::size_t usual_length() const {
    std::vector<std::size_t> lengths;
    lengths.reserve(rows_.size());
    for (const Cells row : rows_) lengths.push_back(row.size());
    const auto middle = lengths.begin() + static_cast<std::ptrdiff_t>(lengths.size() / 2);
    std::nth_element(lengths.begin(), middle, lengths.end());
    return *middle;
  }

  /// Puts in a blank that was left as a gap, and takes the shape.
  std::optional<Fault> make_even(bool plain_lines) {
    const std::size_t width = usual_length();
    const auto is_odd = [&](Cells row) { return row.size() != width; };
    const auto odd = std::find_if(rows_.begin(), rows_.end(), is_odd);
    if (odd != rows_.end()) {
      const bool lacks_blank = odd->size() + 1 == width && !has_blank(*cells_) &&
                               std::none_of(odd + 1, rows_.end(), is_odd);
      const auto column = lacks_blank ? gap_column(rows_, *odd, plain_lines) : std::nullopt;
      if (!column) {
        return Fault{odd->front().place, "row " + std::to_string(odd - rows_.begin() + 1) +
                                             " has " + counted(odd->size(), "cell") +
                                             " where the others have " + std::to_string(width) +
                                             (lacks_blank ? ", and there is no blank; write it as 0"
                                                          : "; every row must be of one length")};
      }
      const auto at = odd->data() - cells_->data() + static_cast<std::ptrdiff_t>(*column);
      cells_->insert(cells_->begin() + at, Cell{odd->front().place});
    }
    shape_ = {static_cast<int>(width), static_cast<int>(rows_.size())};
    return std::nullopt;
  }

  std::vector<Cell>* cells_;
  std::vector<Cells> rows_;
  std::optional<tiles::Shape> shape_;
};

/// Where the tiles stand in a flat line that has other numbers too.
struct Window {
  std::size_t lead = 0;  ///< Numbers before them: an index, or the rows and columns.
  tiles::Shape shape;

  friend bool operator==(Window, Window) = default;

  [[nodiscard]] Cells of(Cells line) const { return line.subspan(lead, cell_count(shape)); }

  [[nodiscard]] std::string describe(Cells line) const {
    const std::size_t after = line.size() - lead - cell_count(shape);
    std::string text = lead == 0 ? "" : lead == 1 ? "an index and " : "a size and ";
    text += "a " + to_string(shape) + " board";
    return after == 0 ? text : text + " with " + counted(after, "number") + " after it";
  }
};

/// Every way to read a line as a board with up to three other numbers.
inline std::vector<Window> windows(Cells line, std::optional<tiles::Shape> size) {
  const int side = side_within(line.size());
  const tiles::Shape shape = size.value_or(tiles::Shape{side, side});
  std::vector<Window> found;
  const auto consider = [&](Window window) {
    const std::size_t cells = cell_count(window.shape);
    if (window.lead + cells > line.size() || line.size() > cells + 3) return;
    if (counts_from(0, window.of(line))) found.push_back(window);
  };
  if (size || side >= 3) {
    consider({1, shape});
    consider({0, shape});
  }
  if (line.size() > 5 && line[0].value > 0 && line[1].value > 0) {
    const tiles::Shape given{line[1].value, line[0].value};
    if (cell_count(given) + 2 == line.size() && size.value_or(given) == given) consider({2, given});
  }
  return found;
}

/// The shapes, wider than high, that have this many cells, as in `3x2 or 6x1`.
inline std::string shapes_with(std::size_t cells) {
  auto height = static_cast<std::size_t>(side_within(cells));
  while (cells % height != 0) --height;
  const std::string widest = std::to_string(cells / height) + 'x' + std::to_string(height);
  return widest + " or " + std::to_string(height) + 'x' + std::to_string(cells / height);
}

}  // namespace wend::detail::io
