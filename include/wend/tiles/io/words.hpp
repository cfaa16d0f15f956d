// Tells the text around boards from the boards: titles, labels, JSON keys and ruled lines.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wend/tiles/io/cell.hpp"
#include "wend/tiles/io/characters.hpp"

namespace wend::detail::io {

/// Endless text that holds nothing to read is refused after so many lines.
inline constexpr std::size_t most_lines_of_text = 1'000'000;

inline constexpr auto word_enders = [] {
  std::array<bool, 256> ends{};
  for (const char c : std::string_view(" \t,;|&/\\\"'`<>()[]{}")) {
    ends[static_cast<unsigned char>(c)] = true;
  }
  return ends;
}();

inline bool ends_word(char c) { return word_enders[static_cast<unsigned char>(c)]; }

/// Whether a line end is spelt out here, as it is inside a program's string.
inline bool is_spelt_line_end(std::string_view text, std::size_t at) {
  return text[at] == '\\' && at + 1 < text.size() && is_in(text[at + 1], "nr");
}

/// The next word from `at` on, which moves past it. Empty at the end.
inline std::string_view next_word(std::string_view text, std::size_t& at) {
  while (at < text.size() && ends_word(text[at])) at += is_spelt_line_end(text, at) ? 2U : 1U;
  const std::size_t from = at;
  while (at < text.size() && !ends_word(text[at])) ++at;
  return text.substr(from, at - from);
}

/// Where the next JSON key, such as `"size":`, starts; the text's size if there is none.
inline std::size_t next_key(std::string_view text, std::size_t from) {
  for (std::size_t colon = text.find(':', from); colon != text.npos;
       colon = text.find(':', colon + 1)) {
    const std::string_view before = trimmed(text.substr(from, colon - from));
    if (before.size() < 3 || !is_in(before.back(), "\"'")) continue;
    const std::string_view near =
        before.substr(before.size() - std::min(before.size(), longest_word));
    const std::size_t open = near.rfind(near.back(), near.size() - 2);
    if (open != near.npos && is_letter(near[open + 1])) {
      return static_cast<std::size_t>(near.data() - text.data()) + open;
    }
  }
  return text.size();
}

/// Calls `visit` for each part of a line, where every JSON key begins a new one.
template <class Visit>
void for_each_part(std::string_view line, const Visit& visit) {
  for (std::size_t from = 0; from < line.size();) {
    const std::size_t to = next_key(line, from + 1);
    visit(line.substr(from, to - from));
    from = to;
  }
}

/// The line without the colour codes of a terminal.
inline std::string without_colour(std::string_view line) {
  std::string plain;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (!line.substr(at).starts_with("\x1b[")) {
      plain += line[at];
      continue;
    }
    at += 2;
    while (at < line.size() && (is_digit(line[at]) || line[at] == ';')) ++at;
  }
  return plain;
}

/// Such as `+---+---+` or `=====`.
inline bool is_rule(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return is_in(c, "-=_+~*.:| \t"); }) &&
         std::count_if(text.begin(), text.end(), [](char c) { return is_in(c, "-=_+~*."); }) > 2;
}

inline bool has_real_word(std::string_view text) {
  return std::adjacent_find(text.begin(), text.end(), [](char a, char b) {
           return is_letter(a) && is_letter(b);
         }) != text.end();
}

/// Such as `fe16/9b4c/0a73/d852`, whose rows look like words.
inline bool is_packed_rows(std::string_view text) {
  if (text.size() > longest_word || text.find('/') == text.npos) return false;
  std::string joined(text);
  std::erase(joined, '/');
  return joined.size() > 9 && is_surely_packed(packed_values(joined));
}

/// How much of a text is numbers and how much is words that are no cells.
struct Census {
  std::size_t numbers = 0;
  std::size_t words = 0;
  std::size_t first_cell = 0;  ///< Where the words at the start end.
  bool has_real_word = false;

