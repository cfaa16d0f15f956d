#include "support/values.hpp"

#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <system_error>

#include "support/output.hpp"
#include "wend/core/error.hpp"
#include "wend/tiles/io/characters.hpp"

namespace cli {
namespace {

namespace io = wend::detail::io;

constexpr double two_to_the_64 = 0x1p64;

std::optional<double> real_of(const std::string& text) {
  if (text.find_first_not_of("0123456789.eE+-") != text.npos || text.starts_with('-')) return {};
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(value)) return {};
  return value;
}

std::optional<std::uint64_t> integer_of(std::string text) {
  for (std::size_t at = text.size(); at > 4 && io::is_in(text[at - 4], ",_'"); at -= 4) {
    text.erase(at - 4, 1);
  }
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, value);
  if (parsed.ptr == end) return parsed.ec == std::errc() ? std::optional(value) : std::nullopt;
  const auto real = real_of(text);
  if (!real || *real != std::floor(*real) || *real >= two_to_the_64) return {};
  return static_cast<std::uint64_t>(*real);
}

}  // namespace

std::uint64_t parse_integer(const std::string& text, std::uint64_t least, std::uint64_t most) {
  if (const auto value = integer_of(text); value && *value >= least && *value <= most)
    return *value;
  throw wend::Error(io::in_quotes(text) + " is not a whole number from " + grouped(least) + " to " +
                    grouped(most));
}

double parse_real(const std::string& text) {
  if (const auto value = real_of(text)) return *value;
  throw wend::Error(io::in_quotes(text) + " is not a number of 0 or more, such as 2 or 0.5");
}

std::uint64_t parse_bytes(const std::string& text) {
  const std::size_t digits = text.find_last_of("0123456789.") + 1;
  std::string_view unit = io::trimmed(std::string_view(text).substr(digits));
  const std::size_t power =
      unit.empty() ? 0 : std::string_view("kmgt").find(io::lower(unit[0])) + 1;
  if (power > 0) unit.remove_prefix(1);
  const double bytes =
      std::ldexp(real_of(text.substr(0, digits)).value_or(0), 10 * static_cast<int>(power));
  if (bytes >= 1 && bytes < two_to_the_64 && io::is_word(unit, {"", "b", "ib"})) {
    return static_cast<std::uint64_t>(bytes);
  }
  throw wend::Error(io::in_quotes(text) + " is not an amount of memory, such as 512M or 4G");
}

}  // namespace cli
