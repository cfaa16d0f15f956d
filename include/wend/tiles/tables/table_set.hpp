// Loaded tables as one goal sees them, read a node at a time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "wend/tiles/board.hpp"
#include "wend/tiles/tables/kernel/fields.hpp"
#include "wend/tiles/tables/supply.hpp"
#include "wend/tiles/tables/views.hpp"

namespace wend::detail {

/// Enough for the standard partitions, and for any.
inline constexpr std::size_t standard_parts = 10;
inline constexpr std::size_t most_parts = std::size_t{2} * (pattern::most_cells - 1);

/// A board as its entries in the tables. The parts of the first view and the blank determine it.
template <std::size_t Parts = standard_parts>
struct TableNode {
  std::array<pattern::Part, Parts> parts{};  ///< Each group of the first view, then of the second.
  std::array<std::int16_t, 2> values{};      ///< The sum for each view; equal if there is one.
  int blank = 0;

  [[nodiscard]] int estimate() const { return std::max(values[0], values[1]); }
};

class TableSet {
  using Part = pattern::Part;
  using Table = pattern::Layout::Table;

 public:
  TableSet(tiles::Board<> goal, std::vector<pattern::View> views, pattern::Layout layout,
           pattern::Values values, std::string path)
      : goal_(std::move(goal)),
        homes_(cells_by_tile(goal_)),
        views_(std::move(views)),
        layout_(std::move(layout)),
        values_(std::move(values)),
        path_(std::move(path)) {
    for (int blank = 0; blank < goal_.cells(); ++blank) add_turns(blank);
  }

  /// Null if asked to stop.
  static std::shared_ptr<const TableSet> make(const tiles::Board<>& goal, pattern::Fit fit,
                                              const tiles::TableOptions& options) {
    pattern::Layout layout(std::move(fit.plan));
    auto values = pattern::Supply(layout, options).get();
    if (!values) return nullptr;
    std::string path = cache_path(layout.plan(), options.cache_folder);
    return std::make_shared<const TableSet>(goal, std::move(fit.views), std::move(layout),
                                            std::move(*values), std::move(path));
  }

  [[nodiscard]] const tiles::Board<>& goal() const { return goal_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const pattern::Layout& layout() const { return layout_; }
  [[nodiscard]] std::size_t views() const { return views_.size(); }
  [[nodiscard]] std::size_t groups() const { return layout_.tables().size(); }
  [[nodiscard]] const std::uint32_t* words() const { return values_.words(); }
  /// For each arrival, the turns that do not undo it, padded with zeros to four.
  [[nodiscard]] const std::uint32_t* turns() const { return onward_.data(); }

  /// Takes microseconds, since each value is found by walking down to the goal.
  template <std::size_t Parts = standard_parts, int W, int H>
  [[nodiscard]] TableNode<Parts> node(const tiles::Board<W, H>& board) const {
    assert(views() * groups() <= Parts);
    TableNode<Parts> node{{}, {}, board.blank()};
    for (std::size_t view = 0; view < views(); ++view) {
      Part* parts = &node.parts[view * groups()];
      locate(board.tiles(), board.blank(), view, parts);
      node.values[view] = static_cast<std::int16_t>(total(parts));
    }
    if (views() == 1) node.values[1] = node.values[0];
    return node;
  }

  /// The move must be legal.
  template <std::size_t Parts>
  void step(TableNode<Parts>& node, tiles::Move move) const {
    const std::uint32_t turn = turn_of_[pattern::arrival(node.blank, move)];
    for (std::size_t view = 0; view < views(); ++view) {
      const int change = step(&node.parts[view * groups()], turn, view);
      node.values[view] = static_cast<std::int16_t>(node.values[view] + change);
    }
    if (views() == 1) node.values[1] = node.values[0];
    node.blank += blank_step(goal_.shape(), move);
  }

  /// The estimate after a move, given that before. It walks down only where the views disagree.
  template <int W, int H>
  [[nodiscard]] int after(const tiles::Board<W, H>& board, tiles::Move move, int estimate) const {
    std::array<Part, most_parts> parts;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::array<int, 2> changes{};
    for (std::size_t view = 0; view < views(); ++view) {
      locate(board.tiles(), board.blank(), view, &parts[view * groups()]);
      changes[view] =
          step(&parts[view * groups()], turn_of_[pattern::arrival(board.blank(), move)], view);
    }
    if (changes[0] + changes[1] != 0) return estimate + changes[0];
    return std::max(estimate - 1, total(&parts[changes[0] > 0 ? 0 : groups()]));
  }

 private:
  [[nodiscard]] int seen(std::size_t view, int cell) const {
    return views_[view][static_cast<std::size_t>(cell)];
  }

  [[nodiscard]] std::uint32_t bit(const Table& table, std::uint32_t cohort,
                                  std::uint32_t rank) const {
    return words()[table.base + cohort * table.stride + rank / 32] >> rank % 32 & 1U;
  }

  template <class Tile>
  void locate(std::span<const Tile> tiles, int blank, std::size_t view, Part* parts) const {
    std::array<int, pattern::most_cells> home_of{};  // In the plan's cells.
    for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
      home_of[static_cast<std::size_t>(views_[view][cell])] = seen(view, homes_[tiles[cell]]);
    }
    const pattern::Cohorts& cohorts = layout_.cohorts();
    for (const Table& table : layout_.tables()) {
      std::array<int, pattern::largest_group + 1> order{};
      std::size_t count = 0;
      pattern::Cells cells = 0;
      for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
        const std::uint32_t member = table.homes >> home_of[cell] & 1U;
        order[count] = home_of[cell];
        count += member;
        cells |= member << cell;
      }
      const std::uint32_t cohort = cohorts.find(table.size, cells, seen(view, blank));
      const std::uint32_t rank = pattern::order_rank({order.data(), count});
      const std::uint32_t low = cohorts.parity(cells ^ table.homes);
      *parts++ = Part::of(cells, cohort, rank, 2 * bit(table, cohort, rank) + low);
    }
  }

