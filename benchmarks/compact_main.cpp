// `CompactBfs` and `PatternDatabase` beside hand-written searches with the same moves. The rows
// take turns, their layer sizes are held against each other, and each gives its median time.
//
//   bench-compact WORK [RUNS [ROW]]
//
// WORK is `hanoiDISKS` (every layer of four-peg Hanoi), `pancakes` (of 11), `maze` (of a grid
// with walls) or `corners` (the table of the corners of Rubik's cube). ROW picks one, from 1.
#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <functional>
#include <future>
#include <numeric>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "problems/cube.hpp"
#include "problems/hanoi.hpp"
#include "wend/wend.hpp"

namespace {

struct Measured {
  std::vector<std::uint64_t> sizes;
  std::uint64_t peak_bytes = 0;
  double seconds = 0;
};

double seconds_since(std::chrono::steady_clock::time_point began) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

/// One bit a state and two frontiers, of which only the part in use is counted. With a `delay`,
/// each child's bit is prefetched, and tested so many children later.
template <std::size_t delay, class P>
[[gnu::flatten]] Measured count_by_hand(const P& problem, typename P::State start) {
  using State = typename P::State;
  const auto began = std::chrono::steady_clock::now();
  const std::uint64_t words = problem.state_count() / 64 + 1;
  std::vector<std::uint64_t> seen(words);
  std::vector<State> layer;
  std::vector<State> next;
  const auto reach = [&](State state, std::uint64_t rank) {
    if ((seen[rank / 64] >> rank % 64 & 1) != 0) return;
    seen[rank / 64] |= std::uint64_t{1} << rank % 64;
    next.push_back(state);
  };
  std::array<std::pair<State, std::uint64_t>, delay> waiting{};
  waiting.fill({start, problem.rank(start)});
  std::size_t turn = 0;
  Measured measured;
  for (reach(start, problem.rank(start)); !next.empty();) {
    layer.swap(next);
    next.clear();
    measured.sizes.push_back(layer.size());
    for (const State state : layer) {
      problem.successors(state, [&](auto /*action*/, State child) {
        const std::uint64_t rank = problem.rank(child);
        if constexpr (delay == 0) {
          reach(child, rank);
        } else {
          __builtin_prefetch(&seen[rank / 64]);
          const auto oldest = std::exchange(waiting[turn++ % delay], {child, rank});
          reach(oldest.first, oldest.second);
        }
      });
    }
    for (const auto& [state, rank] : waiting) reach(state, rank);
    measured.peak_bytes = std::max<std::uint64_t>(
        measured.peak_bytes, 8 * words + sizeof(State) * (layer.size() + next.size()));
  }
  measured.seconds = seconds_since(began);
  return measured;
}

/// The same on two threads, each of which expands half of a layer.
template <class P>
Measured count_by_hand_in_halves(const P& problem, typename P::State start) {
  using State = typename P::State;
  const auto began = std::chrono::steady_clock::now();
  std::vector<std::atomic<std::uint64_t>> seen(problem.state_count() / 64 + 1);
  seen[problem.rank(start) / 64] = std::uint64_t{1} << problem.rank(start) % 64;
  std::vector<State> layer{start};
  std::array<std::vector<State>, 2> halves;
  const auto expand = [&](std::size_t half) __attribute__((flatten)) {
    std::vector<State> next = std::move(halves[half]);
    next.clear();
    for (std::size_t i = layer.size() * half / 2; i < layer.size() * (half + 1) / 2; ++i) {
      problem.successors(layer[i], [&](auto /*action*/, State child) {
        const std::uint64_t rank = problem.rank(child);
        const std::uint64_t bit = std::uint64_t{1} << rank % 64;
        if ((seen[rank / 64].load(std::memory_order_relaxed) & bit) != 0) return;
        if ((seen[rank / 64].fetch_or(bit) & bit) == 0) next.push_back(child);
      });
    }
    halves[half] = std::move(next);
  };
  Measured measured;
  while (!layer.empty()) {
    measured.sizes.push_back(layer.size());
    auto other =
        std::async(layer.size() < 4096 ? std::launch::deferred : std::launch::async, expand, 1U);
    expand(0);
    other.get();
    const std::size_t held = layer.size() + halves[0].size() + halves[1].size();
    measured.peak_bytes =
        std::max<std::uint64_t>(measured.peak_bytes, 8 * seen.size() + sizeof(State) * held);
    layer.swap(halves[0]);
    layer.insert(layer.end(), halves[1].begin(), halves[1].end());
  }
  measured.seconds = seconds_since(began);
  return measured;
}

template <class P>
Measured count(const P& problem, typename P::State start, int threads) {
  const wend::Layers layers = wend::count_layers(problem, start, wend::CompactBfs{threads});
  if (layers.stopped_by) throw std::runtime_error(wend::to_string(*layers.stopped_by));
  return {layers.sizes, layers.stats.peak_bytes, layers.stats.seconds};
}

struct UnrankableHanoi : hanoi::Hanoi {
  [[nodiscard]] State unrank(std::uint64_t rank) const { return static_cast<State>(rank); }
};

/// Few wide layers, and ranks that are dear and scattered.
struct PancakeStacks {
  using State = std::uint64_t;  // Four bits a pancake, the top one lowest.
  using Action = std::size_t;
  using Cost = int;
  static constexpr bool unit_cost = true;
  static constexpr std::size_t height = 11;
  static constexpr State sorted = 0xa98'7654'3210;

