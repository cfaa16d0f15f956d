// The kernel of the pattern tables on each vector path and on threads, beside the rate at which
// this machine reads memory at random. The first run builds the tables.
#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/core/solve.hpp"
#include "wend/strategies/ida_star.hpp"
#include "wend/tiles/jumble.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace {

using namespace wend::tiles;
using wend::detail::TableAccess;

template <int Side, TableSize Size>
const PatternTables& tables() {
  static const PatternTables loaded(Board<>({Side, Side}), Size);
  return loaded;
}

void report(benchmark::State& state, const char* name, std::uint64_t count) {
  state.counters[name] = {static_cast<double>(count), benchmark::Counter::kIsRate};
}

/// A like share of the work on each of many random boards.
template <int Side, TableSize Size>
void kernel(benchmark::State& state) {
  const auto simd = static_cast<Simd>(state.range(0));
  if (simd > default_simd()) return state.SkipWithError("this machine lacks the path");
  state.SetLabel(to_string(simd));
  const Puzzle<Side> puzzle;
  const PatternTables path = TableAccess::wrap(TableAccess::set(tables<Side, Size>()), simd);
  auto stack = path.stack(puzzle);
  wend::Random random(1);
  std::uint64_t generated = 0;
  for ([[maybe_unused]] auto _ : state) {
    const Board<Side> board = random_board(puzzle.goal(), random);
    stack.reset(board, {}, path(board) + (Side == 4 ? 8 : 14));
    generated += stack.advance(200'000).generated;
  }
  report(state, "generated", generated);
}

/// Completed iterations of one board: the search starts with a solution as long as its last bound.
void threads(benchmark::State& state) {
  struct UpTo {
    int bound = 0;
    wend::IdaStar<PatternTables> ida;

    wend::Status search(wend::Search<Puzzle<5>>& search) const {
      search.offer({}, bound);
      return ida.search(search);
    }
  };
  const Puzzle<5> puzzle;
  wend::Random random(2);
  const Board<5> board = random_board(puzzle.goal(), random);
  const PatternTables& large = tables<5, TableSize::large>();
  const UpTo strategy{large(board) + 16, {large, static_cast<int>(state.range(0))}};
  std::uint64_t generated = 0;
  for ([[maybe_unused]] auto _ : state)
    generated += wend::solve(puzzle, board, strategy).stats.generated;
  report(state, "generated", generated);
}

/// Independent reads, prefetched far ahead, from as much memory as the 5x5 tables take.
void random_reads(benchmark::State& state) {
  constexpr std::size_t ahead = 64;
  const auto& set = *TableAccess::set(tables<5, TableSize::large>());
  const auto words = static_cast<std::uint32_t>(set.layout().value_bytes() / 4);
  wend::Random random(1);
  std::vector<std::uint32_t> places(std::size_t{1} << 23);
  for (std::uint32_t& place : places) place = random.below(words);
  std::uint64_t reads = 0;
  for ([[maybe_unused]] auto _ : state) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i + ahead < places.size(); ++i) {
      wend::detail::prefetch(set.words() + places[i + ahead]);
      sum += set.words()[places[i]];
    }
    benchmark::DoNotOptimize(sum);
    reads += places.size() - ahead;
  }
  report(state, "reads", reads);
}

BENCHMARK(kernel<4, TableSize::small>)->DenseRange(0, 2);
BENCHMARK(kernel<4, TableSize::large>)->DenseRange(0, 2);
BENCHMARK(kernel<5, TableSize::large>)->DenseRange(0, 2);
BENCHMARK(threads)->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(random_reads)->Unit(benchmark::kMillisecond);

}  // namespace
