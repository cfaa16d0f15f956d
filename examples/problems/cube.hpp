// The corners of Rubik's cube. With 8 corners and 6 faces they are a pattern of the 3x3x3 cube.
// With 7 corners and 3 faces, the eighth staying put, they are the whole 2x2x2 cube.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <wend/wend.hpp>

namespace cube {

inline constexpr const char* face_names = "URFDLB";

/// The places that each face's clockwise quarter turn cycles. They are numbered URF, UFL, ULB, UBR,
/// DFR, DLF, DRB and DBL.
inline constexpr std::array<std::array<std::uint8_t, 4>, 6> cycles{
    {{0, 1, 2, 3}, {0, 3, 6, 4}, {1, 0, 4, 5}, {5, 4, 6, 7}, {2, 1, 5, 7}, {3, 2, 7, 6}}};

template <std::size_t count>
struct Corners {
  struct State {
    std::array<std::uint8_t, count> piece;  // In each place.
    std::array<std::uint8_t, count> twist;  // Thirds of a turn; they add up to whole turns.
    bool operator==(const State&) const = default;
  };
  using Action = std::size_t;  // 3 * face + quarter turns - 1.
  using Cost = int;
  static constexpr bool unit_cost = true;
  static constexpr std::size_t faces = count == 8 ? 6 : 3;
  static constexpr std::uint64_t twists = count == 8 ? 2187 : 729;  // 3^(count - 1)

  /// A turn is written as what it makes of the solved cube.
  static State turned(const State& cube, const State& turn) {
    static constexpr std::array<std::uint8_t, 5> modulo_3{0, 1, 2, 0, 1};
    State next{};
#pragma GCC unroll 8
    for (std::size_t to = 0; to < count; ++to) {
      next.piece[to] = cube.piece[turn.piece[to]];
      next.twist[to] = modulo_3[std::size_t{cube.twist[turn.piece[to]]} + turn.twist[to]];
    }
    return next;
  }

  Corners() {
    for (std::size_t face = 0; face < faces; ++face) {
      State quarter = solved;
      for (std::size_t i = 0; i < 4; ++i) {
        const std::size_t to = cycles[face][(i + 1) % 4];
        quarter.piece[to] = cycles[face][i];
        quarter.twist[to] = face % 3 == 0 ? 0 : i % 2 == 0 ? 1 : 2;
      }
      turns[3 * face] = quarter;
      turns[3 * face + 1] = turned(quarter, quarter);
      turns[3 * face + 2] = turned(turns[3 * face + 1], quarter);
    }
  }

  void successors(const State& cube, auto add) const {
    for (Action turn = 0; turn < turns.size(); ++turn) add(turn, turned(cube, turns[turn]));
  }
  Action inverse(Action turn) const { return turn - turn % 3 + (2 - turn % 3); }
  bool is_goal(const State& cube) const { return cube == solved; }

  std::uint64_t state_count() const { return wend::permutation_count(count) * twists; }
  std::uint64_t rank(const State& cube) const {
    // The last twist follows from the others.
    return wend::rank_permutation(cube.piece) * twists +
           wend::rank_mixed_radix(std::span(cube.twist).template first<count - 1>(), 3);
  }
  State unrank(std::uint64_t rank) const {
    State cube{};
    wend::unrank_permutation(rank / twists, cube.piece);
    wend::unrank_mixed_radix(rank % twists, std::span(cube.twist).template first<count - 1>(), 3);
    int sum = 0;
    for (const int twist : cube.twist) sum += twist;
    cube.twist.back() = static_cast<std::uint8_t>((3 - sum % 3) % 3);
    return cube;
  }

  State solved = unrank(0);
  std::array<State, 3 * faces> turns{};
};
static_assert(wend::Unrankable<Corners<7>> && wend::Reversible<Corners<7>>);

}  // namespace cube