  void successors(State stack, auto add) const {
    State turned = stack & 15;
    for (Action top = 2; top <= height; ++top) {
      turned = turned << 4 | (stack >> 4 * (top - 1) & 15);
      add(top, stack >> 4 * top << 4 * top | turned);
    }
  }
  [[nodiscard]] bool is_goal(State stack) const { return stack == sorted; }
  [[nodiscard]] std::uint64_t rank(State stack) const {
    return wend::rank_permutation(height, [=](std::size_t i) { return stack >> 4 * i & 15; });
  }
  [[nodiscard]] std::uint64_t state_count() const { return wend::permutation_count(height); }
};

/// Thousands of thin layers. A quarter of the cells are walls, and so is the rim.
struct Maze {
  using State = std::uint32_t;
  using Action = std::uint32_t;
  using Cost = int;
  static constexpr bool unit_cost = true;
  static constexpr State side = 6000;
  static constexpr State middle = side * side / 2 + side / 2;

  Maze() : is_open(state_count()) {
    wend::Random random(1);
    for (State row = 1; row + 1 < side; ++row) {
      for (State column = 1; column + 1 < side; ++column) {
        is_open[row * side + column] = random.below(4) != 0 || row == side / 2;
      }
    }
  }

  void successors(State cell, auto add) const {
    for (const State next : {cell - side, cell - 1, cell + 1, cell + side}) {
      if (is_open[next]) add(next, next);
    }
  }
  [[nodiscard]] bool is_goal(State /*cell*/) const { return false; }
  [[nodiscard]] std::uint64_t rank(State cell) const { return cell; }
  [[nodiscard]] std::uint64_t state_count() const { return std::uint64_t{side} * side; }

  std::vector<bool> is_open;
};

using Corners = cube::Corners<8>;

struct CornersWithoutUnrank : Corners {
  void unrank() const = delete;
};

/// The corners as cube solvers keep them: a rank, whose two parts move by tables.
struct Coordinates {
  using State = std::uint32_t;
  using Action = std::size_t;
  using Cost = int;
  static constexpr bool unit_cost = true;
  static constexpr std::uint32_t twists = Corners::twists;

