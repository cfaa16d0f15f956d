// Small boards as a word or two.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "wend/tiles/board.hpp"

namespace wend::detail {

constexpr bool packs(int cells) { return cells > 0 && cells <= 25; }
constexpr bool ranks(int cells) { return cells > 0 && cells <= 10; }

/// Four bits a cell up to 16 cells. Beyond, five bits each for 24 cells; the last is implied.
template <int W, int H>
auto pack_board(const tiles::Board<W, H>& board) {
  if constexpr (W * H <= 16) {
    // The first eight cells take the low half of each byte, and the rest the high half.
    constexpr std::size_t cells = std::size_t{W} * H;
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    std::memcpy(&low, board.tiles().data(), std::min<std::size_t>(cells, 8));
    if constexpr (cells > 8) std::memcpy(&high, board.tiles().data() + 8, cells - 8);
    return low | high << 4;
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
    constexpr std::uint64_t low = 0x0f0f'0f0f'0f0f'0f0f;
    const std::array<std::uint64_t, 2> halves{packed & low, packed >> 4 & low};
    std::memcpy(tiles.data(), halves.data(), cells);
    if constexpr (std::endian::native == std::endian::little) {
      // Adding 15 carries into a byte's high half unless the byte is the blank.
      const std::uint64_t first = ~(halves[0] + low) & (low << 4 & low << 1);
      const std::uint64_t second = ~(halves[1] + low) & (low << 4 & low << 1);
      const int bit = std::countr_zero(first != 0 ? first : second);
      return BoardAccess::unchecked<W, H>(tiles, bit / 8 + (first != 0 ? 0 : 8));
    }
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
  return BoardAccess::unchecked<W, H>(tiles, static_cast<int>(blank));
}

}  // namespace wend::detail
