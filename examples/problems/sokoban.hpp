// Sokoban: a keeper pushes boxes, one at a time, until each stands on a goal. An action is a push.
#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>
#include <wend/wend.hpp>

namespace sokoban {

using Cell = std::uint16_t;
/// The boxes in order, and then the first of the cells that the keeper can walk to.
using Position = std::vector<Cell>;

struct Push {
  Cell from;
  Cell to;
};

/// As `std::getline`, for lines that end in LF, CR LF or CR.
inline bool read_line(std::istream& text, std::string& line) {
  line.clear();
  char sign = 0;
  while (text.get(sign) && sign != '\n' && sign != '\r') line += sign;
  if (!text) return !line.empty();
  if (sign == '\r' && text.peek() == '\n') text.ignore();
  return true;
}

/// The rows of each level in a text. A row has a wall, and is no comment or title.
inline std::vector<std::vector<std::string>> read_levels(std::istream& text) {
  std::vector<std::vector<std::string>> levels;
  bool is_in_level = false;
  int number = 0;
  for (std::string line; ++number, read_line(text, line);) {
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    line.erase(line.find_last_not_of(" \t") + 1);
    const auto wall = std::find(line.begin(), line.end(), '#');
    const auto is_prose = [](unsigned char sign) { return sign == ';' || std::isalpha(sign) != 0; };
    const bool is_row = wall != line.end() && std::none_of(line.begin(), wall, is_prose);
    if (is_row && line.find_first_not_of("#@+$*. -_") != std::string::npos) {
      throw std::invalid_argument("line " + std::to_string(number) +
                                  ": a level has only the signs #@+$*.-_ and plain spaces");
    }
    if (is_row && !is_in_level) levels.emplace_back();
    if (is_row) levels.back().push_back(line);
    is_in_level = is_row;
  }
  return levels;
}

struct Level {
  static constexpr int never = std::numeric_limits<int>::max();

  explicit Level(const std::vector<std::string>& rows) {
    std::size_t width = 0;
    for (const std::string& row : rows) width = std::max(width, row.size() + 2);
    walls.assign(width * (rows.size() + 2), '?');
    if (walls.size() > 65'536) throw std::invalid_argument("the level is too large");
    for (std::size_t y = 0; y < rows.size(); ++y) {
      walls.replace((y + 1) * width + 1, rows[y].size(), rows[y]);
    }
    steps = {-1, -static_cast<int>(width), 1, static_cast<int>(width)};

    std::vector<Cell> goals;
    std::vector<Cell> keepers;
    for (std::size_t i = 0; i < walls.size(); ++i) {
      const char sign = walls[i];
      if (sign == '$' || sign == '*') start.push_back(static_cast<Cell>(i));
      if (sign == '.' || sign == '*' || sign == '+') goals.push_back(static_cast<Cell>(i));
      if (sign == '@' || sign == '+') keepers.push_back(static_cast<Cell>(i));
      if (sign != '#' && sign != '?') walls[i] = ' ';
    }
    if (keepers.size() != 1) throw std::invalid_argument("a level needs one keeper");
    if (goals.size() != start.size()) throw std::invalid_argument("each box needs one goal");
    keeper = keepers[0];
    flood(keepers);  // With no box in the way, to find a gap in the walls.
    start.push_back(keeper);
    flood(start);

    // Pull one box away from the goals, to learn the fewest pushes from each cell.
    const auto pulls = wend::make_problem<Cell>(
        [&](Cell box, auto add) {
          for (const int step : steps) {
            const Cell to = next(box, step);
            if (walls[to] == ' ' && walls[next(to, step)] == ' ') add(to);
          }
        },
        [](Cell /*box*/) { return false; });
    pushes.assign(walls.size(), never);
    wend::visit_layers_from_all(
        pulls, goals, [&](Cell box, std::size_t depth) { pushes[box] = static_cast<int>(depth); });
  }

  static Cell next(Cell cell, int step) { return static_cast<Cell>(cell + step); }

  /// Draws a position, with '@' wherever the keeper can walk, and moves the keeper to the first
  /// such cell.
  std::string flood(Position& position) const {
    std::string grid = walls;
    for (std::size_t i = 0; i + 1 < position.size(); ++i) grid[position[i]] = '$';
    std::vector<Cell> queue;
    queue.reserve(grid.size());
    queue.push_back(position.back());
    grid[position.back()] = '@';
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const int step : steps) {
        const Cell to = next(queue[i], step);
        if (grid[to] == '?') throw std::invalid_argument("the walls do not enclose the keeper");
        if (grid[to] != ' ') continue;
        grid[to] = '@';
        queue.push_back(to);
      }
    }
    position.back() = *std::min_element(queue.begin(), queue.end());
    return grid;
  }

  std::string walls;           ///< '#' or ' ' for each cell, row by row, and '?' all around.
  std::array<int, 4> steps{};  ///< Left, up, right and down.
  std::vector<int> pushes;     ///< From each cell to the nearest goal, were there no other box.
  Cell keeper = 0;
  Position start;
};

/// The level must outlive the problem, and the heuristic too.
inline auto problem(const Level& level) {
  const auto successors = [&level](Position position, auto add) {
    const std::string grid = level.flood(position);
    Position child;
    for (std::size_t i = 0; i + 1 < position.size(); ++i) {
      for (const int step : level.steps) {
        const Push push{position[i], Level::next(position[i], step)};
        if (grid[Level::next(push.from, -step)] != '@' || grid[push.to] == '$') continue;
        if (level.pushes[push.to] == Level::never) continue;  // A wall, or no way back from it.
        child = position;
        child[i] = push.to;
        child.back() = push.from;
        std::sort(child.begin(), child.end() - 1);
        level.flood(child);
        add(push, child);
      }
    }
  };
  const auto is_solved = [&level](const Position& position) {
    return std::all_of(position.begin(), position.end() - 1,
                       [&](Cell box) { return level.pushes[box] == 0; });
  };
  return wend::make_problem_with_actions<Position, Push>(successors, is_solved);
}

inline auto pushes_left(const Level& level) {
  return [&level](const Position& position) {
    int sum = 0;
    for (std::size_t i = 0; i + 1 < position.size(); ++i) {
      if (level.pushes[position[i]] == Level::never) return Level::never;  // A dead end.
      sum += level.pushes[position[i]];
    }
    return sum;
  };
}

}  // namespace sokoban
