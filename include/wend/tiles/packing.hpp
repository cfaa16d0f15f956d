// Small boards as a word or two, and as a rank among all arrangements.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "wend/tiles/board.hpp"

namespace wend::detail {

constexpr bool packs(int cells) { return cells > 0 && cells <= 25; }
constexpr bool ranks(int cells) { return cells > 0 && cells <= 10; }

/// Four bits a cell up to 16 cells. Beyond, five bits each for 24 cells; the last is implied.
template <int W, int H>
auto pack_board(const tiles::Board<W, H>& board) {
  if constexpr (W * H <= 16) {
    std::uint64_t word = 0;
    for (int cell = 0; cell < W * H; ++cell)
      word |= static_cast<std::uint64_t>(board[cell]) << (4 * cell);
    return word;
  } else {
    std::array<std::uint64_t, 2> words{};
    for (int cell = 0; cell < W * H - 1; ++cell) {
      words[static_cast<std::size_t>(cell / 12)] |= static_cast<std::uint64_t>(board[cell])
                                                    << (5 * (cell % 12));
    }
    return words;
  }
}

template <int W, int H, class Packed>
tiles::Board<W, H> unpack_board(const Packed& packed) {
  constexpr std::size_t cells = std::size_t{W} * H;
  std::array<std::uint8_t, cells> tiles{};
  if constexpr (cells <= 16) {
    for (std::size_t cell = 0; cell < cells; ++cell) tiles[cell] = (packed >> (4 * cell)) & 15U;
  } else {
    std::size_t missing = cells * (cells - 1) / 2;
    for (std::size_t cell = 0; cell + 1 < cells; ++cell) {
      tiles[cell] = (packed[cell / 12] >> (5 * (cell % 12))) & 31U;
      missing -= tiles[cell];
    }
    tiles.back() = static_cast<std::uint8_t>(missing);
  }
  std::size_t blank = 0;
  for (std::size_t cell = 0; cell < cells; ++cell) blank += tiles[cell] == 0 ? cell : 0;
  return tiles::Board<W, H>::unchecked(tiles, static_cast<int>(blank));
}

constexpr std::uint64_t factorial(int n) {
  std::uint64_t product = 1;
  for (int i = 2; i <= n; ++i) product *= static_cast<std::uint64_t>(i);
  return product;
}

/// The board's place among all arrangements in lexicographic order.
template <int W, int H>
std::uint64_t rank_board(const tiles::Board<W, H>& board) {
  std::uint64_t rank = 0;
  unsigned used = 0;
  for (int cell = 0; cell + 1 < W * H; ++cell) {
    const unsigned bit = 1U << board[cell];
    rank = rank * static_cast<unsigned>(W * H - cell) +
           static_cast<unsigned>(board[cell] - std::popcount(used & (bit - 1)));
    used |= bit;
  }
  return rank;
}

}  // namespace wend::detail
