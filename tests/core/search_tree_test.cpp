#include "wend/core/search_tree.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wend/core/make_problem.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/random_walk.hpp"

namespace search_tree_test {

using Tree = wend::SearchTree<int>;

std::size_t count(std::string_view text, std::string_view part) {
  std::size_t found = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++found;
  }
  return found;
}

TEST_CASE("SearchTree writes each arrow once, with its action, down to the last level") {
  wend::SearchTree<int, char> tree(1, 2);
  for (int iteration = 0; iteration < 2; ++iteration) {
    tree.on_generate(1, '+', 2);
    tree.on_generate(2, '*', 4);
    tree.on_generate(4, '+', 5);
    tree.on_generate(1, '*', 2);
    tree.on_generate(9, '+', 10);
  }
  tree.mark(std::array{'*', '*', '+'});
  CHECK(tree.dot() == R"(digraph search {
  ordering=out
  node [shape=box, style=rounded, fontname=monospace]
  edge [fontname=monospace]
  n0 [label="1"]
  n0 -> n1 [label="+"]
  n0 -> n3 [label="*", penwidth=3, color="#d1495b"]
  n1 [label="2"]
  n1 -> n2 [label="*", penwidth=3, color="#d1495b"]
  n2 [label="4"]
  n3 [label="2", style="rounded,dashed"]
}
)");
}

TEST_CASE("SearchTree observes a search") {
  const auto binary = wend::make_problem<int>(
      [](int n, auto add) {
        for (int child = 2 * n; n < 64 && child <= 2 * n + 1; ++child) add(child);
      },
      [](int /*n*/) { return false; });
  const wend::RandomWalk walk{.on_stuck = wend::OnStuck::restart, .max_steps = 2000};
  for (const std::size_t levels : {0U, 1U, 3U}) {
    Tree tree(1, levels);
    wend::solve(binary, 1, walk, {}, tree);
    CHECK(count(tree.dot(), " -> ") == (std::size_t{2} << levels) - 2);
    CHECK(count(tree.dot(), "only the first") == 0);
  }
  Tree small(1, 100, 10);
  wend::solve(binary, 1, walk, {}, small);
  CHECK(count(small.dot(), " -> ") == 9);
  CHECK(count(small.dot(), "only the first 10 nodes") == 1);
}

TEST_CASE("SearchTree hangs children from a state's shallowest node, under any root") {
  Tree tree(1, 2);
  tree.add_root(7);
  for (const auto& [from, to] : {std::pair{1, 2}, {2, 3}, {3, 4}, {1, 3}, {3, 5}, {7, 8}}) {
    tree.on_generate(from, to, to);
  }
  const std::string dot = tree.dot();
  CHECK(count(dot, "n3 [label=\"3\", style") == 1);
  CHECK(count(dot, "n4 -> n5 [label=\"5\"]") == 1);
  CHECK(count(dot, "n1 -> n6 [label=\"8\"]") == 1);
  CHECK(count(dot, "\"4\"") == 0);
}

TEST_CASE("SearchTree labels standard types, and keeps labels text") {
  using State = std::pair<std::vector<int>, std::string>;
  const wend::SearchTree<State, int> tree({{1, 2}, "\"\\N&\n\x1b\n"});
  CHECK(count(tree.dot(), R"([label="1 2 \"\\N&amp;\n "])") == 1);
  const auto long_label = [](const State& /*state*/) { return std::string(5000, 'x'); };
  CHECK(count(tree.dot(long_label), "x\" + \"x") == 2);
}

}  // namespace search_tree_test
