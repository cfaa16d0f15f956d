// The values of options. Each function throws `wend::Error`, saying what it wanted.
#pragma once

#include <cstdint>
#include <string>

namespace cli {

/// Such as `100000`, `100,000` or `1e5`.
std::uint64_t parse_integer(const std::string& text, std::uint64_t least, std::uint64_t most);
/// A number that is not negative.
double parse_real(const std::string& text);
/// Such as `512M`, `1.5G` or `64KiB`. Every unit is a power of 1,024.
std::uint64_t parse_bytes(const std::string& text);

}  // namespace cli
