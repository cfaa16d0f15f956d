// Where the readers get their bytes, and how much of them they take.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <istream>
#include <span>
#include <string_view>
#include <utility>

#include "wend/system/error.hpp"

namespace wend::tiles {

/// The most bytes on one line of boards or moves.
inline constexpr std::size_t max_line_bytes = 100'000'000;
/// The most moves that are read from one text.
inline constexpr std::size_t max_moves = 100'000'000;

/// The bytes of a text in UTF-8, a piece at a time.
class TextSource {
 public:
  /// Fills the start of the buffer and gives the number of bytes: at least one, or 0 at the end.
  /// May throw `Error`.
  using Read = std::function<std::size_t(std::span<char>)>;

  /// `is_idle` is for pipes and terminals: it tells whether `read` would have to wait. A board that
  /// looks finished is then given out at once, and not after a look at the next line.
  explicit TextSource(Read read, std::function<bool()> is_idle = {})
      : read_(std::move(read)), is_idle_(std::move(is_idle)) {}

  /// The text must outlive the source.
  explicit TextSource(std::string_view text)
      : read_([text](std::span<char> buffer) mutable {
          const std::size_t size = text.copy(buffer.data(), buffer.size());
          text.remove_prefix(size);
          return size;
        }) {}

  /// The stream must outlive the source. Open a file in binary mode.
  explicit TextSource(std::istream& stream)
      : read_([&stream](std::span<char> buffer) -> std::size_t {
          if (!stream.get(buffer[0])) {
            if (stream.bad() || !stream.eof()) throw Error("the stream cannot be read");
            return 0;
          }
          const auto room = static_cast<std::streamsize>(buffer.size() - 1);
          return 1 + static_cast<std::size_t>(stream.readsome(buffer.data() + 1, room));
        }) {}

  std::size_t read(std::span<char> buffer) { return read_(buffer); }
  [[nodiscard]] bool is_idle() const { return is_idle_ && is_idle_(); }

 private:
  Read read_;
  std::function<bool()> is_idle_;
};

}  // namespace wend::tiles