  explicit Census(std::string_view text) {
    if (is_packed_rows(trimmed(text))) {
      numbers = trimmed(text).size();
      return;
    }
    bool at_start = true;
    // A title is short, so the start of a long line decides.
    for (std::size_t at = 0; numbers + words < 1000;) {
      const std::string_view word = next_word(text, at);
      if (word.empty()) break;
      const std::vector<int> packed = packed_values(word);
      const int value = value_of(word);
      if (packed.size() >= 9 && is_surely_packed(packed) && is_square(packed.size())) {
        numbers += packed.size();
      } else if (value != Cell::unreadable || (!packed.empty() && !io::has_real_word(word))) {
        numbers += value != Cell::blank || is_digits(word) ? 1U : 0U;
      } else {
        ++words;
        has_real_word = has_real_word || io::has_real_word(word);
        if (at_start) first_cell = at;
        continue;
      }
      at_start = false;
    }
  }
};

/// A part of a line as its label, such as `Start:`, `board =` or `array(`, and what follows.
struct Labelled {
  std::string_view label;
  std::string_view rest;

  explicit Labelled(std::string_view text) : rest(text) {
    if (const std::size_t mark = text.find_first_of(":="); mark != text.npos) {
      if (Census(text.substr(0, mark)).numbers < 4) cut(text, mark + 1);
    }
    if (std::none_of(rest.begin(), rest.end(), is_letter)) return;
    const Census census(rest);
    const std::string_view lead = rest.substr(0, census.first_cell);
    const bool is_name = census.numbers >= 9 && !first_word(lead).empty() && !is_digit(lead[0]);
    if (!has_real_word(lead) && !is_name) return;
    const bool is_call = rest.substr(lead.size()).starts_with('(');
    cut(text, label.size() + lead.size() + (is_call ? 1 : 0));
  }

  /// Whether this is text for people, with no cells of a board in it.
  [[nodiscard]] bool is_title() const {
    if (label.empty() && std::none_of(rest.begin(), rest.end(), is_letter)) return false;
    const Census census(rest);
    if (is_word(first_word(label), {"seed", "id"}) && label.find(':') != label.npos) return true;
    if (census.numbers >= 4 && census.numbers > census.words) return false;
    if (label.empty()) {
      if (census.words == 0) return false;
      if (census.has_real_word) return census.numbers <= census.words;
      return census.numbers == 0 && !is_digit(trimmed(rest).front());
    }
    if (census.words > 0) return true;
    if (rest.find_first_of("[{") != rest.npos || is_word(first_word(label), {"row"})) return false;
    if (census.numbers == 0 && rest.find('(') != rest.npos) return false;
    return census.numbers < 3 || rest.find('/') != rest.npos;
  }

  /// The size in `Size: 3`, `"shape": [2, 3]` or `width = 3`. A side that is not given is 0.
  [[nodiscard]] std::optional<tiles::Shape> size() const {
    const std::string_view name = trimmed(label, " \t\"':=");
    const std::string_view last = name.substr(name.find_last_of(" _") + 1);
    std::size_t at = 0;
    auto shape = shape_of(next_word(rest, at));
    if (!shape || name.empty()) return std::nullopt;
    std::string_view second = next_word(rest, at);
    const bool has_cross = is_word(second, {"x"});
    if (has_cross) second = next_word(rest, at);
    if (!next_word(rest, at).empty()) return std::nullopt;
    if (is_word(last, {"width", "w", "columns", "cols"})) return tiles::Shape{shape->width, 0};
    if (is_word(last, {"height", "h", "rows"})) return tiles::Shape{0, shape->height};
    if (!is_word(last, {"size", "n", "side", "shape", "dimension", "dimensions"})) {
      return std::nullopt;
    }
    if (is_digits(second)) (has_cross ? shape->height : shape->width) = number_of(second);
    return shape;
  }

 private:
  void cut(std::string_view text, std::size_t at) {
    label = text.substr(0, at);
    rest = text.substr(at);
  }
};

}  // namespace wend::detail::io
