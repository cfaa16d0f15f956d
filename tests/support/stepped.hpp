#pragma once

#include "wend/wend.hpp"

namespace wend_test {

/// Calls `test(strategy)` for each strategy that can be paused.
template <class H, class State, class Predecessors, class Test>
void for_each_pausable(const H& h, const State& goal, const Predecessors& back, const Test& test) {
  using namespace wend;
  test(Bfs{});
  test(BfsTree{});
  test(Bidirectional{goal, back});
  test(DepthFirst{});
  test(Dijkstra{});
  test(BidirectionalDijkstra{goal, back});
  test(AStar{h});
  test(WeightedAStar{h, 2});
  test(Greedy{h});
}

}  // namespace wend_test
