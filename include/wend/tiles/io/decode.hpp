// The first step of reading: bytes in any common encoding become lines of plain UTF-8.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "wend/core/error.hpp"
#include "wend/tiles/io/characters.hpp"
#include "wend/tiles/io/text_source.hpp"

namespace wend::detail::io {

struct Encoding {
  std::size_t unit = 1;  ///< Bytes in a code unit.
  bool big_endian = false;

  /// From the byte-order mark, or else from the zeros around a first character that is ASCII.
  static Encoding of(std::string_view start) {
    using namespace std::string_view_literals;
    const auto is_like = [&](std::string_view pattern) {
      return start.size() >= pattern.size() &&
             std::equal(pattern.begin(), pattern.end(), start.begin(), [](char wanted, char c) {
               return wanted == '?' ? c >= '\t' && c <= '~' : c == wanted;
             });
    };
    if (is_like("\xFF\xFE\0\0"sv) || is_like("?\0\0\0"sv)) return {4, false};
    if (is_like("\0\0\xFE\xFF"sv) || is_like("\0\0\0?"sv)) return {4, true};
    if (is_like("\xFF\xFE"sv) || is_like("?\0"sv)) return {2, false};
    if (is_like("\xFE\xFF"sv) || is_like("\0?"sv)) return {2, true};
    return {};
  }

  /// The first character of the bytes. Its size is 0 if more bytes are needed to tell.
  [[nodiscard]] Decoded decode(std::string_view bytes, bool is_last) const {
    if (unit == 1) {
      if (const Decoded c = decode_utf8(bytes); c.size > 0) return c;
      const bool may_go_on =
          bytes.size() < 4 && std::all_of(bytes.begin() + 1, bytes.end(), is_continuation);
      return may_go_on && !is_last ? Decoded{} : Decoded{from_windows_1252(bytes[0]), 1};
    }
    constexpr char32_t unknown = 0xFFFD;
    if (bytes.size() < unit) return is_last ? Decoded{unknown, bytes.size()} : Decoded{};
    char32_t code = 0;
    for (std::size_t i = 0; i < unit; ++i) {
      code = code << 8 | static_cast<unsigned char>(bytes[big_endian ? i : unit - 1 - i]);
    }
    // Characters that UTF-16 writes in two halves can only be part of a title or a comment.
    return {code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? unknown : code, unit};
  }

 private:
  static char32_t from_windows_1252(char byte) {
    const char32_t c = static_cast<unsigned char>(byte);
    if (c >= 0x91 && c <= 0x97) return U"\"\"\"\"\u2022--"[c - 0x91];
    return c < 0xA0 ? 0xFFFD : c;
  }
};

class LineDecoder {
 public:
  explicit LineDecoder(tiles::TextSource source) : source_(std::move(source)) {}

  /// The next line, valid until the next call. Throws `Fault` if the text cannot be read further.
  std::optional<std::string_view> next() {
    line_.clear();
    ++number_;
    while (!take_to_line_end()) {
      if (ended_) return line_.empty() ? std::nullopt : std::optional<std::string_view>(line_);
      fill();
    }
    return line_;
  }

  [[nodiscard]] std::uint64_t line_number() const { return number_; }

  /// Whether `next` would have to wait for its first character.
  [[nodiscard]] bool is_idle() const {
    const bool drained = unread().empty() || (after_return_ && unread() == "\n");
    return drained && !ended_ && source_.is_idle();
  }

 private:
  [[nodiscard]] std::string_view unread() const { return std::string_view(bytes_).substr(at_); }

  void fill() {
    bytes_.erase(0, std::exchange(at_, 0));
    // Short texts, such as one board, are not worth a large buffer.
    piece_ = std::min<std::size_t>(piece_ * 4, 1 << 16);
    const std::size_t kept = bytes_.size();
    bytes_.resize(kept + piece_);
    try {
      bytes_.resize(kept + source_.read(std::span(bytes_).subspan(kept)));
    } catch (const Error& error) {
      throw Fault{{}, error.what()};
    }
    ended_ = bytes_.size() == kept;
    const bool is_whole_line = bytes_.ends_with('\n');
    if (encoding_ || (bytes_.size() < 4 && !ended_ && !is_whole_line)) return;
    encoding_ = Encoding::of(bytes_);
    if (looks_binary()) throw binary({});
  }

  [[nodiscard]] bool looks_binary() const {
    std::size_t controls = 0;
    std::size_t count = 0;
    for (std::string_view rest = bytes_; !rest.empty(); ++count) {
      const Decoded c = encoding_->decode(rest, true);
      if (c.code < '\t' || (c.code > '\r' && c.code < ' ' && c.code != '\x1b')) ++controls;
      rest.remove_prefix(c.size);
    }
    return controls > 3 && controls > count / 32;
  }

  static Fault binary(Place place) {
    return {place, "this is binary data, not text; save it as plain text or CSV"};
  }

  bool take_to_line_end() {
    while (encoding_ && at_ < bytes_.size()) {
      if (line_.size() > tiles::max_line_bytes) {
        throw Fault{{number_, 1},
                    "a line holds at most " + std::to_string(tiles::max_line_bytes) + " bytes"};
      }
      if (take_ascii()) continue;
      const Decoded c = encoding_->decode(unread(), ended_);
      if (c.size == 0) break;
      at_ += c.size;
      if (take(c.code == '\n' ? c.code : plain_form(c.code))) return true;
    }
    return false;
  }

  bool take_ascii() {
    if (encoding_->unit != 1) return false;
    const std::size_t from = at_;
    while (at_ < bytes_.size() && bytes_[at_] >= ' ' && bytes_[at_] <= '~') ++at_;
    if (at_ == from) return false;
    line_.append(bytes_, from, at_ - from);
    after_return_ = false;
    return true;
  }

  /// True at the end of a line.
  bool take(char32_t c) {
    if (c == 0) throw binary({number_, static_cast<std::uint32_t>(line_.size() + 1)});
    if (std::exchange(after_return_, c == '\r') && c == '\n') return false;
    if (c == '\n' || c == '\r') return true;
    if (c != invisible) append_utf8(line_, c);
    return false;
  }

  tiles::TextSource source_;
  std::optional<Encoding> encoding_;
  std::string bytes_;
  std::size_t at_ = 0;
  std::size_t piece_ = 64;
  std::string line_;
  std::uint64_t number_ = 0;
  bool after_return_ = false;
  bool ended_ = false;
};

}  // namespace wend::detail::io
