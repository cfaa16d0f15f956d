// A cost or a time as a whole number, for fingerprints, checkpoints and messages.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace wend::detail {

/// Neither a cost nor a time is ever negative, so codes compare as their values do.
using Code = std::uint64_t;

/// Exact for a value of at most 64 bits.
template <class Value>
Code to_code(Value value) {
  if constexpr (std::is_floating_point_v<Value>) {
    return value == 0 ? 0 : std::bit_cast<Code>(static_cast<double>(value));
  } else {
    return static_cast<Code>(value);
  }
}

template <class Value>
Value from_code(Code code) {
  static_assert(sizeof(Value) <= sizeof(Code), "wend: a stored or shared Cost has at most 64 bits");
  if (code >= to_code(std::numeric_limits<Value>::max())) return std::numeric_limits<Value>::max();
  if constexpr (std::is_floating_point_v<Value>) {
    return static_cast<Value>(std::bit_cast<double>(code));
  } else {
    return static_cast<Value>(code);
  }
}

}  // namespace wend::detail
