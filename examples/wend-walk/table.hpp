// Rows of named values, printed as aligned columns, CSV or JSON lines.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/json.hpp"
#include "support/output.hpp"

namespace walk {

enum class Format : std::uint8_t { text, csv, json };

/// No value holds a comma or a quote, so CSV needs no quoting.
struct Field {
  Field(std::string_view key, std::integral auto number)
      : name(key), value(std::to_string(number)) {}
  Field(std::string_view key, std::string text)
      : name(key), value(std::move(text)), is_text(true) {}
  Field(std::string_view key, std::optional<double> number, int decimals) : name(key) {
    std::array<char, 64> digits{};
    if (number && std::snprintf(digits.data(), digits.size(), "%.*f", decimals, *number) > 0) {
      value = digits.data();
    }
  }

  std::string_view name;
  std::string value;  ///< An empty number is unknown.
  bool is_text = false;
};

using Row = std::vector<Field>;

class Table {
 public:
  explicit Table(Format format) : format_(format) {}

  /// Every row must have the same names.
  void print(const Row& row) {
    if (format_ == Format::json) return print_json(row);
    if (!std::exchange(has_header_, true)) print_line(row, true);
    print_line(row, false);
  }

 private:
  static void print_json(const Row& row) {
    cli::JsonLine line;
    for (const Field& field : row) {
      if (field.is_text) {
        line.add(field.name, field.value);
      } else {
        line.add_raw(field.name, field.value.empty() ? "null" : field.value);
      }
    }
    line.print();
  }

  void print_line(const Row& row, bool header) const {
    std::string line;
    for (const Field& field : row) {
      std::string_view text = header ? field.name : field.value;
      if (&field != row.data()) line += format_ == Format::csv ? "," : "  ";
      if (format_ == Format::text) {
        if (text.empty()) text = "-";
        const std::size_t width = std::max({field.name.size(), text.size(), std::size_t{10}});
        line.append(width - text.size(), ' ');
      }
      line += text;
    }
    cli::print(line + '\n');
  }

  Format format_;
  bool has_header_ = false;
};

}  // namespace walk
