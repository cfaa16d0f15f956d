#include "support/json.hpp"

#include <nlohmann/json.hpp>

namespace cli {

std::string json_string(const std::string& text) {
  constexpr bool ascii_only = true;
  return nlohmann::json(text).dump(-1, ' ', ascii_only, nlohmann::json::error_handler_t::replace);
}

}  // namespace cli
