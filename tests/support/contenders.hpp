// Every strategy behind one signature, on a problem whose edges are given at run time, so that one
// instantiation of a strategy serves every test of it.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/forms.hpp"
#include "support/wide.hpp"
#include "wend/strategies/long_proof.hpp"
#include "wend/wend.hpp"

namespace wend_test {

/// The heuristic, and the list of predecessors.
template <class Form>
struct Guide {
  using State = typename Form::State;
  using Cost = typename Form::Cost;

  [[nodiscard]] State state(int vertex) const { return Form::state(vertex, space->bulk); }
  Cost operator()(const State& at) const { return space->estimate(Form::vertex(at)); }
  void operator()(const State& at, auto add) const {
    space->in(Form::vertex(at),
              [&](std::size_t /*edge*/, int from, Cost cost) { add(state(from), cost); });
  }

  const Space<Cost>* space;
};

/// The edges that the actions stand for, the cheapest where there are several. An action that
/// stands for none gets an index that no edge has.
template <class Form, class Action>
std::vector<std::size_t> edges_of(const Space<typename Form::Cost>& space, std::size_t start,
                                  const std::vector<Action>& actions) {
  std::vector<std::size_t> edges;
  for (int vertex = actions.empty() ? 0 : space.starts.at(start); const Action& action : actions) {
    std::optional<typename Form::Cost> least;
    edges.push_back(~std::size_t{0});
    (space.quiet ? space.quiet : space.out)(
        vertex, [&](std::size_t index, int to, typename Form::Cost cost) {
          if (!Form::is_edge(action, index, to) || (least && *least <= cost)) return;
          least = cost;
          edges.back() = index;
          vertex = to;
        });
  }
  return edges;
}

enum Promise : std::uint8_t {
  finds = 1,     ///< A path, where a finite space has one.
  refutes = 2,   ///< That a finite space has none.
  cheapest = 4,  ///< And says so.
  fewest = 8,
  twice_cheapest = 16,
  informed = 32,  ///< It calls the heuristic.
  hoards = 64,    ///< Its memory soon reaches any limit.
};

template <class Cost>
struct Contender {
  std::string name;
  int promises = 0;
  std::function<wend::Result<std::size_t, Cost>(const Space<Cost>&, const wend::Limits&)> solve;

  [[nodiscard]] bool has(Promise promise) const { return (promises & promise) != 0; }
};

/// Strategies of one family share their loop and their storage. Compiling is slow, so two forms get
/// every strategy, and the others one of each family. They take turns at the breadth-first one.
enum class Field : std::uint8_t { all, first, second };

template <class Form, Field Who = Field::all, class Cost = typename Form::Cost>
std::vector<Contender<Cost>> contenders() {
  using namespace wend;
  using P = Guide<Form>;
  std::vector<Contender<Cost>> all;
  const auto add = [&](const char* name, int promises, auto make) {
    const auto solve = [make](const Space<Cost>& space, const Limits& limits) {
      const P guide{&space};
      std::vector<typename Form::State> starts;
      starts.reserve(space.starts.size());
      for (const int start : space.starts) starts.push_back(guide.state(start));
      const auto r = solve_from_any(Form::problem(space), starts, make(guide), limits);
      return Result<std::size_t, Cost>{r.status,
                                       edges_of<Form>(space, r.start, r.actions),
                                       r.cost,
                                       r.lower_bound,
                                       r.optimal,
                                       r.start,
                                       edges_of<Form>(space, r.start, r.partial),
                                       r.stopped_by,
                                       r.stats};
    };
    all.push_back({name, promises, solve});
  };
  constexpr int complete = finds | refutes;
  constexpr int weighted = complete | hoards | twice_cheapest | informed;
  add("AStar", complete | hoards | cheapest | informed, [](P p) { return AStar{p}; });
  add("IdaStar", complete | cheapest | informed, [](P p) { return IdaStar{p}; });
  add("IdaStar with a table", complete | cheapest | informed,
      [](P p) { return IdaStar{p, 1, 1U << 14}; });
  add("Beam 1", informed, [](P p) { return Beam{p, 1}; });
  add("Beam wide", finds | hoards | informed, [](P p) { return Beam{p, 10'000'000}; });
  add("RandomWalk", 0, [](P) { return RandomWalk{}; });
  if constexpr (Who != Field::second) {
    add("Bfs", complete | hoards | fewest, [](P) { return Bfs{}; });
    // On one thread, as the tests' callbacks count. parallel_test.cpp holds more against that.
    add("ParallelBfs", complete | hoards | fewest, [](P) { return ParallelBfs{1}; });
    add("ParallelBfs, wide", complete | hoards | fewest, [](P) { return WideBfs{}; });
  }
  if constexpr (Who != Field::first) {
    constexpr int exact = complete | hoards | cheapest | informed;
    add("ParallelAStar", exact, [](P p) { return ParallelAStar{p, 1}; });
    add("ParallelAStar, wide", exact, [](P p) { return WideAStar<P>{p}; });
    add("Bidirectional", complete | hoards | fewest,
        [](P p) { return Bidirectional{p.state(p.space->goal), p}; });
  }
  if constexpr (Who == Field::all) {
    add("DepthFirst", complete | hoards, [](P) { return DepthFirst{}; });
    add("BidirectionalDijkstra", complete | hoards | cheapest,
        [](P p) { return BidirectionalDijkstra{p.state(p.space->goal), p}; });
    add("BfsTree", finds | hoards | fewest, [](P) { return BfsTree{}; });
    add("Dijkstra", complete | hoards | cheapest, [](P) { return Dijkstra{}; });
    add("WeightedAStar", weighted, [](P p) { return WeightedAStar{p, 2}; });
    add("Greedy", complete | hoards | informed, [](P p) { return Greedy{p}; });
    add("Anytime", complete | hoards | cheapest | informed, [](P p) { return Anytime{p}; });
    add("IterativeDeepening", complete | cheapest, [](P) { return IterativeDeepening{}; });
    add("LongProof", complete | cheapest | informed, [](P p) { return LongProof{p}; });
  }
  return all;
}

}  // namespace wend_test
