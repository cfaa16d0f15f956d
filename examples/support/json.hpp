// nlohmann/json takes seconds to compile, so only json.cpp sees it.
#pragma once

#include <string>

namespace cli {

/// Any bytes as a JSON string in ASCII. Those that are not UTF-8 become U+FFFD.
std::string json_string(const std::string& text);

}  // namespace cli
