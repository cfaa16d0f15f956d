// A* on game maps of Sturtevant's Moving AI benchmarks, beside a hand-written search: a binary heap
// over arrays that are kept from query to query, in a plain and a tuned form. Every length is held
// against the scenario's.
//
//   bench-maps FILE.map [QUERIES [STRAIGHT DIAGONAL]]      FILE.map.scen must lie beside it
//
// The searches take turns on the same queries, so that a change in the machine's speed meets all.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <fstream>
#include <functional>
#include <numbers>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "wend/wend.hpp"

namespace {

struct Cell {
  int x = 0;
  int y = 0;
  bool operator==(const Cell&) const = default;
};

struct Query {
  Cell start;
  Cell goal;
  double length = 0;
};

/// Has a border of walls, so that no step needs a test of its range.
class Map {
 public:
  explicit Map(const std::string& path) {
    std::ifstream file(path);
    std::string word;
    int height = 0;
    file >> word >> word >> word >> height >> word >> width_ >> word;
    width_ += 2;
    open_.resize(index({0, height + 2}));
    for (int y = 1; y <= height && file >> word && std::ssize(word) + 2 == width_; ++y) {
      for (int x = 1; const char mark : word) open_[index({x++, y})] = mark == '.' || mark == 'G';
    }
    std::ifstream scenario(path + ".scen");
    scenario >> word >> word;
    for (Query q; scenario >> word >> word >> word >> word >> q.start.x >> q.start.y >> q.goal.x >>
                  q.goal.y >> q.length;) {
      queries.push_back({{q.start.x + 1, q.start.y + 1}, {q.goal.x + 1, q.goal.y + 1}, q.length});
    }
    if (!file || queries.empty())
      throw std::runtime_error("cannot read " + path + " and its .scen");
  }

  [[nodiscard]] std::size_t size() const { return open_.size(); }
  [[nodiscard]] std::size_t index(Cell cell) const {
    const int at = cell.y * width_ + cell.x;
    return static_cast<std::size_t>(at);
  }

  /// Calls `visit(cell, is_diagonal)`. A diagonal step may not cut a corner.
  template <class Visit>
  void neighbours(Cell at, const Visit& visit) const {
    const std::uint8_t* here = &open_[index(at)];
    const int down = width_;
    for (const int d : {-1, 1}) {
      if (here[d] != 0) visit(Cell{at.x + d, at.y}, false);
      if (here[std::ptrdiff_t{d} * down] != 0) visit(Cell{at.x, at.y + d}, false);
    }
    for (const int dy : {-1, 1}) {
      const std::uint8_t* row = here + std::ptrdiff_t{dy} * down;
      if (*row == 0) continue;
      if ((here[-1] & row[-1]) != 0) visit(Cell{at.x - 1, at.y + dy}, true);
      if ((here[1] & row[1]) != 0) visit(Cell{at.x + 1, at.y + dy}, true);
    }
  }

  std::vector<Query> queries;

 private:
  int width_ = 0;
  std::vector<std::uint8_t> open_;
};

/// The rankable problem, which is its own heuristic: the octile distance.
template <class C>
struct Grid {
  using State = Cell;
  using Action = Cell;
  using Cost = C;

  template <class Add>
  void successors(Cell at, Add add) const {
    map->neighbours(at, [&](Cell to, bool slants) { add(to, slants ? diagonal : straight); });
  }
  [[nodiscard]] bool is_goal(Cell at) const { return at == goal; }
  [[nodiscard]] std::uint64_t rank(Cell at) const { return map->index(at); }
  [[nodiscard]] std::uint64_t state_count() const { return map->size(); }

  Cost operator()(Cell at) const {
    const int dx = std::abs(at.x - goal.x);
    const int dy = std::abs(at.y - goal.y);
    return straight * std::max(dx, dy) + (diagonal - straight) * std::min(dx, dy);
  }

  const Map* map = nullptr;
  Cost straight;
  Cost diagonal;
  Cell goal{};
};

struct Answer {
  std::vector<Cell> path;  // Without the start.
  std::uint64_t expanded = 0;
};

/// A stamp spares it clearing the arrays, and ties go to the node nearest to the goal. The `tuned`
/// form compares both keys as one word, which frees the heap of branches that are mispredicted.
template <class Cost, bool tuned = false>
class HandWritten {
 public:
  explicit HandWritten(const Map& map) : nodes_(map.size()) {}

