// `grid::Pathfinder` on Sturtevant's Moving AI maps, beside a hand-written A*. Every path is
// walked, and held against the known length.
//
//   bench-pathfinder FILE.map...        FILE.map.scen must lie beside each
//   bench-pathfinder --large FILE.map   the map is repeated to fill 4096x4096 cells
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "allocations.hpp"
#include "scenario.hpp"
#include "wend/core/random.hpp"
#include "wend/grid.hpp"

namespace {

using namespace bench;
using wend::detail::Stopwatch;

/// The mean time of a query.
double seconds_each(const std::vector<Query>& queries,
                    const std::function<double(const Query&)>& search) {
  const Stopwatch clock;
  for (const Query& query : queries) expect(search(query), query);
  return clock.seconds() / static_cast<double>(queries.size());
}

/// The median of some rounds, after one in which the paths are walked.
double seconds_each(const std::vector<Query>& queries, const grid::Map& map,
                    grid::Pathfinder& finder) {
  seconds_each(queries, [&](const Query& query) {
    double cost = 0;
    Cell at = query.start;
    for (const Cell next : finder.find(at, query.goal).actions) {
      const bool is_step = std::abs(next.x - at.x) <= 1 && std::abs(next.y - at.y) <= 1;
      cost += is_step ? grid::line_cost(map, at, next).value_or(NAN) : NAN;
      at = next;
    }
    return at == query.goal ? cost : NAN;
  });
  std::vector<double> rounds;
  for (const Stopwatch clock; rounds.size() < 3 || clock.seconds() < 0.25;) {
    rounds.push_back(
        seconds_each(queries, [&](const Query& q) { return finder.find(q.start, q.goal).cost; }));
  }
  std::sort(rounds.begin(), rounds.end());
  return rounds[rounds.size() / 2];
}

/// A third of the patches, which are squares with this side, cost 2, 3 or 4. Gives the speed on
/// that map as times the hand-written search's, before and after `prepare`.
std::array<double, 2> speeds_on_terrain(const std::string& path, int side) {
  grid::Map map = read_map(path);
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) {
      wend::Random patch(static_cast<unsigned>(cell.x / side),
                         static_cast<unsigned>(cell.y / side));
      if (map.is_open(cell)) map.set_cost(cell, std::max<double>(patch.below(9), 5) - 4);
    }
  }
  std::vector<Query> queries = read_queries(path, 20);
  ByHand<double> reference(map);
  for (Query& query : queries) query.length = reference(query);
  const double by_hand = seconds_each(queries, std::ref(reference));
  grid::Pathfinder finder(map);
  const double plain = seconds_each(queries, map, finder);
  finder.prepare();
  return {by_hand / plain, by_hand / seconds_each(queries, map, finder)};
}

/// To block a cell or open it again.
double seconds_to_change(grid::Map& map, const std::vector<Query>& queries) {
  const Stopwatch clock;
  for (const Query& query : queries) {
    map.block(query.start);
    map.set_cost(query.start, 1);
  }
  return clock.seconds() / static_cast<double>(2 * queries.size());
}

double mib(std::uint64_t bytes) { return static_cast<double>(bytes) / (1 << 20); }

void print_row(const std::string& path) {
  grid::Map map = read_map(path);
  // So many that the processor cannot learn the quick searches by heart.
  std::vector<Query> queries = read_queries(path, 300);
  grid::Pathfinder finder(map);
  const double by_hand = seconds_each(queries, ByHand<int>(map));
  const double plain = seconds_each(queries, map, finder);
  const wend::Statistics built = finder.prepare().stats;
  const double prepared = seconds_each(queries, map, finder);
  const std::uint64_t before = allocation_count;
  for (const Query& query : queries) expect(finder.find(query.start, query.goal).cost, query);
  const double each =
      static_cast<double>(allocation_count - before) / static_cast<double>(queries.size());
  const double change = seconds_to_change(map, queries);

  const auto patches = speeds_on_terrain(path, 8);
  const auto cells = speeds_on_terrain(path, 1);

  std::printf("%-18s %7.0f %7.1f %7.1f %7.3f %5.1f %11.2f %8.2f %7.1f %5.1f %7.1f %5.1f\n",
              path.substr(path.find_last_of("/\\") + 1).c_str(), by_hand * 1e6, by_hand / plain,
              by_hand / prepared, built.seconds, mib(built.peak_bytes), each, change * 1e6,
              patches[0], patches[1], cells[0], cells[1]);
}

void print_large(const std::string& path) {
  constexpr int side = 4096;
  const grid::Map tile = read_map(path);
  const Stopwatch making;
  grid::Map map(side, side);
  for (Cell cell; cell.y < side; ++cell.y) {
    for (cell.x = 0; cell.x < side; ++cell.x) {
      if (!tile.is_open({cell.x % tile.width(), cell.y % tile.height()})) map.block(cell);
    }
  }
  std::printf("making the map  %9.1f ms\n", making.seconds() * 1e3);

  std::vector<Query> queries;
  ByHand<int> by_hand(map);
  double by_hand_seconds = 0;
  grid::Pathfinder finder(map);
  wend::Random random(1);
  const auto any = [&] { return static_cast<int>(random.below(side)); };
  std::uint64_t peak = 0;
  for (int tries = 0; queries.size() < 20; ++tries) {
    if (tries == 10'000) throw std::runtime_error("too few cells of the map are connected");
    Query query{{any(), any()}, {any(), any()}};
    const grid::Path found = finder.find(query.start, query.goal);
    if (!found) continue;
    peak = std::max(peak, found.stats.peak_bytes);
    const Stopwatch clock;
    query.length = by_hand(query);
    by_hand_seconds += clock.seconds();
    queries.push_back(query);
  }
  std::printf("by hand         %9.1f ms\n", by_hand_seconds / 20 * 1e3);
  std::printf("unprepared      %9.3f ms %6.0f MiB\n", seconds_each(queries, map, finder) * 1e3,
              mib(peak));
  const auto print = [](const char* name, const wend::Statistics& stats) {
    std::printf("%-15s %9.1f ms %6.0f MiB\n", name, stats.seconds * 1e3, mib(stats.peak_bytes));
  };
  print("flow field", grid::FlowField(map, queries[0].goal).stats);
  print("prepare", finder.prepare().stats);
  std::printf("prepared        %9.3f ms\n", seconds_each(queries, map, finder) * 1e3);
  std::printf("changing a cell %9.4f ms\n", seconds_to_change(map, queries) * 1e3);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.empty()) throw std::runtime_error("usage: bench-pathfinder [--large] FILE.map...");
  if (words.size() == 2 && words[0] == "--large") {
    print_large(words[1]);
    return 0;
  }
  std::puts("Each pair is times the speed by hand, before and after prepare().");
  std::printf("%-18s %7s %15s %13s %11s %8s %13s %13s\n", "map", "hand us", "one cost",
              "prepare s MiB", "allocations", "change us", "8x8 patches", "cost by cell");
  for (const std::string& path : words) print_row(path);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
