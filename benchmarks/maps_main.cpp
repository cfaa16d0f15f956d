// A* on Sturtevant's Moving AI maps, stated as a user's own problem, beside a hand-written search.
// Every path is walked, and held against the known length.
//
//   bench-maps FILE.map...      FILE.map.scen must lie beside each
//
// The searches take turns on the same queries, so that a change in the machine's speed meets all.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <functional>
#include <memory>
#include <numbers>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "allocations.hpp"
#include "scenario.hpp"
#include "wend/wend.hpp"

namespace {

using bench::Query;
using wend::grid::Cell;

/// A byte for each cell, with a border of walls, so that no step needs a test of its range.
struct Land {
  explicit Land(const wend::grid::Map& map) : width(map.width() + 2) {
    for (int y = -1; y <= map.height(); ++y) {
      for (int x = -1; x <= map.width(); ++x) {
        open.push_back(map.surface({x, y}) == wend::grid::Surface::ground ? 1 : 0);
      }
    }
  }
  [[nodiscard]] int place(Cell cell) const { return (cell.y + 1) * width + cell.x + 1; }
  [[nodiscard]] Cell cell(int place) const { return {place % width - 1, place / width - 1}; }

  int width;
  std::vector<std::uint8_t> open;
};

/// The rankable problem, which is its own heuristic: the octile distance.
template <class C>
struct Walk {
  using State = int;
  using Action = int;
  using Cost = C;
  static constexpr Cost straight = std::is_integral_v<Cost> ? 985 : 1;
  static constexpr auto diagonal =
      static_cast<Cost>(std::is_integral_v<Cost> ? 1393 : std::numbers::sqrt2);

  Walk(const Land& ground, Cell to) : land(&ground), goal_cell(to), goal(ground.place(to)) {}

  /// Calls `visit(place, cost)`. A diagonal step may not cut a corner.
  template <class Visit>
  void neighbours(int at, const Visit& visit) const {
    const std::uint8_t* const open = land->open.data();
    const int row = land->width;
    const bool west = open[at - 1] != 0, east = open[at + 1] != 0;
    const bool north = open[at - row] != 0, south = open[at + row] != 0;
    if (west) visit(at - 1, straight);
    if (east) visit(at + 1, straight);
    if (north) visit(at - row, straight);
    if (south) visit(at + row, straight);
    if (north && west && open[at - row - 1] != 0) visit(at - row - 1, diagonal);
    if (north && east && open[at - row + 1] != 0) visit(at - row + 1, diagonal);
    if (south && west && open[at + row - 1] != 0) visit(at + row - 1, diagonal);
    if (south && east && open[at + row + 1] != 0) visit(at + row + 1, diagonal);
  }

  template <class Add>
  void successors(int at, Add add) const {
    neighbours(at, [&](int to, Cost cost) { add(to, to, cost); });
  }
  [[nodiscard]] bool is_goal(int at) const { return at == goal; }
  [[nodiscard]] static int rank(int at) { return at; }
  [[nodiscard]] std::uint64_t state_count() const { return land->open.size(); }

  Cost operator()(int at) const {
    const int across = std::abs(land->cell(at).x - goal_cell.x);
    const int down = std::abs(land->cell(at).y - goal_cell.y);
    return straight * std::max(across, down) + (diagonal - straight) * std::min(across, down);
  }

  const Land* land;
  Cell goal_cell;
  int goal;
};

using Path = std::vector<int>;  // Without the start.

template <class Result>
Path proved(Result result) {
  if (!result.optimal) throw std::runtime_error("a path was not proved optimal");
  return std::move(result.actions);
}

/// Not a number unless every step is legal, and the last reaches the goal.
double length_of(const Land& land, const Query& query, const Path& path) {
  const Walk<double> walk(land, query.goal);
  double length = 0;
  int at = land.place(query.start);
  for (const int next : path) {
    double step = NAN;
    walk.neighbours(at, [&](int to, double cost) { step = to == next ? cost : step; });
    length += step;
    at = next;
  }
  return walk.is_goal(at) ? length : NAN;
}

struct Contender {
  const char* name;
  std::function<Path(const Query&)> search;
  bool is_baseline = false;  ///< Of the rows that follow it. It checks its cost, and makes no path.
};

void race(const Land& land, const std::vector<Query>& queries, int rounds,
          const std::vector<Contender>& contenders) {
  for (const Contender& contender : contenders) {
    for (const Query& query : queries) {
      const Path path = contender.search(query);
      if (!contender.is_baseline) bench::expect(length_of(land, query, path), query);
    }
  }
  std::vector<std::vector<double>> times(contenders.size());
  std::vector<std::uint64_t> allocations(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      const std::uint64_t before = allocation_count;
      const wend::detail::Stopwatch clock;
      for (const Query& query : queries) contenders[i].search(query);
      const double seconds = clock.seconds();
      allocations[i] = allocation_count - before;
      times[i].push_back(seconds);
    }
  }
  const auto count = static_cast<double>(queries.size());
  double baseline = 0;
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    std::sort(times[i].begin(), times[i].end());
    const double seconds = times[i][times[i].size() / 2];
    if (contenders[i].is_baseline) baseline = seconds;
    std::printf("  %-28s %10.2f us %6.2f x %6.1f allocations\n", contenders[i].name,
                seconds / count * 1e6, baseline / seconds,
                static_cast<double>(allocations[i]) / count);
  }
}

