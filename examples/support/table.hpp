// Rows of named values, printed as aligned columns, CSV or JSON lines.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cli {

enum class Format : std::uint8_t { text, csv, json };

struct Field {
  enum class Kind : std::uint8_t {
    literal,     ///< A number, `true` or `false`; or empty, for null.
    own_text,    ///< The program's own, which no format needs to escape.
    users_text,  ///< Any bytes, such as a title.
  };

  Field(std::string_view key, std::nullopt_t /*null*/) : name(key) {}
  Field(std::string_view key, std::same_as<bool> auto truth)
      : name(key), value(truth ? "true" : "false") {}
  template <std::integral Number>
    requires(!std::same_as<Number, bool>)
  Field(std::string_view key, Number number) : name(key), value(std::to_string(number)) {}
  template <class T>
  Field(std::string_view key, const std::optional<T>& known)
      : Field(known ? Field(key, *known) : Field(key, std::nullopt)) {}
  /// To seven decimals at most.
  Field(std::string_view key, double number);
  /// To exactly so many decimals.
  Field(std::string_view key, std::optional<double> number, int decimals);
  Field(std::string_view key, std::string text, Kind text_kind = Kind::own_text)
      : name(key), value(std::move(text)), kind(text_kind) {}
  /// For a value that is too long to hold: `printer` prints it when its turn comes.
  Field(std::string_view key, std::function<void(Format)> printer)
      : name(key), print(std::move(printer)) {}

  std::string_view name;
  std::string value;
  Kind kind = Kind::literal;
  std::function<void(Format)> print;
};

using Row = std::vector<Field>;

class Table {
 public:
  /// `columns` heads text and CSV, where a row may lack some. By default they are the first row's.
  explicit Table(Format format, std::vector<std::string_view> columns = {})
      : format_(format), columns_(std::move(columns)) {}

  void print(const Row& row);

 private:
  void print_cell(const Field& field, std::string_view column, bool is_first) const;

  Format format_;
  std::vector<std::string_view> columns_;
  bool has_header_ = false;
};

/// Text, in columns that are just wide enough. The rows have the same fields.
void print_aligned(const std::vector<Row>& rows);

}  // namespace cli
