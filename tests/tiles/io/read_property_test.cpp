// Writes random boards in random mixes of habits, and makes one slip in one of them. That board
// must be refused or read as meant, unless what is left of it is a whole board too, and the boards
// around it must be read.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/tiles/io/read.hpp"
#include "wend/tiles/jumble.hpp"

namespace read_property_test {

using namespace wend::tiles;
using Words = std::vector<std::string>;
using Rows = std::vector<Words>;

enum class Form : std::uint8_t {
  lines,
  slashes,
  flat,
  indexed,
  nested,
  lisp,
  matlab,
  table,
  drawing,
  packed,
  word,
  json,
  csv,
  count
};
enum class Slip : std::uint8_t {
  none,
  drop_tile,
  double_tile,
  join_tiles,
  change_tile,
  drop_row,
  double_row,
  join_rows,
  change_row,
  count
};

std::string joined(const Words& words, const std::string& glue) {
  std::string text;
  for (const std::string& word : words) text.append(&word == words.data() ? "" : glue).append(word);
  return text;
}

std::string joined(const Rows& rows, const std::string& glue, const std::string& row_glue) {
  Words lines;
  for (const Words& row : rows) lines.push_back(joined(row, glue));
  return joined(lines, row_glue);
}

/// The board that these words are, if they have each tile once, and a blank or the highest number.
std::optional<std::string> board_of(const Words& words, std::size_t width) {
  Words tiles = words;
  Words wanted{"0"};
  while (wanted.size() < words.size()) wanted.push_back(std::to_string(wanted.size()));
  for (std::string& tile : tiles) {
    const bool is_number = tile.find_first_not_of("0123456789") == tile.npos;
    if (is_number && tile.size() < 9) tile = std::to_string(std::stoi(tile));
    if (!is_number || tile == std::to_string(words.size())) tile = "0";
  }
  if (width == 0 || words.size() % width != 0 || !std::ranges::is_permutation(tiles, wanted))
    return {};
  std::vector<int> numbers;
  for (const std::string& tile : tiles) numbers.push_back(std::stoi(tile));
  return to_string(
      Board<>({static_cast<int>(width), static_cast<int>(words.size() / width)}, numbers));
}

/// One text: its habits are drawn once, and its boards one by one.
class Writer {
 public:
  Writer(wend::Random& random, Slip slip) : random_(&random) {
    form_ = static_cast<Form>(below(static_cast<std::size_t>(Form::count)));
    choose_shape_and_signs();
    has_goals_ = form_ == Form::csv || (form_ != Form::indexed && below(4) == 0);
    heading_ = form_ == Form::indexed || form_ == Form::csv
                   ? 0
                   : below(shape_.width > 2 && form_ != Form::packed ? 7 : 6);
    if (form_ == Form::packed && heading_ == 4) heading_ = 0;  // `3x2` would be a row.
    const std::size_t boards = form_ == Form::indexed ? 4 : 1 + below(3);
    slipped = slip == Slip::none ? boards : below(boards);
    text = pick({"", "", "# made on 3 May\n", "Some puzzles to try\n\n"});
    if (form_ == Form::csv) text += "id,start,goal\n";
    // An empty line shows where a board in rows ends. A whole one needs none.
    const bool has_lines = form_ == Form::lines || form_ == Form::table || form_ == Form::packed;
    const bool needs_gap =
        form_ == Form::drawing || (has_lines && (slip != Slip::none || shape_.width == 2));
    const std::string end = needs_gap ? "\n\n" : pick({"\n", "\n\n", "\r\n"});
    for (std::size_t i = 0; i < boards; ++i)
      text += instance(i + 1, i == slipped ? slip : Slip::none) + end;
    // A last 0 could be the blank of a board that has none.
    text += pick({"", "", blank_ == std::to_string(shape_.cells()) ? "" : "0\n", "END\n"});
  }

  std::string text;
  Words meant;  ///< Each board with its goal.
  std::size_t slipped = 0;
  bool is_exempt = false;           ///< The slip left a whole text of another form.
  std::optional<std::string> left;  ///< The board that the slip left, if it left a whole one.

 private:
  std::size_t below(std::size_t limit) { return random_->below(static_cast<std::uint32_t>(limit)); }
  std::string pick(const Words& choices) { return choices[below(choices.size())]; }

  [[nodiscard]] bool is_flat() const {
    return form_ == Form::flat || form_ == Form::indexed || form_ == Form::word ||
           form_ == Form::json || form_ == Form::csv;
  }

