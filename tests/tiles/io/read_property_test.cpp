// Writes random boards in random mixes of habits. Whole texts must read as exactly those boards,
// and damaged ones as those boards or an error, but never as another board.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/tiles/io/read.hpp"
#include "wend/tiles/jumble.hpp"

namespace read_property_test {

using namespace wend::tiles;
using Words = std::vector<std::string>;
using Rows = std::vector<Words>;

enum class Form : std::uint8_t { lines, slashes, flat, nested, lisp, table, packed, json, count };
enum class Damage : std::uint8_t { none, lost_cell, stray_number, cut_row };

std::string joined(const Words& words, const std::string& glue) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : glue).append(word);
  return text;
}

std::string joined(const Rows& rows, const std::string& glue, const std::string& row_glue) {
  Words lines;
  for (const Words& row : rows) lines.push_back(joined(row, glue));
  return joined(lines, row_glue);
}

/// One text: its habits are drawn once, and its boards one by one.
class Writer {
 public:
  explicit Writer(wend::Random& random) : random_(&random) {
    form_ = static_cast<Form>(below(static_cast<std::size_t>(Form::count)));
    const int side = 3 + static_cast<int>(below(3));
    shape_ = {side, side};
    if (form_ != Form::flat && below(3) == 0) shape_.height = 2 + static_cast<int>(below(4));
    if (form_ == Form::packed) shape_ = {3, 3};
    const bool is_listed = form_ == Form::nested || form_ == Form::lisp || form_ == Form::json;
    blank_ = form_ == Form::packed ? pick({"0", "_", "x", "e", "#"})
             : is_listed           ? pick({"0", "-1", "null", "E", "'#'"})
                                   : pick({"0", "0", "-1", "_", "x", "e", "@", "gap", "#"});
    glue_ = pick({" ", "  ", ",", ", ", "\t", ";", blank_ == "-1" ? " " : "-"});
    has_goals_ = below(3) == 0;
    heading_ = below(6);
  }

  std::vector<Instance> instances;

  std::string text(Damage damage) {
    const std::size_t boards = 1 + below(3);
    const std::size_t damaged = below(boards);
    std::string text = pick({"", "", "# made on 3 May\n", "Some puzzles to try\n\n"});
    for (std::size_t i = 0; i < boards; ++i) {
      Instance& instance =
          instances.emplace_back(Instance{random_board(Board<>(shape_), *random_)});
      const std::string start = written(instance.board, i == damaged ? damage : Damage::none);
      std::string goal;
      if (has_goals_) {
        const Board<> board = random_board(Board<>(shape_), *random_);
        instance.goal = board;
        goal = written(board, Damage::none);
      }
      text += form_ == Form::json ? object(start, goal) : heading(i + 1) + labelled(start, goal);
      text += pick({"\n", "\n\n", "\r\n"});
    }
    return text + pick({"", "", "0\n", "END\n"});
  }

 private:
  std::size_t below(std::size_t limit) { return random_->below(static_cast<std::uint32_t>(limit)); }
  std::string pick(const Words& choices) { return choices[below(choices.size())]; }

  [[nodiscard]] std::string heading(std::size_t number) const {
    const std::string width = std::to_string(shape_.width);
    const std::string height = std::to_string(shape_.height);
    const Words headings{"",
                         "Puzzle " + std::to_string(number) + "\n",
                         std::to_string(number) + ".\n",
                         height + " " + width + "\n",
                         width + "x" + height + "\n",
                         width == height ? width + "\n" : ""};
    return headings[heading_];
  }

  std::string labelled(const std::string& start, const std::string& goal) {
    if (goal.empty()) return start;
    return pick({"Start:\n", "Initial state\n", ""}) + start + pick({"\nGoal:\n", "\n\nTarget\n"}) +
           goal;
  }

  std::string object(const std::string& start, const std::string& goal) {
    Words members{"\"tiles\": " + start, "\"width\": " + std::to_string(shape_.width),
                  "\"height\": " + std::to_string(shape_.height), "\"id\": 1230"};
    if (!goal.empty()) members.push_back("\"goal\": " + goal);
    for (std::size_t i = 1; i < members.size(); ++i) std::swap(members[i], members[below(i + 1)]);
    return "{" + joined(members, pick({",", ",\n  "})) + "}";
  }

  /// No harm may give another valid text: the blank is never lost, as a board may leave it out; the
  /// first cell is never doubled, as it would be an index; and after `#`, no board is a comment.
  void harm(Rows& rows, Damage damage) {
    if (rows[0][0] == "#") return;
    const std::string stray = rows[0][0] == "5" ? "4" : "5";
    Words& row = rows[below(rows.size())];
    const auto at = row.begin() + static_cast<std::ptrdiff_t>(1 + below(row.size() - 1));
    if (damage == Damage::stray_number) row.insert(at, stray);
    if (damage == Damage::lost_cell && *at != blank_) row.erase(at);
    if (damage == Damage::cut_row && std::find(at, row.end(), blank_) == row.end())
      row.erase(at, row.end());
  }

  std::string written(const Board<>& board, Damage damage) {
    Rows rows;
    for (int cell = 0; cell < board.cells(); ++cell) {
      if (cell % board.width() == 0) rows.emplace_back();
      rows.back().push_back(board[cell] == 0 ? blank_ : std::to_string(board[cell]));
    }
    harm(rows, damage);
    switch (form_) {
      case Form::lines: return joined(rows, glue_, "\n");
      case Form::slashes: return joined(rows, glue_, "/");
      case Form::flat: return joined(rows, glue_, glue_);
      case Form::nested: return "[[" + joined(rows, ", ", pick({"], [", "],\n ["})) + "]]";
      case Form::lisp: return "((" + joined(rows, " ", ") (") + "))";
      case Form::table: return "| " + joined(rows, " | ", " |\n| ") + " |";
      case Form::packed: return joined(rows, "", pick({"", "/", "\n"}));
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
std::string flaw(const std::string& text, const std::vector<Instance>& written, bool is_damaged) {
  BoardReader reader{TextSource(text)};
  std::size_t boards = 0;
  bool has_error = false;
  for (auto expected = written.begin();;) {
    try {
      const std::optional<Instance> found = reader.next_instance();
      if (!found) return has_error || boards == written.size() ? "" : "a board is lost";
      const auto is_found = [&](const Instance& one) {
        return one.board == found->board && one.goal == found->goal;
      };
      expected = std::find_if(expected, written.end(), is_found);
      if (expected == written.end()) return "read " + to_string(found->board);
      ++expected;
      ++boards;
    } catch (const wend::Error& error) {
      if (!is_damaged) return error.what();
      has_error = true;
    }
  }
}

TEST_CASE("a text reads as the boards that were written, or as an error, and never as others") {
  wend::Random random(20);
  for (int round = 0; round < 4000; ++round) {
    const auto damage = static_cast<Damage>(round % 4);
    Writer writer(random);
    const std::string text = writer.text(damage);
    CAPTURE(text);
    CHECK(flaw(text, writer.instances, damage != Damage::none) == "");
  }
}

}  // namespace read_property_test
