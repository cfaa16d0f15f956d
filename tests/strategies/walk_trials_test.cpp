#include "wend/strategies/walk_trials.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/tiles_reference.hpp"
#include "wend/core/solve.hpp"
#include "wend/tiles/puzzle.hpp"

namespace walk_trials_test {

using wend::OnStuck;
using wend::Status;
using wend::tiles::Board;
using wend::tiles::Move;
using wend::tiles::Puzzle;
using Plan = wend::WalkTrials<Puzzle<>>;
using Trials = std::vector<Plan::Trial>;

Board<> sample() { return Board<3>{7, 2, 5, 8, 1, 0, 6, 3, 4}; }

Trials run(const Plan& plan, const Board<>& start, std::optional<Status> ending = std::nullopt) {
  Trials trials;
  const auto keep = [&](const Plan::Trial& trial) { trials.push_back(trial); };
  CHECK(plan.run(Puzzle<>(start.shape()), start, keep) == ending);
  return trials;
}

/// How many standard errors the mean of the steps is from `expected`.
double errors_from(double expected, const Trials& trials) {
  double sum = 0;
  double squares = 0;
  for (const Plan::Trial& trial : trials) {
    const double off = static_cast<double>(trial.steps) - expected;
    sum += off;
    squares += off * off;
  }
  return std::abs(sum) / std::sqrt(squares - sum * sum / static_cast<double>(trials.size()));
}

std::ptrdiff_t count(const Trials& trials, Status status) {
  return std::count_if(trials.begin(), trials.end(),
                       [&](const Plan::Trial& trial) { return trial.status == status; });
}

TEST_CASE("On 2x2 a walk takes d(12 - d) steps on average, and d or 12 - d with any tabu") {
  for (const auto& [tiles, distance] : wend_test::distances_from(Board<>({2, 2}))) {
    if (distance == 0) continue;
    const Board<> start({2, 2}, tiles);
    const auto d = static_cast<std::uint64_t>(distance);
    CHECK(errors_from(distance * (12 - distance),
                      run({.walk = {.tabu = 0, .seed = d}, .count = 4000}, start)) < 3.5);
    for (const std::size_t tabu : {1U, 2U, 10U, 11U, 12U, 1000U}) {
      std::vector<std::uint64_t> steps;
      const Plan plan{.walk = {.tabu = tabu, .on_stuck = OnStuck::stop}, .count = 40, .threads = 1};
      for (const auto& trial : run(plan, start)) steps.push_back(trial.steps);
      std::sort(steps.begin(), steps.end());
      CHECK(std::count(steps.begin(), steps.end(), d) +
                (d == 6 ? 0 : std::count(steps.begin(), steps.end(), 12 - d)) ==
            40);
      CHECK(steps.front() + steps.back() == 12);
    }
  }
}

/// The mean steps to the goal, from the equations of the walk's Markov chain.
double exact_mean(const Board<>& start, bool may_go_back) {
  // A state of the chain is a board and the move that led to it. The start has none.
  std::vector<std::pair<Board<>, std::optional<Move>>> states{{start, std::nullopt}};
  std::map<std::string, std::size_t> numbers;
  std::vector<std::vector<std::size_t>> successors;
  while (successors.size() < states.size()) {
    const auto [board, last] = states[successors.size()];
    auto& next = successors.emplace_back();
    if (board == Board<>(start.shape())) continue;
    for (const auto& [move, child] : wend::tiles::neighbours(board)) {
      if (!may_go_back && inverse(move) == last) continue;
      const auto [entry, is_new] =
          numbers.emplace(to_string(child) + to_string(move), states.size());
      if (is_new) states.emplace_back(child, move);
      next.push_back(entry->second);
    }
  }
  std::vector<double> mean(states.size());
  for (double before = -1; mean[0] - before > 1e-3 || mean[0] < 10;) {
    before = mean[0];
    for (std::size_t i = states.size(); i-- > 0;) {
      double sum = 0;
      for (const std::size_t next : successors[i]) sum += 1 + mean[next];
      if (sum > 0) mean[i] = sum / static_cast<double>(successors[i].size());
    }
  }
  return mean[0];
}

TEST_CASE("On 3x2 the mean is that of the Markov chain") {
  const Board<> start({3, 2}, {4, 5, 0, 1, 2, 3});
  for (const std::size_t tabu : {0U, 1U}) {
    const Trials trials = run({.walk = {.tabu = tabu, .seed = 1}, .count = 8000}, start);
    CHECK(errors_from(exact_mean(start, tabu == 0), trials) < 3);
  }
}

TEST_CASE("From the sample, the mean is 530,228 steps with no tabu and 242,477 with tabu 1") {
  const Trials free = run({.walk = {.tabu = 0, .seed = 1}, .count = 60}, sample());
  const Trials no_way_back = run({.walk = {.tabu = 1, .seed = 1}, .count = 120}, sample());
  CHECK(count(free, Status::solved) + count(no_way_back, Status::solved) == 180);
  CHECK(errors_from(530'228, free) < 3);
  CHECK(errors_from(242'477, no_way_back) < 3);
  CHECK(errors_from(530'228, no_way_back) > 3);
}

TEST_CASE("Tabu lengths 1 to 10 never get stuck; at 11, 98% do, after about 5,000 steps") {
  Plan plan{.walk = {.on_stuck = OnStuck::stop, .seed = 1, .max_steps = 50'000}, .count = 4};
  for (plan.walk.tabu = 1; plan.walk.tabu <= 10; ++plan.walk.tabu) {
    CHECK(count(run(plan, sample()), Status::gave_up) == 0);
  }
  // They behave alike: no walk can return to a board within 11 steps but by the move back.
  const auto first_moves = [](std::size_t tabu) {
    return run({.walk = {.tabu = tabu, .max_steps = 50'000}, .keep_actions = true}, sample())[0]
        .actions;
  };
  CHECK(first_moves(10) == first_moves(1));
  CHECK(first_moves(11) != first_moves(1));
  plan.count = 1000;
  plan.walk.max_steps = 1'000'000;
  const Trials trials = run(plan, sample());
  CHECK(count(trials, Status::gave_up) >= 965);
  CHECK(count(trials, Status::gave_up) <= 992);
  CHECK(errors_from(5000, trials) < 3);
}

TEST_CASE("Trials do not depend on the threads, and the first is the walk that solve takes" *
          doctest::test_suite("threads")) {
  const Board<> start({3, 2}, {4, 1, 2, 5, 0, 3});
  for (const bool keep_actions : {false, true}) {
    for (const OnStuck on_stuck : {OnStuck::forget, OnStuck::backtrack, OnStuck::restart}) {
      Plan plan{.walk = {.tabu = 40, .on_stuck = on_stuck, .seed = 3},
                .count = keep_actions ? 20U : 1100U,
                .threads = 1,
                .keep_actions = keep_actions};
      const Trials one = run(plan, start);
      plan.threads = 3;
      const Trials three = run(plan, start);
      REQUIRE(one.size() == plan.count);
      CHECK(std::equal(one.begin(), one.end(), three.begin(), three.end(), [](auto& a, auto& b) {
        return a.steps == b.steps && a.times_stuck == b.times_stuck &&
               a.first_stuck == b.first_stuck && a.actions == b.actions;
      }));
      if (!keep_actions) continue;
      CHECK(one[0].actions == wend::solve(Puzzle<>({3, 2}), start, plan.walk).actions);
      for (const auto& trial : three) {
        CHECK(wend_test::reaches(start, trial.actions, Board<>({3, 2})));
      }
    }
  }
}

TEST_CASE("Trials sample the state after 0, 1, 2, 4... steps") {
  const auto hash = [](const Board<>& board) {
    return static_cast<double>(std::hash<Board<>>{}(board));
  };
  const Trials trials =
      run({.walk = {.max_steps = 4096}, .keep_actions = true, .sample = hash}, sample());
  Board<> board = sample();
  std::vector<double> expected{hash(board)};
  for (std::size_t made = 1; made <= trials[0].actions.size(); ++made) {
    board.move(trials[0].actions[made - 1]);
    if ((made & (made - 1)) == 0) expected.push_back(hash(board));
  }
  CHECK(expected.size() == 14);
  CHECK(trials[0].samples == expected);
}

TEST_CASE("Trials obey every limit" * doctest::test_suite("threads")) {
  wend::Random random(1);
  const Board<> far = wend::tiles::random_board(Board<>({5, 5}), random);
  for (const auto& trial : run({.count = 3, .limits = {.max_expanded = 5000}}, far)) {
    CHECK(trial.status == Status::node_limit);
    CHECK(trial.steps == 5000);
  }
  const auto cut_short = [&](Plan plan, Status limit) {
    plan.count = UINT64_MAX;
    plan.threads = 2;
    const Trials trials = run(plan, far, limit);
    return !trials.empty() && trials.size() <= 2 && trials.back().status == limit;
  };
  CHECK(cut_short({.limits = {.max_seconds = 0}}, Status::time_limit));
  CHECK(cut_short({.walk = {.tabu = SIZE_MAX}, .limits = {.max_bytes = 99'999}},
                  Status::memory_limit));
  CHECK(cut_short({.limits = {.max_bytes = 9999}, .keep_actions = true}, Status::memory_limit));
  wend::StopSource source;
  const auto stop = [&](std::uint64_t /*trials*/, std::uint64_t steps) {
    if (steps > 10'000) source.request_stop();
  };
  CHECK(
      cut_short({.limits = {.stop = source.get_token()}, .on_progress = stop}, Status::cancelled));
  CHECK(run({.count = 0}, far).empty());
  CHECK(run({}, Board<2>{2, 1, 3, 0}, Status::unsolvable).empty());
}

}  // namespace walk_trials_test
