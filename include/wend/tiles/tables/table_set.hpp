// Loaded tables as one goal sees them, read a node at a time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "wend/system/table_file.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/tables/kernel/fields.hpp"
#include "wend/tiles/tables/symmetries.hpp"

namespace wend::detail {

/// Enough for two symmetries of any partition.
inline constexpr std::size_t most_indices = std::size_t{2} * (pattern::most_cells - 1);

/// A board as its entries in the tables.
struct TableNode {
  /// Each group in the first symmetry, then in the second.
  std::array<pattern::PatternIndex, most_indices> indices{};
  std::array<std::int16_t, 2> values{};  ///< The sum for each symmetry; equal if there is one.
  int blank = 0;

  [[nodiscard]] int estimate() const { return std::max(values[0], values[1]); }
};

class TableSet {
  using PatternIndex = pattern::PatternIndex;
  using Table = pattern::Layout::Table;

 public:
  TableSet(tiles::Board<> goal, std::vector<pattern::Symmetry> symmetries, pattern::Layout layout,
           Block values, std::string path)
      : goal_(std::move(goal)),
        homes_(cells_by_tile(goal_)),
        symmetries_(std::move(symmetries)),
        layout_(std::move(layout)),
        values_(std::move(values)),
        path_(std::move(path)) {
    for (int blank = 0; blank < goal_.cells(); ++blank) add_transitions(blank);
  }

  [[nodiscard]] const tiles::Board<>& goal() const { return goal_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const pattern::Layout& layout() const { return layout_; }
  [[nodiscard]] std::size_t symmetries() const { return symmetries_.size(); }
  [[nodiscard]] std::size_t groups() const { return layout_.tables().size(); }
  [[nodiscard]] const std::uint32_t* words() const { return values_.as<const std::uint32_t>(); }
  /// For each blank state, the transitions that do not undo its move, padded with zeros to four.
  [[nodiscard]] const std::uint32_t* transitions() const { return onward_.data(); }

  /// Takes microseconds, since each value is found by walking down to the goal.
  template <int W, int H>
  [[nodiscard]] TableNode node(const tiles::Board<W, H>& board) const {
    TableNode node{{}, {}, board.blank()};
    for (std::size_t symmetry = 0; symmetry < symmetries(); ++symmetry) {
      PatternIndex* indices = &node.indices[symmetry * groups()];
      locate(board.tiles(), board.blank(), symmetry, indices);
      node.values[symmetry] = static_cast<std::int16_t>(total(indices));
    }
    if (symmetries() == 1) node.values[1] = node.values[0];
    return node;
  }

  /// The move must be legal.
  void step(TableNode& node, tiles::Move move) const {
    const std::uint32_t transition = transition_of_[pattern::blank_state(node.blank, move)];
    for (std::size_t symmetry = 0; symmetry < symmetries(); ++symmetry) {
      const int change = step(&node.indices[symmetry * groups()], transition, symmetry);
      node.values[symmetry] = static_cast<std::int16_t>(node.values[symmetry] + change);
    }
    if (symmetries() == 1) node.values[1] = node.values[0];
    node.blank += blank_step(goal_.shape(), move);
  }

  /// The estimate after a move, given that before. It walks down only where the symmetries
  /// disagree.
  template <int W, int H>
  [[nodiscard]] int after(const tiles::Board<W, H>& board, tiles::Move move, int estimate) const {
    std::array<PatternIndex, most_indices> indices;  // NOLINT(*-member-init)
    std::array<int, 2> changes{};
    for (std::size_t symmetry = 0; symmetry < symmetries(); ++symmetry) {
      locate(board.tiles(), board.blank(), symmetry, &indices[symmetry * groups()]);
      changes[symmetry] = step(&indices[symmetry * groups()],
                               transition_of_[pattern::blank_state(board.blank(), move)], symmetry);
    }
    if (changes[0] + changes[1] != 0) return estimate + changes[0];
    return std::max(estimate - 1, total(&indices[changes[0] > 0 ? 0 : groups()]));
  }

 private:
  [[nodiscard]] int mapped(std::size_t symmetry, int cell) const {
    return symmetries_[symmetry][static_cast<std::size_t>(cell)];
  }

  [[nodiscard]] std::uint32_t bit(const Table& table, std::uint32_t placement,
                                  std::uint32_t rank) const {
    return words()[table.base + placement * table.stride + rank / 32] >> rank % 32 & 1U;
  }

  template <class Tile>
  void locate(std::span<const Tile> tiles, int blank, std::size_t symmetry,
              PatternIndex* indices) const {
    std::array<int, pattern::most_cells> home_of{};  // In the standard form's cells.
    for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
      home_of[static_cast<std::size_t>(symmetries_[symmetry][cell])] =
          mapped(symmetry, homes_[tiles[cell]]);
    }
    const pattern::Placements& placements = layout_.placements();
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
      const std::uint32_t placement = placements.find(table.size, cells, mapped(symmetry, blank));
      const std::uint32_t rank = pattern::order_rank(order.data(), count);
      const std::uint32_t low = placements.parity(cells ^ table.homes);
      *indices++ = PatternIndex::of(cells, placement, rank, 2 * bit(table, placement, rank) + low);
    }
  }

