// Stage 1, lines: bytes of UTF-8 become lines, with ASCII in place of its look-alikes.
#pragma once

#include <optional>
#include <utility>

#include "wend/tiles/io/characters.hpp"
#include "wend/tiles/io/syntax_error.hpp"
#include "wend/tiles/io/text_source.hpp"

namespace wend::detail::io {

/// Endless text that holds nothing to read is refused after so many lines.
inline constexpr std::size_t most_lines_of_text = 1'000'000;

inline constexpr char32_t invisible = 0xFEFF;

/// The ASCII character that this one stands for in pasted text; `invisible`; or itself.
constexpr char32_t plain_form(char32_t c) {
  const auto among = [c](std::u32string_view set) { return set.find(c) != set.npos; };
  if (c >= 0xFF01 && c <= 0xFF5E) return c - 0xFF01 + '!';  // Full-width forms.
  if (among(U"\v\u00A0\u202F\u205F\u3000") || (c >= 0x2000 && c <= 0x200A)) return ' ';
  if (among(U"\f\x85\u2028\u2029")) return '\n';
  if (among(U"\x1A\u00AD\u2060\uFE0F") || (c >= 0x200B && c <= 0x200F) ||
      (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069)) {
    return invisible;
  }
  if (among(U"\u2212\u2500\u2501\u2550") || (c >= 0x2010 && c <= 0x2015)) return '-';
  if (among(U"\u2502\u2503\u2551")) return '|';
  if (c >= 0x2500 && c <= 0x257F) return '+';  // The corners and crossings of a drawn box.
  if (among(U"\u00AB\u00BB") || (c >= 0x2018 && c <= 0x201F)) return '"';
  if (among(U"\u00B7\u2022\u2423\u2588\u25A0\u25A1\u2B1B\u2B1C")) return '_';
  if (c == 0xD7) return 'x';
  return c == 0x3001 ? ',' : c;
}

/// Gives a long line in pieces, cut after a comma or a space, so that no line is held whole.
/// A byte that is no part of a character becomes U+FFFD.
class LineReader {
 public:
  explicit LineReader(tiles::TextSource source) : source_(std::move(source)) {}

  /// The next piece, valid until the next call. Throws `SyntaxError` if no more can be read.
  std::optional<std::string_view> next() {
    if (is_cut_) {
      place_ = PlaceCounter{place_, line_.data()}(line_.data() + line_.size());
    } else {
      place_ = {place_.line + 1, 1};
    }
    line_.clear();
    const bool goes_on = std::exchange(is_cut_, false);
    while (!take_piece()) {
      if (ended_ && line_.empty() && !goes_on) return std::nullopt;
      if (ended_) break;
      fill();
    }
    if (line_.find('\x1b') != line_.npos) remove_colours();
    return line_;
  }

  [[nodiscard]] Place place() const { return place_; }  ///< Of the piece's first character.
  [[nodiscard]] bool ends_line() const { return !is_cut_; }

  /// Whether `next` would have to wait for its first character.
  [[nodiscard]] bool is_idle() const {
    const bool drained = unread().empty() || (after_return_ && unread() == "\n");
    return drained && !ended_ && source_.is_idle();
  }

 private:
  static constexpr std::size_t piece_bytes = 1 << 16;

  [[nodiscard]] std::string_view unread() const { return std::string_view(bytes_).substr(at_); }

  void fill() {
    bytes_.erase(0, std::exchange(at_, 0));
    // Short texts, such as one board, are not worth a large buffer.
    buffer_size_ = std::min(buffer_size_ * 4, piece_bytes);
    const std::size_t kept = bytes_.size();
    bytes_.resize(kept + buffer_size_);
    try {
      bytes_.resize(kept + source_.read(std::span(bytes_).subspan(kept)));
    } catch (const Error& error) {
      refuse({}, {error.what()});
    }
    ended_ = bytes_.size() == kept;
  }

  /// False if more bytes are needed.
  bool take_piece() {
    while (at_ < bytes_.size()) {
      if (place_.column + line_.size() > tiles::max_line_bytes + 1)
        refuse({place_.line, 1}, {"a line holds at most ", tiles::max_line_bytes, " bytes"});
      // Plain ASCII is copied in runs. In a long line, a run stops at a comma or a space.
      const std::size_t from = at_;
      const char least = line_.size() < piece_bytes ? ' ' : '-';
      const std::size_t end =
          std::min(bytes_.size(), at_ + piece_bytes - line_.size() % piece_bytes);
      while (at_ < end && bytes_[at_] >= least && bytes_[at_] <= '~') ++at_;
      line_.append(bytes_, from, at_ - from);
      after_return_ = after_return_ && at_ == from;
      if (at_ == end) continue;
      const Decoded c = decode_utf8(unread());
      if (c.size == 0 && may_be_cut_short()) break;
      at_ += std::max<std::size_t>(c.size, 1);
      if (take(c.size == 0 ? 0xFFFD : c.code == '\n' ? c.code : plain_form(c.code))) return true;
    }
    return false;
  }

  /// Whether the unread bytes could be the start of a character whose end is yet to come.
  [[nodiscard]] bool may_be_cut_short() const {
    const std::string_view bytes = unread();
    return !ended_ && bytes.size() < 4 &&
           std::all_of(bytes.begin() + 1, bytes.end(), is_continuation);
  }

  /// True at the end of a piece. A cut at a comma is preferred, as it parts no key from its value.
  bool take(char32_t c) {
    if (c == 0) {
      refuse({place_.line, 1},
             {"this has zero bytes, as UTF-16 and binary files do; save it as text in UTF-8"});
    }
    if (std::exchange(after_return_, c == '\r') && c == '\n') return false;
    if (c == '\n' || c == '\r') return true;
    if (c != invisible) append_utf8(line_, c);
    is_cut_ = c == ',' ? line_.size() > piece_bytes : c <= ' ' && line_.size() > 2 * piece_bytes;
    return is_cut_;
  }

  void remove_colours() {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < line_.size(); ++at) {
      if (line_.compare(at, 2, "\x1b[") != 0) {
        line_[kept++] = line_[at];
      } else {
        at = std::min(line_.find_first_not_of("0123456789;", at + 2), line_.size());
      }
    }
    line_.resize(kept);
  }

  tiles::TextSource source_;
  std::string bytes_;
  std::size_t at_ = 0;
  std::size_t buffer_size_ = 64;
  std::string line_;
  Place place_;
  bool is_cut_ = false;
  bool after_return_ = false;
  bool ended_ = false;
};

}  // namespace wend::detail::io
