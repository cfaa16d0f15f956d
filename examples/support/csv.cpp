#include "support/csv.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <string_view>

#include "wend/tiles/io/escape.hpp"

namespace cli {
namespace {

/// Whether a word, in lower case, can stand beside digits in a number, a date or a time.
bool is_part_of_value(std::string_view word) {
  // The exponent's e, ISO 8601's t and z, halves of the day, ordinals; the euro, pound and yen.
  constexpr std::array<std::string_view, 14> marks{
      "e",        "t",       "z", "a", "p", "am", "pm", "st", "nd", "rd", "th", "\xe2\x82\xac",
      "\xc2\xa3", "\xc2\xa5"};
  constexpr std::array<std::string_view, 19> names{
      "january",   "february",  "march",   "april",    "may",      "june",   "july",
      "august",    "september", "october", "november", "december", "monday", "tuesday",
      "wednesday", "thursday",  "friday",  "saturday", "sunday"};
  const auto is_shortened = [&](std::string_view name) { return name.starts_with(word); };
  return std::find(marks.begin(), marks.end(), word) != marks.end() ||
         (word.size() >= 3 && std::any_of(names.begin(), names.end(), is_shortened));
}

bool looks_like_value(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (text == "true" || text == "false") return true;
  if (text.find_first_of("0123456789") == text.npos) return false;
  constexpr std::string_view between_words = "0123456789 .,:/-+%$()";
  for (std::size_t from = text.find_first_not_of(between_words); from != text.npos;) {
    const std::size_t to = text.find_first_of(between_words, from);
    if (!is_part_of_value(std::string_view(text).substr(from, to - from))) return false;
    from = text.find_first_not_of(between_words, to);
  }
  return true;
}

}  // namespace

std::string csv_text(const std::string& text) {
  const std::string safe = wend::tiles::escaped(text);
  const std::size_t first = safe.find_first_not_of(' ');
  if (first == safe.npos) return {};
  const bool is_formula = std::string_view("=+-@").find(safe[first]) != safe.npos;
  std::string quoted = is_formula || looks_like_value(safe) ? "\"'" : "\"";
  for (const char c : safe) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace cli
