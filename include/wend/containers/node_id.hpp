#pragma once

#include <cstdint>

namespace wend::detail {

/// The number of a node in its arena.
using NodeId = std::uint32_t;
inline constexpr NodeId no_node = 0xffff'ffff;

}  // namespace wend::detail