  Coordinates() : orders(corners.state_count() / twists), turns(twists) {
    for (std::uint64_t order = 0; order < orders.size(); ++order) {
      corners.successors(corners.unrank(order * twists), [&](Action turn, const auto& child) {
        orders[order][turn] = static_cast<State>(corners.rank(child) / twists * twists);
      });
    }
    for (std::uint64_t twist = 0; twist < twists; ++twist) {
      corners.successors(corners.unrank(twist), [&](Action turn, const auto& child) {
        turns[twist][turn] = static_cast<State>(corners.rank(child) % twists);
      });
    }
  }

  [[nodiscard]] State after(State state, Action turn) const {
    return orders[state / twists][turn] + turns[state % twists][turn];
  }
  void successors(State state, auto add) const {
    for (Action turn = 0; turn < 18; ++turn) add(turn, after(state, turn));
  }
  [[nodiscard]] Action inverse(Action turn) const { return corners.inverse(turn); }
  [[nodiscard]] bool is_goal(State state) const { return state == 0; }
  [[nodiscard]] std::uint64_t rank(State state) const { return state; }
  [[nodiscard]] State unrank(std::uint64_t rank) const { return static_cast<State>(rank); }
  [[nodiscard]] std::uint64_t state_count() const { return corners.state_count(); }

