// Every strategy behind one signature, on a problem whose edges are given at run time, so that one
// instantiation of a strategy serves every test of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "support/graphs.hpp"
#include "wend/wend.hpp"

namespace wend_test {

// The forms in which a vertex can be a state. `bulk` is the memory that it should hold.
struct AsPair {
  using State = std::pair<int, int>;
  static State of(int vertex, std::size_t /*bulk*/) { return {vertex / 3, vertex % 3}; }
  static int vertex(const State& state) { return state.first * 3 + state.second; }
};

struct AsString {
  using State = std::string;
  static State of(int vertex, std::size_t bulk) { return std::to_string(vertex).append(bulk, ' '); }
  static int vertex(const State& state) { return std::stoi(state); }
};

/// A user's own type, which owns memory, does not say how much, and counts its instances.
struct Own {
  using State = Own;
  static Own of(int vertex, std::size_t bulk) { return {vertex, bulk}; }
  static int vertex(const Own& state) { return state.id; }

  Own(int vertex, std::size_t bulk) : id(vertex), ballast(bulk) { ++alive; }
  Own(const Own& other) : id(other.id), ballast(other.ballast) { ++alive; }
  Own& operator=(const Own&) = default;
  ~Own() { --alive; }
  bool operator==(const Own& other) const { return id == other.id; }

  int id;
  std::vector<char> ballast;
  static inline std::int64_t alive = 0;
};

}  // namespace wend_test

template <>
struct std::hash<wend_test::Own> {
  std::size_t operator()(const wend_test::Own& state) const {
    return static_cast<std::size_t>(state.id / 2);  // Collisions must not matter.
  }
};

namespace wend_test {

template <class C>
struct Space {
  using Edge = std::function<void(std::size_t action, int vertex, C cost)>;
  std::function<void(int, const Edge&)> out;
  std::function<void(int, const Edge&)> in;
  std::function<C(int)> estimate = [](int /*vertex*/) { return C{0}; };
  int goal = 0;
  std::vector<int> starts{0};
  std::size_t bulk = 20;
};

/// The graph must outlive the space.
template <class Cost>
Space<Cost> space_of(const Graph<Cost>& graph) {
  const auto edges = [&graph](bool forward) {
    return [&graph, forward](int vertex, const typename Space<Cost>::Edge& add) {
      for (std::size_t i = 0; i < graph.edges.size(); ++i) {
        const auto& [from, to, cost] = graph.edges[i];
        if ((forward ? from : to) == vertex) add(i, forward ? to : from, cost);
      }
    };
  };
  return {.out = edges(true), .in = edges(false), .goal = graph.goals.front()};
}

template <class Form, class C>
struct SpaceProblem {
  using State = typename Form::State;
  using Action = std::size_t;
  using Cost = C;

  [[nodiscard]] State state(int vertex) const { return Form::of(vertex, space->bulk); }
  [[nodiscard]] bool is_goal(const State& at) const { return Form::vertex(at) == space->goal; }
  template <class Add>
  void successors(const State& at, Add add) const {
    space->out(Form::vertex(at),
               [&](Action edge, int to, Cost cost) { add(edge, state(to), cost); });
  }

  Cost operator()(const State& at) const { return space->estimate(Form::vertex(at)); }
  template <class Add>
  void operator()(const State& at, Add add) const {
    space->in(Form::vertex(at),
              [&](Action /*edge*/, int from, Cost cost) { add(state(from), cost); });
  }

  const Space<Cost>* space;
};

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

template <class Form, class Cost>
std::vector<Contender<Cost>> contenders() {
  using namespace wend;
  using P = SpaceProblem<Form, Cost>;  // It is the heuristic and the predecessors too.
  std::vector<Contender<Cost>> all;
  const auto add = [&](const char* name, int promises, auto make) {
    all.push_back({name, promises, [make](const Space<Cost>& space, const Limits& limits) {
                     const P problem{&space};
                     std::vector<typename P::State> starts;
                     starts.reserve(space.starts.size());
                     for (const int start : space.starts) starts.push_back(problem.state(start));
                     return solve_from_any(problem, starts, make(problem), limits);
                   }});
  };
  constexpr int complete = finds | refutes;
  add("Bfs", complete | hoards | fewest, [](P) { return Bfs{}; });
  add("BfsTree", finds | hoards | fewest, [](P) { return BfsTree{}; });
  add("Bidirectional", complete | hoards | fewest,
      [](P p) { return Bidirectional{p.state(p.space->goal), p}; });
  add("BidirectionalDijkstra", complete | hoards | cheapest,
      [](P p) { return BidirectionalDijkstra{p.state(p.space->goal), p}; });
  add("DepthFirst", complete | hoards, [](P) { return DepthFirst{}; });
  add("Dijkstra", complete | hoards | cheapest, [](P) { return Dijkstra{}; });
  add("AStar", complete | hoards | cheapest | informed, [](P p) { return AStar{p}; });
  add("WeightedAStar", complete | hoards | twice_cheapest | informed,
      [](P p) { return WeightedAStar{p, 2}; });
  add("Greedy", complete | hoards | informed, [](P p) { return Greedy{p}; });
  add("IterativeDeepening", complete | cheapest, [](P) { return IterativeDeepening{}; });
  add("IdaStar", complete | cheapest | informed, [](P p) { return IdaStar{p}; });
  add("Beam 1", informed, [](P p) { return Beam{p, 1}; });
  add("Beam wide", finds | hoards | informed, [](P p) { return Beam{p, 10'000'000}; });
  add("Anytime", complete | hoards | cheapest | informed, [](P p) { return Anytime{p}; });
  add("RandomWalk", 0, [](P) { return RandomWalk{}; });
  return all;
}

}  // namespace wend_test
