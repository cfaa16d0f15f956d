#pragma once

#include "wend/system/hide_macros.inc"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "wend/tiles/shape.hpp"

namespace wend::tiles {

/// Red, green and blue.
using Colour = std::array<std::uint8_t, 3>;

}  // namespace wend::tiles

namespace wend::detail {

/// Top left, top right, bottom left, bottom right. Dark digits can be read on every blend of them.
inline constexpr std::array<tiles::Colour, 4> corner_colours{
    {{255, 92, 108}, {255, 214, 70}, {104, 128, 255}, {56, 226, 186}}};

}  // namespace wend::detail

namespace wend::tiles {

/// The colour of the tile whose home is this cell, so that a solved board is a smooth blend.
inline Colour home_colour(Shape shape, int home) {
  using detail::corner_colours;
  const auto fraction = [](int at, int side) { return side == 1 ? 0.0 : at / (side - 1.0); };
  const double across = fraction(home % shape.width, shape.width);
  const double down = fraction(home / shape.width, shape.height);
  Colour colour{};
  for (std::size_t i = 0; i < colour.size(); ++i) {
    const double top = (1 - across) * corner_colours[0][i] + across * corner_colours[1][i];
    const double bottom = (1 - across) * corner_colours[2][i] + across * corner_colours[3][i];
    colour[i] = static_cast<std::uint8_t>(std::lround((1 - down) * top + down * bottom));
  }
  return colour;
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
