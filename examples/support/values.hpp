// The values of options. Each `parse_` function throws `wend::Error`, saying what it wanted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cli {

/// Such as `100000`, `100,000` or `1e5`.
std::uint64_t parse_integer(const std::string& text, std::uint64_t least, std::uint64_t most);
/// A number that is not negative.
double parse_real(const std::string& text);
std::optional<double> real_of(const std::string& text);
/// The items between commas.
std::vector<std::string> split_list(const std::string& text);

}  // namespace cli
