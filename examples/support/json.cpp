#include "support/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "support/output.hpp"

namespace cli {

JsonLine& JsonLine::add(std::string_view key, std::string_view text) {
  constexpr bool ascii_only = true;
  return add_raw(key, nlohmann::json(text).dump(-1, ' ', ascii_only,
                                                nlohmann::json::error_handler_t::replace));
}

JsonLine& JsonLine::add(std::string_view key, double number) {
  return add_raw(key, nlohmann::json(std::round(number * 1e7) / 1e7).dump());
}

JsonLine& JsonLine::add_raw(std::string_view key, std::string_view json) {
  text_.append(text_.size() == 1 ? "\"" : ",\"").append(key).append("\":").append(json);
  return *this;
}

void JsonLine::print() { cli::print(text_.append("}\n")); }

}  // namespace cli