  [[gnu::flatten]] Answer operator()(const Grid<Cost>& grid, Cell start) {
    Answer answer;
    stamp_ += 2;  // A node's stamp is this if it is open, and one more if it is closed.
    heap_.clear();
    reach(grid, start, start, 0);
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), Later{});
      Cell at = heap_.back().cell;
      heap_.pop_back();
      Node& node = nodes_[grid.rank(at)];
      if (node.stamp != stamp_) continue;
      ++node.stamp;
      if (at == grid.goal) {
        path_.clear();
        for (; at != start; at = nodes_[grid.rank(at)].parent) path_.push_back(at);
        answer.path.assign(path_.rbegin(), path_.rend());
        break;
      }
      ++answer.expanded;
      const Cost g = node.g;
      grid.successors(at, [&](Cell to, Cost cost) { reach(grid, to, at, g + cost); });
    }
    return answer;
  }

 private:
  struct Node {
    Cost g{};
    std::uint32_t stamp = 0;
    Cell parent;
  };
  struct Entry {
    Cost f;
    Cost h;
    Cell cell;
  };
  struct Later {
    bool operator()(const Entry& a, const Entry& b) const {
      if constexpr (tuned) {
        return (std::int64_t{a.f} << 32 | a.h) > (std::int64_t{b.f} << 32 | b.h);
      } else {
        return a.f > b.f || (a.f == b.f && a.h > b.h);
      }
    }
  };

  void reach(const Grid<Cost>& grid, Cell cell, Cell parent, Cost g) {
    Node& node = nodes_[grid.rank(cell)];
    if (node.stamp >= stamp_ && (node.g <= g || node.stamp != stamp_)) return;
    node = {g, stamp_, parent};
    const Cost h = grid(cell);
    heap_.push_back({g + h, h, cell});
    std::push_heap(heap_.begin(), heap_.end(), Later{});
  }

  std::vector<Node> nodes_;
  std::vector<Entry> heap_;
  std::vector<Cell> path_;
  std::uint32_t stamp_ = 0;
};

template <class Result>
Answer answer_of(Result result) {
  if (!result.optimal) throw std::runtime_error("a path was not proved optimal");
  return {std::move(result.actions), result.stats.expanded};
}

Answer from_lambdas(const Grid<int>& grid, Cell start) {
  const auto problem =
      wend::make_problem<Cell>([&](Cell at, auto add) { grid.successors(at, add); },
                               [&](Cell at) { return at == grid.goal; });
  return answer_of(wend::solve(problem, start, wend::AStar{[&](Cell at) { return grid(at); }}));
}

template <class Cost>
Answer rankable(const Grid<Cost>& grid, Cell start) {
  static_assert(wend::Rankable<Grid<Cost>>);
  return answer_of(wend::solve(grid, start, wend::AStar{grid}));
}

struct Contender {
  const char* name;
  std::function<Answer(const Query&)> search;
  bool is_baseline = false;  ///< Of the rows that follow it.
  std::uint64_t expanded = 0;
};

template <class Cost, class Search>
auto on(Grid<Cost> grid, Search search) {
  return [grid, search](const Query& query) mutable {
    grid.goal = query.goal;
    return search(grid, query.start);
  };
}

/// Replays the path, and gives its length.
double length_of(const Map& map, const Query& query, const std::vector<Cell>& path) {
  double length = 0;
  Cell at = query.start;
  for (const Cell next : path) {
    double step = NAN;
    map.neighbours(at, [&](Cell to, bool slants) {
      if (to == next) step = slants ? std::numbers::sqrt2 : 1;
    });
    length += step;
    at = next;
  }
  return at == query.goal ? length : NAN;
}