  Corners corners;
  std::vector<std::array<State, 18>> orders;
  std::vector<std::array<State, 18>> turns;
};

/// Four bits a state and no frontier. Once a quarter is known, each other state looks for a
/// neighbour in the last layer, and stops at the first.
Measured corners_by_hand(const Coordinates& moves) {
  const auto began = std::chrono::steady_clock::now();
  const auto states = static_cast<std::uint32_t>(moves.state_count());
  std::vector<std::uint8_t> table(states / 2);
  const auto get = [&](std::uint32_t at) { return table[at / 2] >> at % 2 * 4 & 15; };
  const auto set = [&](std::uint32_t at, int label) {
    table[at / 2] |= static_cast<std::uint8_t>(label << at % 2 * 4);
    return 1U;
  };
  Measured measured{{set(0, 1)}, table.size()};
  for (std::uint32_t known = 1; known < states;) {
    const auto label = static_cast<int>(measured.sizes.size());
    const bool pulls = known > states / 4;
    std::uint32_t found = 0;
    for (std::uint32_t at = 0; at < states; ++at) {
      if (get(at) != (pulls ? 0 : label)) continue;
      for (std::size_t turn = 0; turn < 18; ++turn) {
        const std::uint32_t next = moves.after(at, turn);
        if (get(next) != (pulls ? label : 0)) continue;
        found += set(pulls ? at : next, label + 1);
        if (pulls) break;
      }
    }
    measured.sizes.push_back(found);
    known += found;
  }
  measured.seconds = seconds_since(began);
  return measured;
}

/// `ranks` gives the states, which `problem` may not be able to.
template <class P, class Ranks>
Measured build(const P& problem, const Ranks& ranks, int threads) {
  const wend::PatternDatabase table(problem, ranks.unrank(0), threads);
  Measured measured{std::vector<std::uint64_t>(12), table.stats().peak_bytes,
                    table.stats().seconds};
  for (std::uint64_t rank = 0; rank < problem.state_count(); ++rank) {
    ++measured.sizes.at(static_cast<std::size_t>(table(ranks.unrank(rank))));
  }
  if (measured.sizes != std::vector<std::uint64_t>{1, 18, 243, 2874, 28'000, 205'416, 1'168'516,
                                                   5'402'628, 20'776'176, 45'391'616, 15'139'616,
                                                   64'736}) {
    throw std::runtime_error("the layers are not the published ones");
  }
  return measured;
}

struct Row {
  const char* name;
  std::function<Measured()> run;
};

/// The two searches that share nothing show what a second core is worth on this machine.
template <class P>
std::vector<Row> counting_rows(const P& problem, typename P::State start) {
  const auto on = [&problem, start](int threads) {
    return [&problem, start, threads] { return count(problem, start, threads); };
  };
  const auto two_searches = [one = on(1)] {
    auto other = std::async(std::launch::async, one);
    Measured measured = one();
    measured.seconds = (measured.seconds + other.get().seconds) / 2;
    return measured;
  };
  std::vector<Row> rows{
      {"by hand", [&problem, start] { return count_by_hand<0>(problem, start); }},
      {"by hand, with prefetch", [&problem, start] { return count_by_hand<32>(problem, start); }},
      {"by hand, 2 threads", [&problem, start] { return count_by_hand_in_halves(problem, start); }},
      {"1 thread", on(1)},
      {"2 threads", on(2)},
      {"each of 2 searches at once", two_searches}};
  if (std::thread::hardware_concurrency() > 2) rows.push_back({"every core", on(0)});
  return rows;
}

/// `only` counts from 1; 0 runs every row.
void show(std::vector<Row> rows, std::size_t runs, std::size_t only) {
  if (only != 0) rows = {rows.at(only - 1)};
  std::vector<std::vector<Measured>> results(rows.size());
  for (std::size_t turn = 0; turn < runs * rows.size(); ++turn) {
    const Measured measured = rows[turn % rows.size()].run();
    results[turn % rows.size()].push_back(measured);
    if (measured.sizes != results[0][0].sizes) throw std::runtime_error("the layers differ");
  }
  const std::vector<std::uint64_t> sizes = results[0].at(0).sizes;
  const double states = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  std::printf("%.0f states in %zu layers, the widest %.0f\n", states, sizes.size(),
              static_cast<double>(*std::max_element(sizes.begin(), sizes.end())));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::sort(results[i].begin(), results[i].end(),
              [](const Measured& a, const Measured& b) { return a.seconds < b.seconds; });
    const Measured& median = results[i][runs / 2];
    const auto bytes = static_cast<double>(median.peak_bytes);
    std::printf("%-32s %7.2f s (%.2f to %.2f) %7.1f MB %5.2f bytes a state\n", rows[i].name,
                median.seconds, results[i].front().seconds, results[i].back().seconds, bytes / 1e6,
                bytes / states);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string work = argc > 1 ? argv[1] : "";
  const std::size_t runs = argc > 2 ? std::max(std::stoul(argv[2]), 1UL) : 1;
  const std::size_t only = argc > 3 ? std::stoul(argv[3]) : 0;
  if (work.starts_with("hanoi") && work.size() > 5) {
    const UnrankableHanoi unranked{{std::clamp(std::stoi(work.substr(5)), 1, 16)}};
    std::vector<Row> rows = counting_rows<hanoi::Hanoi>(unranked, 0);
    rows.push_back({"with unrank, 1 thread", [&] { return count(unranked, 0, 1); }});
    rows.push_back({"with unrank, 2 threads", [&] { return count(unranked, 0, 2); }});
    show(rows, runs, only);
  } else if (work == "pancakes") {
    show(counting_rows(PancakeStacks{}, PancakeStacks::sorted), runs, only);
  } else if (work == "maze") {
    show(counting_rows(Maze{}, Maze::middle), runs, only);
  } else if (work == "corners") {
    const Coordinates tables;
    const Corners& arrays = tables.corners;
    show({{"move tables, by hand, 1 thread", [&] { return corners_by_hand(tables); }},
          {"move tables, 1 thread", [&] { return build(tables, tables, 1); }},
          {"move tables, 2 threads", [&] { return build(tables, tables, 2); }},
          {"arrays, 2 threads", [&] { return build(arrays, arrays, 2); }},
          {"arrays without unrank, 2 threads",
           [&] { return build(CornersWithoutUnrank{}, arrays, 2); }}},
         runs, only);
  } else {
    throw std::runtime_error("usage: bench-compact hanoiDISKS|pancakes|maze|corners [RUNS [ROW]]");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
