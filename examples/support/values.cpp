#include "support/values.hpp"

#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <system_error>

#include "support/output.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/io/escape.hpp"

namespace cli {
namespace {

using wend::tiles::in_quotes;

std::optional<std::uint64_t> integer_of(std::string text) {
  for (std::size_t at = text.size(); at > 4 && text.find_first_of(",_'", at - 4) == at - 4;
       at -= 4) {
    text.erase(at - 4, 1);
  }
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, value);
  if (parsed.ptr == end) return parsed.ec == std::errc() ? std::optional(value) : std::nullopt;
  const auto real = real_of(text);
  if (!real || *real != std::floor(*real) || *real >= 0x1p64) return {};
  return static_cast<std::uint64_t>(*real);
}

}  // namespace

std::optional<double> real_of(const std::string& text) {
  if (text.find_first_not_of("0123456789.eE+-") != text.npos || text.starts_with('-')) return {};
  char* end = nullptr;  // libc++ has no `from_chars` for a double before version 20.
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(value)) return {};
  return value;
}

std::uint64_t parse_integer(const std::string& text, std::uint64_t least, std::uint64_t most) {
  if (const auto value = integer_of(text); value && *value >= least && *value <= most)
    return *value;
  throw wend::Error(in_quotes(text) + " is not a whole number from " + grouped(least) + " to " +
                    grouped(most));
}

double parse_real(const std::string& text) {
  if (const auto value = real_of(text)) return *value;
  throw wend::Error(in_quotes(text) + " is not a number of 0 or more, such as 2 or 0.5");
}

std::vector<std::string> split_list(const std::string& text) {
  std::vector<std::string> items(1);
  for (const char c : text) {
    if (c == ',') {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  return items;
}

}  // namespace cli
