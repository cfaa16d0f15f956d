#include "support/table.hpp"

#include <algorithm>
#include <cstddef>

#include "support/csv.hpp"
#include "support/json.hpp"
#include "support/output.hpp"
#include "wend/tiles/io/escape.hpp"

namespace cli {
namespace {

/// The members are joined here: building an object would slow a batch of small boards by a third,
/// and a value may be too long to copy.
void print_json(const Row& row) {
  std::string line;
  for (const Field& field : row) {
    line.append(&field == row.data() ? "{\"" : ",\"").append(field.name).append("\":");
    if (field.print) {
      print(std::exchange(line, {}));
      field.print(Format::json);
    } else if (field.kind == Field::Kind::users_text) {
      line += json_string(field.value);
    } else if (field.kind == Field::Kind::own_text) {
      line.append("\"").append(field.value).append("\"");
    } else {
      line += field.value.empty() ? "null" : field.value;
    }
  }
  print(line.append("}\n"));
}

}  // namespace

Field::Field(std::string_view key, double number) : name(key), value(fixed(number, 7)) {
  const std::size_t first_decimal = value.find('.') + 1;
  value.resize(std::max(value.find_last_not_of('0'), first_decimal) + 1);
}

Field::Field(std::string_view key, std::optional<double> number, int decimals)
    : name(key), value(number ? fixed(*number, decimals) : "") {}

void Table::print(const Row& row) {
  if (format_ == Format::json) return print_json(row);
  if (columns_.empty()) {
    for (const Field& field : row) columns_.push_back(field.name);
  }
  if (!std::exchange(has_header_, true)) {
    for (const std::string_view name : columns_) {
      print_cell({name, std::string(name)}, name, name == columns_.front());
    }
    cli::print("\n");
  }
  const Field missing("", std::nullopt);
  for (const std::string_view name : columns_) {
    const auto field = std::ranges::find(row, name, &Field::name);
    print_cell(field == row.end() ? missing : *field, name, name == columns_.front());
  }
  cli::print("\n");
}

void Table::print_cell(const Field& field, std::string_view column, bool is_first) const {
  if (!is_first) cli::print(format_ == Format::csv ? "," : "  ");
  if (field.print) return field.print(format_);
  const bool is_users = field.kind == Field::Kind::users_text;
  if (format_ == Format::csv) return cli::print(is_users ? csv_text(field.value) : field.value);

  const std::string text = field.value.empty() ? "-" : wend::tiles::escaped(field.value);
  const std::size_t width = std::max({column.size(), text.size(), std::size_t{10}});
  cli::print(std::string(width - text.size(), ' ') + text);
}

void print_aligned(const std::vector<Row>& rows) {
  std::vector<std::string> lines(rows.size() + 1);
  for (std::size_t column = 0; column < rows.at(0).size(); ++column) {
    std::vector<std::string> cells{std::string(rows[0][column].name)};
    for (const Row& row : rows)
      cells.push_back(row[column].value.empty() ? "-" : row[column].value);
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      lines[i].append(width - cells[i].size() + (column > 0 ? 2 : 0), ' ').append(cells[i]);
    }
  }
  for (const std::string& line : lines) print(line + '\n');
}

}  // namespace cli