  int step(Part* parts, std::uint32_t turn, std::size_t view) const {
    const auto [from, to, move] = pattern::Slide::of(turn, view);
    const Table* table = layout_.tables().data();
    for (; (parts->cells() & pattern::only(from)) == 0; ++parts) ++table;
    const std::uint32_t link =
        layout_.links(parts->cohort())[pattern::slot_of(parts->cells(), from) * 4 + move];
    const std::uint32_t cohort = link >> pattern::link_shift_bits;
    const std::uint32_t rank =
        layout_.shifts().apply(link & pattern::link_shift_mask, parts->rank());
    const std::uint32_t phase = parts->phase();
    const int change = bit(*table, cohort, rank) == ((phase + 1) >> 1 & 1U) ? 1 : -1;
    *parts = Part::of(parts->cells() ^ pattern::only(from) ^ pattern::only(to), cohort, rank,
                      (phase + static_cast<std::uint32_t>(change)) & 3U);
    return change;
  }

  [[nodiscard]] int total(const Part* parts) const {
    int sum = 0;
    for (const Table& table : layout_.tables()) sum += value(table, *parts++);
    return sum;
  }

  /// Counts the steps down, to the one entry with no lower neighbour.
  [[nodiscard]] int value(const Table& table, Part part) const {
    std::uint32_t cohort = part.cohort();
    std::uint32_t rank = part.rank();
    const auto descend = [&](std::uint32_t lower) {
      for (const std::uint32_t link :
           std::span(layout_.links(cohort), static_cast<std::size_t>(table.size) * 4)) {
        if (link == 0) continue;
        const std::uint32_t next = layout_.shifts().apply(link & pattern::link_shift_mask, rank);
        if (bit(table, link >> pattern::link_shift_bits, next) != (lower >> 1 & 1U)) continue;
        cohort = link >> pattern::link_shift_bits;
        rank = next;
        return true;
      }
      return false;
    };
    std::uint32_t steps = 0;
    while (descend(part.phase() - steps - 1)) ++steps;
    return static_cast<int>(steps);
  }

  void add_turns(int blank) {
    const tiles::Shape shape = goal_.shape();
    std::array<std::size_t, 5> counts{};
    for (const tiles::Move move : tiles::all_moves) {
      if (!is_legal(shape, blank, move)) continue;
      const int from = blank + blank_step(shape, move);
      std::uint32_t turn = pattern::arrival(from, move);
      for (std::size_t view = 0; view < views(); ++view) {
        turn |= slide(seen(view, from), seen(view, blank)).in_view(view);
      }
      turn_of_[pattern::arrival(blank, move)] = turn;
      onward_[std::size_t{4} * pattern::arrival(blank) + counts[4]++] = turn;
      for (const tiles::Move last : tiles::all_moves) {
        if (last == inverse(move)) continue;
        std::size_t& count = counts[static_cast<std::size_t>(last)];
        onward_[std::size_t{4} * pattern::arrival(blank, last) + count++] = turn;
      }
    }
  }

  [[nodiscard]] pattern::Slide slide(int from, int to) const {
    const bool vertical = std::abs(from - to) == layout_.plan().shape.width;
    return {from, to, (vertical ? 0 : 2) + (from > to ? 0 : 1)};
  }

  tiles::Board<> goal_;
  std::vector<int> homes_;
  std::vector<pattern::View> views_;
  pattern::Layout layout_;
  pattern::Values values_;
  std::string path_;
  std::array<std::uint32_t, pattern::arrivals> turn_of_{};  // By the blank's cell and the move.
  std::array<std::uint32_t, std::size_t{4} * pattern::arrivals> onward_{};
};

}  // namespace wend::detail
