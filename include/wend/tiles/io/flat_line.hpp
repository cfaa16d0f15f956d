// Stage 5, boards: finds the tiles in a flat line, which may have an index and a length too.
#pragma once

#include "wend/tiles/io/shape.hpp"

namespace wend::detail::io {

/// Where the tiles stand in a line.
struct Layout {
  std::size_t lead = 0;  ///< 1 if an index stands before them.
  std::size_t cells = 0;
  std::size_t length = 0;  ///< With the numbers after them.

  [[nodiscard]] Cells of(Cells line) const { return line.subspan(lead, cells); }

  /// Numbers beside the tiles are told from them only if the blank is written.
  [[nodiscard]] bool is_whole_in(Cells line) const {
    return line.size() == length && is_whole(of(line)) && (cells == length || has_blank(of(line)));
  }

  [[nodiscard]] std::string describe() const {
    const std::size_t trail = length - lead - cells;
    return concat({lead > 0 ? "an index and " : "", cells, " cells",
                   trail > 0 ? concat({" with ", counted(trail, "number"), " after them"}) : ""});
  }
};

/// Every way to read a line as a whole board, of so many cells or else a square, with up to three
/// other numbers. A 2x2 board is too easily found among others, unless it is expected.
inline std::vector<Layout> layouts_of(Cells line, std::size_t expected) {
  const std::size_t cells =
      expected > 0 ? expected : static_cast<std::size_t>(cell_count(square_within(line.size())));
  std::vector<Layout> found;
  for (const Layout layout : {Layout{0, cells, line.size()}, Layout{1, cells, line.size()}}) {
    const std::size_t most = cells + (cells > 4 || expected == 4 ? 3 : 0);
    if (layout.lead + cells <= line.size() && line.size() <= most && layout.is_whole_in(line))
      found.push_back(layout);
  }
  return found;
}

/// For a line whose `own` layouts are two, or are not the `other` one of the lines near it.
[[noreturn]] inline void refuse_layout(Cells line, std::span<const Layout> own,
                                       std::optional<Layout> other) {
  if (own.empty()) {
    refuse(line[0].place, {"this line has ", counted(line.size(), "number"), " where others have ",
                           other->length, ", for ", other->describe()});
  }
  refuse(line[0].place,
         {"this has two readings: ", own[0].describe(), other ? ", or a slip in " : ", or ",
          (other ? *other : own[1]).describe(), other ? ", as a line near it has" : "",
          "; put // before what is no tile"});
}

/// Alone, numbers after the tiles may be a slip. A line whose numbers all differ may be a board of
/// another shape, or the next square without a row.
inline bool is_doubtful(const Layout& layout, Cells line, bool is_alone, std::size_t expected) {
  if (layout.cells >= line.size()) return false;
  const TileSet all(line);
  const bool lost_row = all.repeats() == 0 && line.size() == 12 && all.highest() <= 16;
  return (layout.lead == 0 && is_alone) || (expected == 0 && (all.is_whole() || lost_row));
}

/// The layout of a line, given the `known` one of earlier lines and the next two, its `peers`.
/// Lines of one list have one layout, so a line that lost or gained a number is refused, and is not
/// read with its index as a tile. Nothing if no layout explains its length.
inline std::optional<Layout> choose_layout(Cells line, std::span<const Cells> peers,
                                           std::optional<Layout> known, std::size_t expected) {
  if (known && expected > 0 && known->cells != expected) known.reset();
  if (known && known->is_whole_in(line)) return known;
  const std::vector<Layout> own = layouts_of(line, expected);
  std::optional<Layout> other;
  for (int step = 0; const Cells peer : peers) {
    ++step;
    if (peer.empty() || !is_near(peer.size(), line.size())) continue;
    std::vector<Layout> shared = own;
    std::erase_if(shared, [&](const Layout& layout) { return !layout.is_whole_in(peer); });
    const bool counts_up = peer[0].value == line[0].value + step;
    // A line that has the next index is no witness that these lines have none.
    if (counts_up && shared.size() == 1 && shared[0].lead == 0 && shared[0].cells < line.size())
      continue;
    if (shared.size() == 1 || (shared.size() == 2 && counts_up)) return shared.back();
    // One line is no reason to doubt a whole board, unless it has the next index.
    if (const auto theirs = layouts_of(peer, expected);
        shared.empty() && !theirs.empty() &&
        ((counts_up && theirs.back().lead > 0) || !is_whole(line)))
      other = theirs[0];
  }
  if (known && is_near(known->length, line.size())) other = known;
  if (own.empty() && (!other || other->length == line.size())) return other;
  if (other || own.size() > 1) refuse_layout(line, own, other);
  return is_doubtful(own[0], line, peers[0].empty(), expected) ? std::nullopt
                                                               : std::optional(own[0]);
}

}  // namespace wend::detail::io
