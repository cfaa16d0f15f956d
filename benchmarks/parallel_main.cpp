// `ParallelBfs` and `ParallelAStar` beside `Bfs` and `AStar`, with the path built. The rows take
// turns, their costs are held against each other, and each gives its median time.
//
//   bench-parallel hanoi 13 --threads 1,2 --runs 3
//
// The work is one of:
//
//   table FOLDER            most of those below, at the sizes that docs/performance.md gives
//   hanoi DISKS             breadth first, on four pegs, hashed
//   pancakes COUNT          breadth first, in a string
//   tiles FILE              A* with the Manhattan distance, from lambdas, on the file's 4x4 boards
//   sokoban FILE LEVEL...   A*; `sokoban-bfs` for breadth first
//   corridor STEPS          breadth first, with one state in each layer; also `corridor-ranked`
//   map SIDE                A* with real costs, on a square with scattered walls; also `map-ranked`
#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <functional>
#include <numbers>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "problems/sokoban.hpp"
#include "wend/wend.hpp"

namespace {

struct Measured {
  double cost = 0;
  double seconds = 0;
  double shared_seconds = 0;  ///< In the steps that threads can share.
  std::uint64_t expanded = 0;
  std::uint64_t peak_bytes = 0;
};

/// One search, on so many threads; by the serial strategy for 0.
using Job = std::function<Measured(int threads)>;

template <class P, class Strategy>
Measured measure(const P& problem, const typename P::State& start, const Strategy& strategy) {
  const auto result = wend::solve(problem, start, strategy);
  if (!result.optimal) throw std::runtime_error("not solved: " + to_string(result));
  return {static_cast<double>(result.cost), result.stats.seconds, 0, result.stats.expanded,
          result.stats.peak_bytes};
}

/// `ParallelBfs` or `ParallelAStar`, as `run(search, sharding)`, with its shared steps timed.
template <class Run>
struct Timed {
  template <class Search>
  wend::Status search(Search& search) const {
    return run(search, wend::detail::Sharding{.threads = threads, .shared_seconds = shared});
  }
  Run run;
  int threads;
  double* shared;
};

template <class P, class Serial, class Run>
Job job_of(P problem, typename P::State start, Serial serial, Run run) {
  return [=](int threads) {
    if (threads == 0) return measure(problem, start, serial);
    double shared = 0;
    Measured measured = measure(problem, start, Timed<Run>{run, threads, &shared});
    measured.shared_seconds = shared;
    return measured;
  };
}

template <class P>
Job breadth_first(P problem, typename P::State start) {
  return job_of(problem, start, wend::Bfs{}, [](auto& search, const auto& sharding) {
    return wend::detail::search_by_depth(search, sharding);
  });
}

template <class P, class H>
Job a_star(P problem, typename P::State start, H h) {
  return job_of(problem, start, wend::AStar{h}, [h](auto& search, const auto& sharding) {
    return wend::detail::search_by_total(search, h, sharding);
  });
}

/// A problem whose states are the numbers below `count`, and which says so.
template <class P>
struct Ranked : P {
  [[nodiscard]] static std::uint64_t rank(int state) { return static_cast<std::uint64_t>(state); }
  [[nodiscard]] std::uint64_t state_count() const { return static_cast<std::uint64_t>(count); }
  int count;
};

/// Two bits say which peg a disk is on.
Job hanoi(int disks) {
  if (disks < 1 || disks > 15) throw std::invalid_argument("there may be 1 to 15 disks");
  const std::uint32_t all = (1U << 2 * disks) - 1;
  const auto moves = [all](std::uint32_t pegs, auto add) {
    std::array<int, 4> top{};
    for (std::uint32_t peg = 0; peg < 4; ++peg) {
      const std::uint32_t off = pegs ^ peg * 0x5555'5555U;
      top[peg] = std::countr_zero((~(off | off >> 1) & 0x5555'5555U & all) | (all + 1));
    }
    for (std::uint32_t from = 0; from < 4; ++from) {
      for (std::uint32_t to = 0; to < 4; ++to) {
        if (top[from] < top[to]) add(pegs ^ (from ^ to) << top[from]);
      }
    }
  };
  const auto is_moved = [all](std::uint32_t pegs) { return pegs == all; };
  return breadth_first(wend::make_problem<std::uint32_t>(moves, is_moved), 0);
}

/// From a stack with no two neighbours in size together, so that most stacks are seen.
Job pancakes(int count) {
  std::string start;
  for (const int first : {1, 0}) {
    for (int size = first; size < count; size += 2) start += static_cast<char>('a' + size);
  }
  const auto flips = [](const std::string& stack, auto add) {
    for (std::size_t top = 2; top <= stack.size(); ++top) {
      std::string child = stack;
      std::reverse(child.begin(), child.begin() + static_cast<std::ptrdiff_t>(top));
      add(child);
    }
  };
  const auto is_sorted = [](const std::string& s) { return std::is_sorted(s.begin(), s.end()); };
  return breadth_first(wend::make_problem<std::string>(flips, is_sorted), start);
}

/// Four bits hold each cell's tile. A line lists the sixteen, and the goal has the blank first.
Job tiles(std::string line) {
  std::replace(line.begin(), line.end(), '/', ' ');
  std::istringstream numbers(line);
  std::uint64_t start = 0;
  for (std::uint64_t cell = 0, tile = 0; cell < 16; ++cell) {
    if (!(numbers >> tile)) throw std::invalid_argument("no board of 16 cells: " + line);
    start |= tile << 4 * cell;
  }
  const auto slides = [](std::uint64_t board, auto add) {
    const std::uint64_t any = board | board >> 1;
    const int blank = std::countr_zero(~(any | any >> 2) & 0x1111'1111'1111'1111U) / 4;
    const auto slide = [&](int cell) {
      const std::uint64_t tile = board >> 4 * cell & 15;
      add(board ^ tile << 4 * cell ^ tile << 4 * blank);
    };
    if (blank % 4 > 0) slide(blank - 1);
    if (blank % 4 < 3) slide(blank + 1);
    if (blank > 3) slide(blank - 4);
    if (blank < 12) slide(blank + 4);
  };
  std::array<std::uint8_t, 256> far{};  // By cell and tile.
  for (int i = 0; i < 256; ++i) {
    const int steps = std::abs(i / 16 % 4 - i % 4) + std::abs(i / 64 - i % 16 / 4);
    if (i % 16 != 0) far[static_cast<std::size_t>(i)] = static_cast<std::uint8_t>(steps);
  }
  const auto manhattan = [far](std::uint64_t board) {
    int sum = 0;
    for (std::size_t cell = 0; cell < 16; ++cell) sum += far[16 * cell + (board >> 4 * cell & 15)];
    return sum;
  };
  const auto is_goal = [](std::uint64_t board) { return board == 0xfedc'ba98'7654'3210; };
  return a_star(wend::make_problem<std::uint64_t>(slides, is_goal), start, manhattan);
}

Job warehouse(const sokoban::Level& level, bool is_informed) {
  return [=](int threads) {
    const auto problem = sokoban::problem(level);
    return is_informed ? a_star(problem, level.start, sokoban::pushes_left(level))(threads)
                       : breadth_first(problem, level.start)(threads);
  };
}

Job corridor(int length, bool is_ranked) {
  const auto steps = [length](int at, auto add) {
    if (at > 0) add(at - 1);
    if (at < length) add(at + 1);
  };
  auto line = wend::make_problem<int>(steps, [length](int at) { return at == length; });
  return is_ranked ? breadth_first(Ranked<decltype(line)>{line, length + 1}, 0)
                   : breadth_first(line, 0);
}

/// From corner to corner, in eight directions. A cell is a wall, or costs from 1 to 3 to enter.
Job map(int side, bool is_ranked) {
  const int start = side + 1;
  const int goal = side * side - side - 2;
  std::vector<float> prices;
  wend::Random random(1);
  for (int at = 0; at < side * side; ++at) {
    const bool is_edge = at % side % (side - 1) == 0 || at / side % (side - 1) == 0;
    const bool is_wall = is_edge || (at != goal && random.below(5) == 0);
    prices.push_back(is_wall ? 0 : 1 + static_cast<float>(random.below(1000)) / 500);
  }
  const auto steps = [side, prices](int at, auto add) {
    for (const int dy : {-side, 0, side}) {
      for (const int dx : {-1, 0, 1}) {
        const int to = at + dx + dy;
        const double price = prices[static_cast<std::size_t>(to)];
        if (to != at && price > 0)
          add(to, dx != 0 && dy != 0 ? price * std::numbers::sqrt2 : price);
      }
    }
  };
  const auto octile = [=](int at) {
    const int dx = std::abs(at % side - goal % side);
    const int dy = std::abs(at / side - goal / side);
    return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
  };
  auto square = wend::make_problem<int, double>(steps, [goal](int at) { return at == goal; });
  return is_ranked ? a_star(Ranked<decltype(square)>{square, side * side}, start, octile)
                   : a_star(square, start, octile);
}

std::vector<Job> jobs_for(const std::string& work, const std::vector<std::string>& words) {
  if (work == "hanoi") return {hanoi(std::stoi(words[0]))};
  if (work == "pancakes") return {pancakes(std::stoi(words[0]))};
  if (work.starts_with("corridor")) return {corridor(std::stoi(words[0]), work != "corridor")};
  if (work.starts_with("map")) return {map(std::max(std::stoi(words[0]), 4), work != "map")};
  std::ifstream file(words[0]);
  if (!file) throw std::invalid_argument(words[0] + " cannot be read");
  std::vector<Job> jobs;
  if (work == "tiles") {
    for (std::string line; std::getline(file, line);) {
      if (!line.empty() && line[0] != '#') jobs.push_back(tiles(line));
    }
    return jobs;
  }
  const auto levels = sokoban::read_levels(file);
  for (std::size_t i = 1; i < words.size(); ++i) {
    const sokoban::Level level(levels.at(std::stoul(words[i]) - 1));
    jobs.push_back(warehouse(level, work == "sokoban"));
  }
  return jobs;
}

/// The sums over the jobs, and the highest of their peaks.
Measured measure_all(const std::vector<Job>& jobs, int threads) {
  Measured all;
  for (const Job& job : jobs) {
    const Measured one = job(threads);
    all = {all.cost + one.cost, all.seconds + one.seconds, all.shared_seconds + one.shared_seconds,
           all.expanded + one.expanded, std::max(all.peak_bytes, one.peak_bytes)};
  }
  return all;
}

void compare(const std::vector<Job>& jobs, std::vector<int> threads, std::size_t runs) {
  threads.insert(threads.begin(), 0);
  std::vector<std::vector<Measured>> rows(threads.size());
  for (std::size_t i = 0; i < runs * rows.size(); ++i) {
    rows[i % rows.size()].push_back(measure_all(jobs, threads[i % rows.size()]));
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::sort(rows[i].begin(), rows[i].end(),
              [](const Measured& a, const Measured& b) { return a.seconds < b.seconds; });
    const Measured& row = rows[i][runs / 2];
    const Measured& serial = rows[0][runs / 2];
    if (std::abs(row.cost - serial.cost) > 1e-9 * serial.cost) {
      throw std::runtime_error("the rows' costs differ");
    }
    const std::string name = i == 0 ? "serial" : "threads " + std::to_string(threads[i]);
    const auto mebibytes = [](const Measured& m) {
      return static_cast<double>(m.peak_bytes) / 0x1p20;
    };
    std::printf("%-10s cost %g, %10.0f expanded, %8.4f s, %7.1f MiB: speed %.2f, memory %.2f",
                name.c_str(), row.cost, static_cast<double>(row.expanded), row.seconds,
                mebibytes(row), serial.seconds / row.seconds, mebibytes(row) / mebibytes(serial));
    if (i > 0) std::printf(", serial %.1f%%", 100 * (1 - row.shared_seconds / row.seconds));
    std::printf("\n");
  }
}

void print_table(const std::string& folder, const std::vector<int>& threads, std::size_t runs) {
  const auto row = [&](const std::string& work, const std::vector<std::string>& words,
                       std::size_t least_runs = 1) {
    std::printf("%s %s\n", work.c_str(), words[0].c_str());
    compare(jobs_for(work, words), threads, std::max(runs, least_runs));
  };
  row("tiles", {folder + "/korf100-astar5.txt"});
  // The ten that take `AStar` longest, of the 152 whose fewest pushes are published.
  row("sokoban", {folder + "/sokoban/microban1.xsb", "99", "105", "111", "112", "122", "123", "139",
                  "143", "146", "150"});
  row("pancakes", {"10"});
  row("hanoi", {"13"});
  for (const char* work : {"corridor", "corridor-ranked"}) row(work, {"1000000"}, 3);
  for (const char* work : {"map", "map-ranked"}) row(work, {"700"}, 3);
}

}  // namespace

int main(int argc, char** argv) try {
  std::string work;
  std::vector<std::string> words;
  std::vector<int> threads{2};
  std::size_t runs = 1;
  CLI::App app("Times the parallel strategies beside the serial ones.");
  app.add_option("work", work)
      ->required()
      ->check(CLI::IsMember({"table", "hanoi", "pancakes", "tiles", "sokoban", "sokoban-bfs",
                             "corridor", "corridor-ranked", "map", "map-ranked"}));
  app.add_option("what", words, "A size, a folder or a file; and for Sokoban the levels")
      ->required();
  app.add_option("--threads", threads)->delimiter(',')->check(CLI::PositiveNumber);
  app.add_option("--runs", runs)->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);
  if (work == "table") {
    print_table(words[0], threads, runs);
  } else {
    compare(jobs_for(work, words), threads, runs);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