/// The processor would learn the branches of the scenario's few short queries by heart, so these
/// are pieces of longer paths, of every length under 16 steps.
std::vector<Query> short_pieces(const Land& land, const std::vector<Query>& queries,
                                const Contender& finder) {
  std::vector<Query> pieces;
  std::ptrdiff_t steps = 1;
  for (const Query& query : queries) {
    const Path path = finder.search(query);
    for (auto from = path.begin(); path.end() - from > steps; steps = 1 + steps % 15) {
      Query piece{land.cell(from[0]), land.cell(from[steps])};
      piece.length = length_of(land, piece, {from + 1, from + 1 + steps});
      pieces.push_back(piece);
      from += steps;
    }
  }
  return pieces;
}

template <class Cost>
Contender by_hand(const char* name, const wend::grid::Map& map) {
  return {name,
          [search = bench::ByHand<Cost>(map)](const Query& query) mutable {
            bench::expect(search(query), query);
            return Path{};
          },
          true};
}

void measure(const std::string& file) {
  const wend::grid::Map map = bench::read_map(file);
  const Land land(map);
  const std::vector<Query> queries = bench::read_queries(file, 40);
  const wend::Landmarks marks(Walk<int>(land, {}), land.place(queries.back().start), 16);
  std::printf("%s: 16 landmarks take %.3f s to build\n", file.c_str(), marks.stats().seconds);

  // Each has its own workspace, as a program that makes one kind of query would.
  const auto on = [&]<class Cost>(const char* name, Cost /*type*/, auto search) {
    return Contender{
        name, [&, search, workspace = std::make_shared<wend::Workspace>()](const Query& query) {
          const Walk<Cost> walk(land, query.goal);
          return proved(search(*workspace, walk, land.place(query.start)));
        }};
  };
  const auto from_lambdas = [](auto& workspace, const auto& walk, int start) {
    const auto problem =
        wend::make_problem<int>([&](int at, auto add) { walk.neighbours(at, add); },
                                [&](int at) { return walk.is_goal(at); });
    return wend::solve(workspace, problem, start, wend::AStar{walk});
  };
  const auto rankable = [](auto& workspace, const auto& walk, int start) {
    return wend::solve(workspace, walk, start, wend::AStar{walk});
  };
  const auto afresh = [](auto& /*workspace*/, const auto& walk, int start) {
    return wend::solve(walk, start, wend::AStar{walk});
  };
  const auto in_slices = [](auto& workspace, const auto& walk, int start) {
    auto search = wend::start_search(workspace, walk, start, wend::AStar{walk});
    while (!search.advance_for(0.002)) continue;
    return search.result();
  };
  const auto with_landmarks = [&](auto& workspace, const auto& walk, int start) {
    return wend::solve(workspace, walk, start, wend::AStar{wend::MaxOf{marks.to(walk.goal), walk}});
  };
  const std::vector<Contender> contenders{by_hand<int>("by hand", map),
                                          on("lambdas", 0, from_lambdas),
                                          on("rankable", 0, rankable),
                                          on("rankable, no workspace", 0, afresh),
                                          on("rankable, in slices of 2 ms", 0, in_slices),
                                          on("rankable, 16 landmarks", 0, with_landmarks),
                                          by_hand<double>("by hand, double", map),
                                          on("rankable, double", 0.0, rankable)};

  std::printf("%zu queries of all lengths\n", queries.size());
  race(land, queries, 7, contenders);
  const std::vector<Query> pieces = short_pieces(land, queries, contenders[2]);
  std::printf("%zu pieces of those paths, under 16 steps\n", pieces.size());
  race(land, pieces, 41, contenders);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::runtime_error("usage: bench-maps FILE.map...");
  for (const std::string& file : std::vector<std::string>(argv + 1, argv + argc)) measure(file);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
