// Makes a user's text, such as a title or a file's name, safe to show in a terminal.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace wend::detail::io {

constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

struct Decoded {
  char32_t code = 0;
  std::size_t size = 0;  ///< In bytes; 0 where they are no character.
};

/// The UTF-8 character at the start of a text that is not empty.
inline Decoded decode_utf8(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return {};
  char32_t code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if (!is_continuation(text[i])) return {};
    code = code << 6 | (static_cast<unsigned char>(text[i]) & 0x3FU);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  if (overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return {};
  return {code, size};
}

}  // namespace wend::detail::io

namespace wend::tiles {

/// The text with `\xNN` for each byte of a control character, of a change of writing direction or
/// of broken UTF-8, so that it is safe to show in a terminal.
inline std::string escaped(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const auto [c, size] = detail::io::decode_utf8(text);
    const std::string_view bytes = text.substr(0, std::max<std::size_t>(size, 1));
    if (c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
        (c >= 0x2066 && c <= 0x2069)) {
      for (const char byte : bytes) {
        const auto value = static_cast<unsigned char>(byte);
        safe += {'\\', 'x', "0123456789abcdef"[value >> 4], "0123456789abcdef"[value & 15]};
      }
    } else {
      safe += bytes;
    }
    text.remove_prefix(bytes.size());
  }
  return safe;
}

/// In quotes, escaped, and cut short if it is long.
inline std::string in_quotes(std::string_view text, std::size_t longest = 32) {
  std::string result = "\"";
  if (text.size() <= longest) return result.append(escaped(text)).append("\"");
  while (longest > 0 && detail::io::is_continuation(text[longest])) --longest;
  return result.append(escaped(text.substr(0, longest))).append("...\"");
}

}  // namespace wend::tiles