  void choose_shape_and_signs() {
    const bool is_packed = form_ == Form::packed || form_ == Form::word;
    const int side = is_packed ? 3 : (is_flat() ? 3 : 2) + static_cast<int>(below(4));
    shape_ = {side, side};
    if ((!is_flat() || form_ == Form::json) && below(3) == 0)
      shape_.height = 2 + static_cast<int>(below(is_packed ? 2 : 4));
    const bool is_listed = form_ == Form::nested || form_ == Form::lisp || form_ == Form::json ||
                           form_ == Form::matlab;
    blank_ = is_packed   ? pick({"0", "0", "_", form_ == Form::word ? "x" : "*",
                               form_ == Form::word ? "e" : "?", "#"})
             : is_listed ? pick({"0", "-1", "null", "E", "'#'"})
             : form_ == Form::csv || form_ == Form::indexed
                 ? "0"
                 : pick({"0", "0", "0", "-1", "_", "x", "e", "@", "gap", "#",
                         std::to_string(shape_.cells())});
    glue_ = pick({" ", "  ", ",", ", ", "\t", ";", blank_ == "-1" || side == 2 ? " " : "-"});
  }

  std::string instance(std::size_t number, Slip slip) {
    const Board<> board = random_board(Board<>(shape_), *random_);
    const Board<> goal = random_board(Board<>(shape_), *random_);
    meant.push_back(to_string(board) + (has_goals_ ? " > " + to_string(goal) : ""));
    Rows rows = rows_of(board);
    make(slip, rows);
    if (slip != Slip::none && is_other_text(rows)) is_exempt = true;
    if (slip != Slip::none) left = whole_board(rows);
    if (left && slip != Slip::none && has_goals_) *left += " > " + to_string(goal);
    const std::string start = written(rows);
    const std::string end = written(rows_of(goal));
    const std::string index = std::to_string(number);
    const std::string width = std::to_string(shape_.width);
    const std::string height = std::to_string(shape_.height);
    if (form_ == Form::csv) return index + "," + start + "," + end;
    if (form_ == Form::indexed) return index + glue_ + start;
    if (form_ == Form::json) return object(start, has_goals_ ? end : "");
    const Words headings{"",
                         "Puzzle " + index + "\n",
                         index + ".\n",
                         height + " " + width + "\n",
                         width + "x" + height + "\n",
                         width == height ? width + "\n" : "",
                         "hard: "};
    if (!has_goals_) return headings[heading_] + start;
    // Each draw has a statement of its own, as compilers evaluate operands in different orders.
    const std::string label = pick({"Start:\n", "Initial state\n", ""});
    return headings[heading_ % 6] + label + start + pick({"\nGoal:\n", "\n\nTarget\n"}) + end;
  }

  std::string object(const std::string& start, const std::string& goal) {
    Words members{"\"tiles\": " + start, "\"width\": " + std::to_string(shape_.width),
                  "\"height\": " + std::to_string(shape_.height), "\"id\": 1230"};
    if (!goal.empty()) members.push_back("\"goal\": " + goal);
    for (std::size_t i = 1; i < members.size(); ++i) std::swap(members[i], members[below(i + 1)]);
    return "{" + joined(members, pick({",", ",\n  "})) + "}";
  }

  [[nodiscard]] Rows rows_of(const Board<>& board) const {
    Rows rows;
    for (int cell = 0; cell < board.cells(); ++cell) {
      if (cell % board.width() == 0) rows.emplace_back();
      rows.back().push_back(board[cell] == 0 ? blank_ : std::to_string(board[cell]));
    }
    return rows;
  }

