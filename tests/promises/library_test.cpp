// Every public name of the generic library, used as a program written against version 1.0 uses it.
// Add to this file; a change to what it has is a break for such programs.
#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <span>
#include <sstream>
#include <stop_token>
#include <string>
#include <vector>
#include <wend/strategies/long_proof.hpp>
#include <wend/wend.hpp>

#include "support/scratch.hpp"

namespace library_promises {

using wend::Status;

/// The numbers 0 to 9 in a row, with every optional member. The goal is 7.
struct Row {
  using State = int;
  using Action = int;
  using Cost = int;

  bool is_goal(int at) const { return at == 7; }
  void actions(int at, auto emit) const {
    if (at > 0) emit(-1);
    if (at < 9) emit(1);
  }
  void apply(int& at, int step) const { at += step; }
  void undo(int& at, int step) const { at -= step; }
  int inverse(int step) const { return -step; }
  char pack(int at) const { return static_cast<char>(at); }
  int unpack(char packed) const { return packed; }
  std::uint64_t rank(int at) const { return static_cast<std::uint64_t>(at); }
  std::uint64_t state_count() const { return 10; }
  bool is_solvable(int at) const { return at >= 0; }
  std::uint64_t hash_change(int /*at*/, int step) const { return static_cast<std::uint64_t>(step); }
};
static_assert(wend::Problem<Row> && wend::InPlace<Row> && wend::UnitCost<Row> &&
              wend::Reversible<Row> && wend::Packable<Row> && wend::Rankable<Row> &&
              wend::Prechecked<Row> && wend::IncrementallyHashed<Row>);

struct Distance {
  int operator()(int at) const { return std::abs(7 - at); }
  int after(int at, int step, int /*before*/) const { return (*this)(at + step); }
};
static_assert(wend::Heuristic<Distance, Row> && wend::Incremental<Distance, Row>);

/// Takes over the inner loop of IDA*, and walks straight to the goal.
struct Shortcut : Distance {
  struct Stack {
    void reset(int start, std::span<const int> actions, int /*bound*/) {
      path.assign(actions.begin(), actions.end());
      at = start;
      for (const int step : path) at += step;
    }
    void children(auto take) const {
      Row{}.actions(at, [&](int step) { take(step, Distance{}(at + step)); });
    }
    wend::Advance<int> advance(std::uint64_t /*nodes*/) {
      if (at != 7) at += path.emplace_back(at < 7 ? 1 : -1);
      return {.expanded = 1, .generated = 1, .next_bound = 9, .finished = false, .found = at == 7};
    }
    std::vector<int> solution() const { return path; }
    std::size_t bytes() const { return 0; }

