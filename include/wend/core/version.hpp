#pragma once

#include "wend/system/hide_macros.inc"

#include <string_view>

namespace wend {

inline constexpr std::string_view version = "1.2.0";

}  // namespace wend

#include "wend/system/restore_macros.inc"
