#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "wend/system/text.hpp"

namespace wend {

/// What a random walk does when every move is tabu.
enum class OnStuck : std::uint8_t {
  stop,       ///< Gives up.
  forget,     ///< Drops the oldest entries of the tabu list until a move is free.
  backtrack,  ///< Retraces its moves until one is free. The dead end stays on the list.
  restart,    ///< Returns to the start with an empty list.
};

namespace detail {

/// In the order of the values.
inline constexpr std::array<std::string_view, 4> on_stuck_names{"stop", "forget", "backtrack",
                                                                "restart"};

template <>
inline constexpr bool printable<OnStuck> = true;

}  // namespace detail

inline std::string to_string(OnStuck on_stuck) {
  return std::string(detail::on_stuck_names[static_cast<std::size_t>(on_stuck)]);
}

}  // namespace wend
