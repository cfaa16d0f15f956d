#pragma once

#include <string_view>

namespace wend {

inline constexpr std::string_view version = "1.0.0";

}  // namespace wend
