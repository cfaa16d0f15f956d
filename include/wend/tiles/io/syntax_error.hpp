// Places in a text, and the errors that name them.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "wend/tiles/io/escape.hpp"
#include "wend/tiles/shape.hpp"

namespace wend::detail::io {

using tiles::Shape;

/// Lines and columns count from 1, columns in characters. Line 0 is the text as a whole.
struct Place {
  std::uint32_t line = 0;
  std::uint32_t column = 1;
};

/// Finds the places of a text's characters, which must be asked for from left to right.
struct PlaceCounter {
  Place place;
  const char* at = nullptr;

  Place operator()(const char* character) {
    for (; at < character; ++at) {
      place.column += is_continuation(*at) ? 0U : 1U;
      if (*at == '\n') place = {place.line + 1, 1};
    }
    return place;
  }
};

/// One part of a message. Messages are rare, so they are put together out of line.
struct Part {
  std::string_view text;
  std::int64_t number = -1;

  Part(const char* words) : text(words) {}
  Part(std::string_view words) : text(words) {}
  Part(const std::string& words) : text(words) {}
  Part(std::integral auto count) : number(static_cast<std::int64_t>(count)) {}
};

[[gnu::cold, gnu::noinline]] inline std::string concat(std::initializer_list<Part> parts) {
  std::string all;
  for (const Part& part : parts) all += part.number < 0 ? part.text : std::to_string(part.number);
  return all;
}

inline std::string counted(std::size_t count, const char* noun) {
  return concat({count, " ", noun, count == 1 ? "" : "s"});
}

inline std::string to_string(Place place) {
  return concat({"line ", place.line, ", column ", place.column});
}

/// What is wrong with a text. The readers turn it into an `Error` with the text's name.
struct SyntaxError {
  Place place;
  std::string cause;

  [[nodiscard]] std::string message(std::string_view name) const {
    const std::string safe = tiles::escaped(name);
    if (place.line == 0) return concat({safe, name.empty() ? "" : ": ", cause});
    return concat({safe, name.empty() ? "" : ", ", to_string(place), ": ", cause});
  }
};

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse(Place place,
                                                          std::initializer_list<Part> cause) {
  throw SyntaxError{place, concat(cause)};
}

}  // namespace wend::detail::io
