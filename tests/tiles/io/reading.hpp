// Reads a text and says what came of it, for the tests of the reader.
#pragma once

#include <doctest/doctest.h>

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wend/tiles/io/read.hpp"

namespace reading_test {

using namespace wend::tiles;
using namespace std::string_literals;
using Texts = std::vector<std::string>;

inline const std::string sample = "1 2 3/4 6 8/7 0 5";
inline const std::string other = "8 1 2/0 4 3/7 6 5";

/// Each board on one line, or its error after a `!`.
inline Texts results(BoardReader reader) {
  Texts found;
  for (;;) {
    try {
      const auto board = reader.next();
      if (!board) return found;
      found.push_back(to_string(*board));
    } catch (const wend::Error& error) {
      found.push_back("!"s + error.what());
    }
  }
}

/// The results, divided by ` & `. They must not depend on how the bytes arrive.
inline std::string read(std::string_view text, std::optional<Shape> shape = {}) {
  const ReadOptions options{.shape = shape, .shape_name = "--size"};
  const Texts whole = results(BoardReader(TextSource(text), options));
  const TextSource::Read trickle = [text](std::span<char> buffer) mutable {
    const std::size_t size = text.copy(buffer.data(), 3);
    text.remove_prefix(size);
    return size;
  };
  if (text.size() < 1000) CHECK(results(BoardReader(TextSource(trickle), options)) == whole);
  std::string joined;
  for (const std::string& result : whole) joined.append(joined.empty() ? "" : " & ").append(result);
  return joined;
}

inline void all_give(const std::string& expected, std::initializer_list<std::string> texts) {
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(read(text) == expected);
  }
}

inline void is_refused(const std::string& text, std::initializer_list<std::string_view> phrases,
                       std::optional<Shape> shape = {}) {
  const std::string result = read(text, shape);
  CAPTURE(text.substr(0, 80));
  CAPTURE(result);
  CHECK(result.starts_with('!'));
  CHECK(result.find(" & ") == result.npos);
  for (const std::string_view phrase : phrases) CHECK(result.find(phrase) != result.npos);
}

/// As `read`, with each board's goal after `>`, its title in brackets and its note after `?`.
inline std::string instances(std::string_view text, ReadOptions options = {}, bool titles = false) {
  BoardReader reader(TextSource(text), std::move(options));
  for (std::string all;; all += " & ") {
    try {
      const auto found = reader.next_instance();
      if (!found) return all.substr(0, all.size() - 3);
      all += to_string(found->board) + (found->goal ? " > " + to_string(*found->goal) : "");
      if (titles) all += " (" + found->title + ")";
      if (!found->note.empty()) all += " ? " + found->note;
    } catch (const wend::Error& error) {
      all += "!"s + error.what();
    }
  }
}

/// With `$a` and `$b` as the two samples in rows, and `%a` and `%b` as flat lists.
inline std::string filled(std::string text) {
  for (const auto& [key, value] : {std::pair{"$a", "1 2 3\n4 6 8\n7 0 5\n"},
                                   {"$b", "8 1 2\n0 4 3\n7 6 5\n"},
                                   {"%a", "1,2,3,4,6,8,7,0,5"},
                                   {"%b", "8,1,2,0,4,3,7,6,5"}}) {
    for (std::size_t at = 0; (at = text.find(key)) != text.npos;) text.replace(at, 2, value);
  }
  return text;
}

inline void instances_are(const std::string& expected, std::initializer_list<const char*> texts) {
  for (const std::string text : texts) {
    CAPTURE(text);
    CHECK(instances(filled(text)) == expected);
  }
}

inline void has_only_errors(const std::string& text, std::string_view phrase,
                            ReadOptions options = {}) {
  const std::string result = instances(filled(text), std::move(options));
  CAPTURE(result);
  CHECK(result.starts_with('!'));
  CHECK(result.find(phrase) != result.npos);
  for (std::size_t at = 0; (at = result.find(" & ", at + 1)) != result.npos;)
    CHECK(result[at + 3] == '!');
}

}  // namespace reading_test