  /// Whether a slipped board is itself a text in another documented form: a line of it is a
  /// comment, or a title, which has a word and at most one number; or each row is a board; or it
  /// is so short as to be a size, a count or an index.
  [[nodiscard]] bool is_other_text(const Rows& rows) {
    const auto is_board = [](const Words& row) { return row.size() == 4 && board_of(row, 2); };
    if (rows.size() > 1 && std::ranges::all_of(rows, is_board)) return true;
    if (rows.size() == 1 && rows[0].size() < 4) return true;
    if (form_ == Form::word && blank_ == "x" && rows.size() < 3) return true;  // As `75x126`.
    std::istringstream lines(written(rows));
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with('#')) return true;
    }
    const auto is_title = [&](const Words& row) {
      const auto is_word = [](const std::string& word) {
        return word.find_first_of("Oegx") != word.npos;
      };
      const auto words = std::ranges::count_if(row, is_word);
      return words > 0 && std::ssize(row) - words < 2;
    };
    const bool has_lines = form_ == Form::lines || form_ == Form::table || form_ == Form::drawing;
    return (has_lines || form_ == Form::slashes) && std::ranges::any_of(rows, is_title);
  }

  void make(Slip slip, Rows& rows) {
    const auto at = [&](auto& all, std::size_t spare) {
      return all.begin() + static_cast<std::ptrdiff_t>(below(all.size() - spare));
    };
    const auto row = at(rows, slip == Slip::join_rows ? 1 : 0);
    const auto tile = at(*row, slip == Slip::join_tiles ? 1 : 0);
    const bool is_packed = form_ == Form::packed || form_ == Form::word;
    switch (slip) {
      case Slip::drop_tile: row->erase(tile); break;
      case Slip::double_tile: row->insert(tile, std::string(*tile)); break;
      case Slip::join_tiles:
        if (!is_packed) *tile += tile[1];
        if (!is_packed) row->erase(tile + 1);
        break;
      case Slip::change_tile:
        *tile = below(4) == 0 ? "O" : std::to_string(below(is_packed ? 10 : 30));
        break;
      case Slip::drop_row: rows.erase(row); break;
      case Slip::double_row: rows.insert(row, Words(*row)); break;
      case Slip::join_rows:
        row->insert(row->end(), row[1].begin(), row[1].end());
        rows.erase(row + 1);
        break;
      case Slip::change_row: *row = Words(*at(rows, 0)); break;
      default: break;
    }
  }

  [[nodiscard]] std::optional<std::string> whole_board(const Rows& rows) const {
    Words words;
    for (const Words& row : rows) words.insert(words.end(), row.begin(), row.end());
    const auto is_even = [&](const Words& row) { return row.size() == rows[0].size(); };
    const bool is_list =
        rows.size() == 1 && (form_ == Form::nested || form_ == Form::lisp) && words.size() != 4;
    if (!is_flat() && (rows.size() > 1 || is_list))
      return std::ranges::all_of(rows, is_even) ? board_of(words, rows[0].size()) : std::nullopt;
    std::size_t side = 1;
    while (side * side < words.size()) ++side;
    return side * side == words.size() ? board_of(words, side) : std::nullopt;
  }

  std::string written(const Rows& rows) {
    switch (form_) {
      case Form::lines: return joined(rows, glue_, "\n");
      case Form::slashes: return joined(rows, glue_, "/");
      case Form::flat:
      case Form::indexed: return joined(rows, glue_, glue_);
      case Form::nested: return "[[" + joined(rows, ", ", pick({"], [", "],\n ["})) + "]]";
      case Form::lisp: return "((" + joined(rows, " ", ") (") + "))";
      case Form::matlab: return "[" + joined(rows, " ", "; ") + "]";
      case Form::table: return "| " + joined(rows, " | ", " |\n| ") + " |";
      case Form::drawing: return "+---+\n| " + joined(rows, " | ", " |\n+---+\n| ") + " |\n+---+";
      case Form::packed: return joined(rows, "", pick({"/", "\n"}));
      case Form::word: return joined(rows, "", "");
      case Form::csv: return joined(rows, " ", " ");
      default: return "[" + joined(rows, ",", ",") + "]";
    }
  }

  wend::Random* random_;
  Form form_{};
  Shape shape_;
  std::string blank_;
  std::string glue_;
  bool has_goals_ = false;
  std::size_t heading_ = 0;
};

/// What is wrong with the reading of a text; empty if nothing is.
std::string flaw(const Writer& writer) {
  Words found;
  std::string error;
  for (BoardReader reader{TextSource(writer.text)};;) {
    try {
      const std::optional<Instance> one = reader.next_instance();
      if (!one) break;
      found.push_back(to_string(one->board) + (one->goal ? " > " + to_string(*one->goal) : ""));
    } catch (const wend::Error& refusal) {
      error += refusal.what();
    }
  }
  Words expected = writer.meant;
  if (found == expected && (error.empty() || writer.slipped < expected.size())) return "";
  if (writer.slipped == expected.size()) return "a whole text is misread: " + error;
  if (writer.left) expected[writer.slipped] = *writer.left;
  if (found == expected) return "";
  for (const std::string& board : found) {
    if (std::ranges::count(expected, board) == 0) return "another board is read: " + board;
  }
  expected.erase(expected.begin() + static_cast<std::ptrdiff_t>(writer.slipped));
  return error.empty()       ? "a board is lost in silence"
         : found == expected ? ""
                             : "a good board is lost: " + error;
}

TEST_CASE("after one slip, a board is refused or read as meant, and costs no other") {
  wend::Random random(20);
  constexpr std::size_t rounds = 9000;
  std::size_t exempt = 0;
  for (std::size_t round = 0; round < rounds; ++round) {
    const Writer writer(random, static_cast<Slip>(round % static_cast<std::size_t>(Slip::count)));
    CAPTURE(writer.text);
    exempt += writer.is_exempt ? 1 : 0;
    if (!writer.is_exempt) CHECK(flaw(writer) == "");
  }
  CHECK(exempt < rounds / 20);
}

}  // namespace read_property_test