    std::vector<int> path;
    int at = 0;
  };
  Stack stack(const Row& /*problem*/) const { return {}; }
};
static_assert(wend::Batched<Shortcut, Row>);

template <class T>
std::string printed(const T& value) {
  std::ostringstream out;
  out << value;
  CHECK(out.str() == to_string(value));
  return out.str();
}

TEST_CASE("the first example") {
  auto doubling = wend::make_problem<int>(
      [](int n, auto emit) {
        emit(n + 1);
        emit(n * 2);
      },
      [](int n) { return n == 100; });
  auto result = wend::solve(doubling, 1, wend::Bfs{}, {.max_expanded = 10'000});
  CHECK(result.status == wend::Status::solved);
  CHECK(result.cost == 8);
  auto none = [](int) { return 0; };
  CHECK(wend::solve(doubling, 1, wend::AStar{none}).cost == 8);
  CHECK(wend::solve(doubling, 1, wend::IdaStar{none}).cost == 8);
  CHECK(wend::version.starts_with("1."));
}

TEST_CASE("every strategy") {
  const auto cost = [](const auto& strategy) { return wend::solve(Row{}, 2, strategy).cost; };
  const Distance h;
  CHECK(cost(wend::BfsTree{}) == 5);
  CHECK(cost(wend::Dijkstra{}) == 5);
  CHECK(cost(wend::DepthFirst{}) == 5);
  CHECK(cost(wend::Greedy{h}) == 5);
  CHECK(cost(wend::Anytime{h}) == 5);
  CHECK(cost(wend::IterativeDeepening{.threads = 2}) == 5);
  CHECK(cost(wend::IdaStar{Shortcut{}, 1}) == 5);
  CHECK(cost(wend::RandomWalk{
            .tabu = 9, .on_stuck = wend::OnStuck::restart, .seed = 1, .max_steps = 999}) == 5);

  const auto beside = [](int at, auto emit) {
    if (at > 0) emit(at - 1);
    if (at < 9) emit(at + 1);
  };
  const wend::Bidirectional both{7, beside};
  CHECK((cost(both) == 5 && both.goal == 7));
  both.predecessors(7, [](int at) { CHECK((at == 6 || at == 8)); });
  const wend::WeightedAStar weighted{h, 1.5};
  CHECK((cost(weighted) == 5 && weighted.weight == 1.5 && weighted.heuristic(0) == 7));
  const wend::Beam beam{h, 3};
  CHECK((cost(beam) == 5 && beam.width == 3));

  const wend_test::Scratch folder;
  const wend::LongProof proof{
      h, wend::LongProofOptions{.threads = 1,
                                .checkpoint_file = folder / "saved",
                                .checkpoint_seconds = 1,
                                .cluster = nullptr,
                                .label = "row",
                                .on_message = [](const std::string& text) { FAIL(text); }}};
  CHECK((cost(proof) == 5 && proof.options.label == "row"));
  CHECK_THROWS_AS(wend::solve(Row{}, 3, proof), wend::CheckpointError);
  CHECK_THROWS_AS(wend::solve(Row{}, 3, proof), wend::Error);
}

TEST_CASE("results, limits and observers") {
  struct Observer {
    void on_expand(int /*at*/) { ++expanded; }
    void on_generate(int /*parent*/, int /*step*/, int /*child*/) { ++generated; }
    void on_bound(int lower_bound) { bound = lower_bound; }
    void on_solution(const wend::Result<int, int>& found) { cost = found.cost; }
    void on_progress(const wend::Progress& /*progress*/) {}
    std::uint64_t expanded = 0, generated = 0;
    int bound = 0, cost = 0;
  } seen;
  const wend::AStar strategy{Distance{}};
  const wend::ResultOf<Row> result = wend::solve_from_any(Row{}, {0, 9}, strategy, {}, seen);
  CHECK((result && result.optimal && result.start == 1 && result.lower_bound == 2));
  CHECK(result.actions == std::vector{-1, -1});
  const wend::Statistics stats = result.stats;
  CHECK((stats.expanded == seen.expanded && stats.generated == seen.generated));
  CHECK((stats.enqueued >= stats.dequeued && stats.peak_bytes > 0 && stats.seconds >= 0));
  CHECK((seen.bound == 2 && seen.cost == 2));
  CHECK(wend::replay(Row{}, 9, result) == std::vector{9, 8, 7});
  CHECK(wend::replay(Row{}, 9, result.actions).size() == 3);
  CHECK(wend::replay(Row{}, 9, result.actions, [](int /*at*/) {}) == 7);

  const std::stop_source source;
  source.request_stop();
  const auto under = [&](const wend::Limits& limits) {
    return wend::solve(Row{}, 0, strategy, limits);
  };
  CHECK(under({.max_expanded = 2}).partial == std::vector{1, 1});
  CHECK(under({.max_expanded = 2}).stopped_by == Status::node_limit);
  CHECK(under({.max_seconds = 0}).status == Status::time_limit);
  CHECK(under({.max_bytes = 1}).status == Status::memory_limit);
  CHECK(under({.stop = source.get_token()}).status == Status::cancelled);
  CHECK(wend::solve(Row{}, -1, strategy).status == Status::unsolvable);

  CHECK(printed(Status::gave_up) + printed(Status::cost_overflow) == "gave_upcost_overflow");
  CHECK(printed(result) == "solved in 2 actions at cost 2, optimal");
  CHECK(printed(wend::Result<int, double>{.lower_bound = 2.5}) == "gave_up, lower bound 2.5");
  CHECK(printed(wend::Result<int, double>{.lower_bound = 10}) == "gave_up, lower bound 10");
  printed(stats);
  printed(wend::Limits{});
  printed(wend::Progress{.stats = stats, .lower_bound = 1, .best = 2, .seconds_left = 3});
}

struct GoRight {
  template <class Search>
  Status search(Search& search) const {
    typename Search::State at = search.starts()[0];
    const typename Search::Problem& problem = search.problem();
    [[maybe_unused]] const typename Search::Observer& observer = search.observer();
    std::vector<typename Search::Action> path;
    typename Search::Cost total = 0;
    if (search.free_bytes() < 8 || !search.reserve(8)) search.stop(Status::memory_limit);
    while (!problem.is_goal(at) && search.proceed()) {
      search.expand(int{at}, [&](int step, int child, int cost) {
        if (step < 0) return;
        path.push_back(step);
        at = child;
        total = *search.add(total, cost);
      });
      search.offer_partial(path, 0);
      search.report_progress(1.0);
    }
    if (search.stopped_by()) return Status::gave_up;
    search.release(8);
    search.count_expanded(at);
    search.count_generated(at, 1, at + 1);
    search.offer(path, total, 0);
    search.raise_bound(total);
    CHECK((search.best().optimal && search.seconds() <= search.limits().max_seconds));
    CHECK(search.stats().expanded == path.size() + 1);
    return Status::solved;
  }
};

TEST_CASE("a strategy of one's own") {
  CHECK(wend::solve(Row{}, 2, GoRight{}).cost == 5);
  const Row row;
  const std::vector starts{4};
  struct Nobody {
  } nobody;
  wend::Search<Row, Nobody> search(row, starts, {}, nobody);
  const Status ending = GoRight{}.search(search);
  CHECK(std::move(search).finish(ending).cost == 3);
}

TEST_CASE("slices, layers, checks and trees") {
  wend::SlicedSearch<int, int> sliced = wend::start_search(Row{}, 2, wend::AStar{Distance{}});
  CHECK((!sliced.advance(1) && !sliced.done()));
  CHECK(sliced.advance_for(60));
  CHECK(sliced.result().cost == 5);
  CHECK(wend::start_search_from_any(Row{}, {2, 7}, wend::AStar{Distance{}}).advance(1));

  const wend::Layers layers = wend::count_layers(Row{}, 1);
  CHECK((layers.total() == 10 && layers.sizes[1] == 2 && !layers.stopped_by));
  CHECK(layers.stats.expanded == 10);
  CHECK(printed(layers) == "10 states in 9 layers");
  std::size_t deepest = 0;
  const auto visit = [&](int /*at*/, std::size_t depth) { deepest = depth; };
  wend::visit_layers(Row{}, 0, visit);
  CHECK(deepest == 9);
  wend::visit_layers_from_all(Row{}, {0, 9}, visit);
  CHECK(deepest == 4);

  const wend::CheckOptions options{.walks = 2, .steps = 9, .seed = 1};
  printed(options);
  CHECK(wend::check_problem(Row{}, 7).empty());
  const wend::Fault<int> fault =
      wend::check_problem(Row{}, 7, [](int) { return 1; }, options).at(0);
  CHECK((fault.member == "heuristic" && fault.actions.empty()));
  CHECK(wend_test::contains(printed(fault), fault.reason));

  wend::SearchTree<int, int> tree(2, 3, 100);
  tree.add_root(7);
  tree.on_generate(2, 1, 3);
  tree.mark(std::vector{1});
  const auto label = [](int n) { return 'n' + std::to_string(n); };
  CHECK(wend_test::contains(tree.dot(), "penwidth"));
  CHECK(wend_test::contains(tree.dot(label, label), "\"n7\""));
}

TEST_CASE("random walks") {
  // These numbers are promised on every platform.
  wend::Random random(1, 2);
  CHECK(random.next() == 0x65844c5d623db2daU);
  CHECK(random.below(1000) == 314);

  using Trials = wend::WalkTrials<Row>;
  const Trials trials{.walk = {.on_stuck = wend::OnStuck::forget},
                      .count = 3,
                      .threads = 1,
                      .limits = {},
                      .keep_actions = true,
                      .sample = [](const Trials::State& at) { return at; },
                      .on_progress = [](std::uint64_t /*trials*/, std::uint64_t /*steps*/) {}};
  std::vector<wend::WalkTrial<int>> all;
  CHECK_FALSE(trials.run(Row{}, 0, [&](const Trials::Trial& trial) { all.push_back(trial); }));
  const auto& last = all.at(2);
  CHECK((last.status == Status::solved && last.steps == 7 && last.actions.size() == 7));
  CHECK((last.times_stuck == 0 && last.first_stuck == 0));
  CHECK(last.samples == std::vector<double>{0, 1, 2, 4});
  printed(last);
  printed(trials.walk);
  CHECK(printed(wend::OnStuck::stop) + printed(wend::OnStuck::backtrack) == "stopbacktrack");
}

TEST_CASE("containers") {
  using Node = wend::Node<int, char>;
  using Queue = wend::IntrusiveQueue<Node>;
  static_assert(std::forward_iterator<Queue::iterator>);
  wend::Arena<Node> arena;
  wend::Arena<Node>().swap(arena);
  Queue queue;
  Queue().swap(queue);
  queue.push(arena.emplace(1));
  queue.push(arena.emplace(2, queue.front(), '+'));
  const Node& last = queue.back();
  CHECK((arena.size() == 2 && queue.size() == 2 && std::distance(queue.begin(), queue.end()) == 2));
  CHECK((last.state == 2 && last.parent == &arena[0] && last.action == '+' && last.depth() == 1));
  CHECK(last.history() == std::vector{'+'});
  const wend::QueueHook& hook = queue.pop();
  CHECK((!hook.is_linked() && last.is_linked()));
  queue.clear();
  CHECK(queue.empty());
}

}  // namespace library_promises
