// The one encoding of checkpoints and of messages between ranks. Numbers are in LEB128: groups of
// seven bits, lowest first, with the top bit set in every byte but the last.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "wend/system/error.hpp"

namespace wend::detail {

class ByteWriter {
 public:
  ByteWriter& number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
    bytes_ += static_cast<char>(value);
    return *this;
  }
  ByteWriter& flag(bool value) { return number(value ? 1 : 0); }
  ByteWriter& text(std::string_view value) {
    number(value.size());
    bytes_ += value;
    return *this;
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// Throws `Error` rather than read past the end or return a number out of range.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t number(std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte >= 0x80) continue;
      if (value <= most) return value;
      break;
    }
    throw Error("a number is cut short or out of range");
  }
  bool flag() { return number(1) == 1; }
  /// The length of a list whose items take a byte or more each.
  std::size_t count() {
    const std::uint64_t items = number();
    if (items > rest_.size()) throw Error("a list is cut short");
    return static_cast<std::size_t>(items);
  }
  std::string text() {
    const std::size_t size = count();
    std::string value(rest_.substr(0, size));
    rest_.remove_prefix(size);
    return value;
  }

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

}  // namespace wend::detail