  int step(PatternIndex* indices, std::uint32_t transition, std::size_t symmetry) const {
    const auto [from, to, move] = pattern::MappedMove::of(transition, symmetry);
    const Table* table = layout_.tables().data();
    for (; (indices->cells() & pattern::only(from)) == 0; ++indices) ++table;
    const std::uint32_t link = layout_.links(
        indices->placement())[pattern::position_of(indices->cells(), from) * 4 + move];
    const std::uint32_t placement = link >> pattern::link_shift_bits;
    const std::uint32_t rank =
        layout_.shifts().apply(link & pattern::link_shift_mask, indices->rank());
    const std::uint32_t value_mod_4 = indices->value_mod_4();
    const int change = bit(*table, placement, rank) == ((value_mod_4 + 1) >> 1 & 1U) ? 1 : -1;
    *indices =
        PatternIndex::of(indices->cells() ^ pattern::only(from) ^ pattern::only(to), placement,
                         rank, (value_mod_4 + static_cast<std::uint32_t>(change)) & 3U);
    return change;
  }

  [[nodiscard]] int total(const PatternIndex* indices) const {
    int sum = 0;
    for (const Table& table : layout_.tables()) sum += value(table, *indices++);
    return sum;
  }

  /// An entry holds one bit of its value. The whole is the number of steps down from it to the
  /// goal, which is the one entry with no lower neighbour.
  [[nodiscard]] int value(const Table& table, PatternIndex index) const {
    std::uint32_t placement = index.placement();
    std::uint32_t rank = index.rank();
    const auto descend = [&](std::uint32_t lower) {
      for (const std::uint32_t link :
           std::span(layout_.links(placement), static_cast<std::size_t>(table.size) * 4)) {
        if (link == 0) continue;
        const std::uint32_t next = layout_.shifts().apply(link & pattern::link_shift_mask, rank);
        if (bit(table, link >> pattern::link_shift_bits, next) != (lower >> 1 & 1U)) continue;
        placement = link >> pattern::link_shift_bits;
        rank = next;
        return true;
      }
      return false;
    };
    std::uint32_t steps = 0;
    while (descend(index.value_mod_4() - steps - 1)) ++steps;
    return static_cast<int>(steps);
  }

  void add_transitions(int blank) {
    const tiles::Shape shape = goal_.shape();
    std::array<std::size_t, 5> counts{};
    for (const tiles::Move move : tiles::all_moves) {
      if (!is_legal(shape, blank, move)) continue;
      const int from = blank + blank_step(shape, move);
      std::uint32_t transition = pattern::blank_state(from, move);
      for (std::size_t symmetry = 0; symmetry < symmetries(); ++symmetry) {
        transition |=
            mapped_move(mapped(symmetry, from), mapped(symmetry, blank)).for_symmetry(symmetry);
      }
      transition_of_[pattern::blank_state(blank, move)] = transition;
      onward_[std::size_t{4} * pattern::blank_state(blank) + counts[4]++] = transition;
      for (const tiles::Move last : tiles::all_moves) {
        if (last == inverse(move)) continue;
        std::size_t& count = counts[static_cast<std::size_t>(last)];
        onward_[std::size_t{4} * pattern::blank_state(blank, last) + count++] = transition;
      }
    }
  }

  [[nodiscard]] pattern::MappedMove mapped_move(int from, int to) const {
    const bool vertical = std::abs(from - to) == layout_.patterns().shape.width;
    return {from, to, (vertical ? 0 : 2) + (from > to ? 0 : 1)};
  }

  tiles::Board<> goal_;
  std::vector<int> homes_;
  std::vector<pattern::Symmetry> symmetries_;
  pattern::Layout layout_;
  Block values_;
  std::string path_;
  std::array<std::uint32_t, pattern::blank_states>
      transition_of_{};  // By the blank's cell and the move.
  std::array<std::uint32_t, std::size_t{4} * pattern::blank_states> onward_{};
};

}  // namespace wend::detail