/// `error` is how far the ratio of the costs is from the square root of 2, which the scenario uses.
void race(const Map& map, std::span<const Query> queries, int rounds, double error,
          std::vector<Contender> contenders) {
  for (const Query& query : queries) {
    for (Contender& contender : contenders) {
      const Answer answer = contender.search(query);
      const double off = std::abs(length_of(map, query, answer.path) - query.length);
      if (!(off <= query.length * (1e-5 + error))) {
        throw std::runtime_error(std::string("a wrong path from ") + contender.name);
      }
      contender.expanded += answer.expanded;
    }
  }
  std::vector<std::vector<double>> times(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      const wend::detail::Stopwatch clock;
      for (const Query& query : queries) contenders[i].search(query);
      times[i].push_back(clock.seconds());
    }
  }
  const auto count = static_cast<double>(queries.size());
  double baseline = 0;
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    std::sort(times[i].begin(), times[i].end());
    const double seconds = times[i][times[i].size() / 2];
    if (contenders[i].is_baseline) baseline = seconds;
    std::printf("  %-26s %10.2f us %9.0f expanded %6.2f x\n", contenders[i].name,
                seconds / count * 1e6, static_cast<double>(contenders[i].expanded) / count,
                baseline / seconds);
  }
}

struct Options {
  std::size_t queries = 40;
  std::array<int, 2> costs{2378, 3363};
  int rounds = 5;
};

void measure(const std::string& file, const Options& options) {
  const Map map(file);
  const Grid<int> whole{&map, options.costs[0], options.costs[1]};
  const Grid<double> real{&map, 1, std::numbers::sqrt2};
  const double error = std::abs(1.0 * whole.diagonal / whole.straight - real.diagonal);
  const wend::Landmarks marks(whole, map.queries.back().start, 16);
  std::printf("16 landmarks: %.3f s to build\n", marks.stats().seconds);
  const auto with_landmarks = [&](const Grid<int>& grid, Cell start) {
    return answer_of(wend::solve(grid, start, wend::AStar{marks.to(grid.goal)}));
  };
  const std::vector<Contender> contenders{
      {"plain heap", on(whole, HandWritten<int>(map)), true},
      {"tuned heap", on(whole, HandWritten<int, true>(map))},
      {"lambdas", on(whole, from_lambdas)},
      {"rankable", on(whole, rankable<int>)},
      {"rankable, 16 landmarks", on(whole, with_landmarks)},
      {"plain heap, double", on(real, HandWritten<double>(map)), true},
      {"rankable, double", on(real, rankable<double>)}};

  // The scenario goes from short to long, so evenly spaced queries cover every length.
  std::vector<Query> queries;
  const std::size_t count = std::min(options.queries, map.queries.size());
  queries.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    queries.push_back(map.queries[(2 * i + 1) * map.queries.size() / (2 * count)]);
  }
  std::printf("%s, %zu queries of all lengths\n", file.c_str(), count);
  race(map, queries, options.rounds, error, contenders);

  // The processor would learn the branches of the scenario's few short queries by heart, so each
  // longer one gives a short one too: the first steps of its path.
  queries.clear();
  constexpr std::size_t steps_under = 16;
  for (std::size_t i = 0; i < count * 10; ++i) {
    const Query& query = map.queries[i * map.queries.size() / (count * 10) / 4];
    const std::vector<Cell> path = contenders.front().search(query).path;
    for (std::size_t from = 0, steps = 1 + i % (steps_under - 1); from + steps < path.size();
         from += steps, steps = 1 + steps % (steps_under - 1)) {
      const auto first = path.begin() + static_cast<std::ptrdiff_t>(from);
      Query part{*first, first[static_cast<std::ptrdiff_t>(steps)]};
      part.length =
          length_of(map, part, {first + 1, first + 1 + static_cast<std::ptrdiff_t>(steps)});
      queries.push_back(part);
    }
  }
  std::printf("%s, %zu parts of those paths, under 16 steps\n", file.c_str(), queries.size());
  race(map, queries, 3 * options.rounds, error, contenders);

  queries = map.queries;
  std::erase_if(queries, [](const Query& query) { return query.length >= steps_under; });
  std::printf("%s, the scenario's %zu queries under 16\n", file.c_str(), queries.size());
  race(map, queries, 200 * options.rounds, error, contenders);
}

}  // namespace

int main(int argc, char** argv) try {
  Options options;
  if (argc != 2 && argc != 3 && argc != 5) {
    throw std::runtime_error("usage: bench-maps FILE.map [QUERIES [STRAIGHT DIAGONAL]]");
  }
  if (argc > 2) options.queries = std::stoul(argv[2]);
  if (argc > 3) options.costs = {std::stoi(argv[3]), std::stoi(argv[4])};
  measure(argv[1], options);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
