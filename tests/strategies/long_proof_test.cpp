#include "wend/strategies/long_proof.hpp"

#include <doctest/doctest.h>

#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "support/graphs.hpp"
#include "support/local_ranks.hpp"
#include "support/proofs.hpp"
#include "support/scratch.hpp"
#include "support/tiles_reference.hpp"
#include "wend/core/make_problem.hpp"

namespace long_proof_test {

using namespace wend;
using wend_test::KnownProof;

const KnownProof& known() {
  static const KnownProof proof;
  return proof;
}

struct Folder : wend_test::Scratch {
  std::string file = *this / "checkpoint";

  [[nodiscard]] std::string read() const { return wend_test::read_file(file); }
  void write(const std::string& bytes) const { wend_test::write_file(file, bytes); }
};

using wend_test::LocalRanks;
using wend_test::on_ranks;

TEST_CASE("a proof in many short runs counts each node once" * doctest::test_suite("threads")) {
  const Folder folder;
  REQUIRE(known().generated > 300'000);
  KnownProof::Result result;
  int runs = 0;
  for (; !result.optimal; ++runs) {
    REQUIRE(runs < 100);
    const int bound = result.lower_bound;
    on_ranks(1 + runs % 3, [&](LocalRanks& team) {
      const LongProofOptions options{.threads = 1 + runs % 2,
                                     .checkpoint_file = folder.file,
                                     .cluster = team.size() > 1 ? &team : nullptr,
                                     .label = "same"};
      const Limits limits{.max_expanded = 2000 * static_cast<std::uint64_t>(runs + 1)};
      // Only the first run is told the solution.
      auto own = runs == 0 ? known().confirm(options, limits) : known().find(options, limits);
      if (team.rank() == 0) result = std::move(own);
    });
    CHECK(result.actions == known().solution);
    CHECK(result.lower_bound >= bound);
  }
  CHECK(runs > 2);
  CHECK(result.stats.generated == known().generated);
}

TEST_CASE("a finished search is not run again, and a link to its file is followed") {
  const Folder folder;
  CHECK_FALSE(
      known().find({.checkpoint_file = folder.file, .label = "same"}, {.max_expanded = 1000}));
  std::filesystem::create_symlink(folder.file, folder / "link");
  const auto first = known().find({.checkpoint_file = folder / "link", .label = "same"});
  const auto again =
      known().find({.checkpoint_file = folder.file, .label = "same"}, {.max_expanded = 0});
  CHECK(again.optimal);
  CHECK(again.cost == known().length());
  CHECK(wend_test::reaches(known().board, again.actions, known().puzzle.goal()));
  CHECK(again.stats.generated == first.stats.generated);
}

TEST_CASE("a checkpoint that is damaged or for another search is refused and left alone") {
  const Folder folder;
  const auto run = [&](const KnownProof& proof, const std::string& label = "same") {
    return proof.find({.checkpoint_file = folder.file, .label = label}, {.max_expanded = 50'000});
  };
  run(known());
  const std::string whole = folder.read();

  CHECK_THROWS_WITH_AS(run(KnownProof(6, 10)), doctest::Contains("another start"), Error);
  CHECK_THROWS_WITH_AS(run(known(), "other"), doctest::Contains("another label"), Error);
  KnownProof misled = known();
  misled.manhattan = tiles::Manhattan(tiles::Puzzle<4>(tiles::Goal::spiral()));
  CHECK_THROWS_WITH_AS(run(misled), doctest::Contains("heuristic"), Error);
  CHECK(folder.read() == whole);

  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string flipped = whole;
    flipped[at] ^= 4;
    for (const std::string& bytes : {flipped, whole.substr(0, at)}) {
      folder.write(bytes);
      CHECK_THROWS_AS(run(known()), CheckpointError);
      CHECK(folder.read() == bytes);
    }
  }
  folder.write(std::string(whole).replace(16, 1, "\x02"));
  CHECK_THROWS_WITH(run(known()), doctest::Contains("format version 2"));
  CHECK_THROWS_WITH(
      (void)known().find({.checkpoint_file = folder / "absent/file", .label = "same"}),
      doctest::Contains("cannot be written"));
  CHECK_THROWS_WITH((void)known().find({.checkpoint_file = folder.path(), .label = "same"}),
                    doctest::Contains("cannot be read"));
}

auto doubling(std::set<int> goals) {
  return make_problem<int>([](int n, auto add) { add(n + 1), add(n * 2); },
                           [goals = std::move(goals)](int n) { return goals.contains(n); });
}

TEST_CASE("a checkpoint of another goal never gives its answer or its bound as this one's") {
  // The fewest steps from 1: a doubling for each further binary digit, and 1 added for each 1.
  const auto truth = [](unsigned goal) {
    return static_cast<int>(std::bit_width(goal)) + std::popcount(goal) - 2;
  };
  for (const std::uint64_t limit : {100U, 10'000U, 1'000'000U}) {
    for (const int goal : {5, 100, 999, 1001, 2047}) {
      const Folder folder;
      const LongProof proof{detail::no_estimate, {.checkpoint_file = folder.file, .label = "same"}};
      static_cast<void>(solve(doubling({1000}), 1, proof, {.max_expanded = limit}));
      const std::string saved = folder.read();
      try {
        const auto result = solve(doubling({goal, 1000}), 1, proof);
        CHECK(result.optimal);
        CHECK(result.cost == std::min(truth(1000), truth(static_cast<unsigned>(goal))));
      } catch (const CheckpointError&) {
        CHECK(folder.read() == saved);
      }
    }
  }
}

TEST_CASE("a saved solution that misses the goal, or a bound that is too high, is refused") {
  const Folder folder;
  const LongProof proof{detail::no_estimate, {.checkpoint_file = folder.file, .label = "same"}};
  static_cast<void>(solve(doubling({1000}), 1, proof, {.max_expanded = 10'000}));
  const std::string unfinished = folder.read();
  CHECK_THROWS_WITH_AS(solve(doubling({100}), 1, proof), doctest::Contains("below its bound"),
                       CheckpointError);
  CHECK(folder.read() == unfinished);
  CHECK(solve(doubling({1000}), 1, proof).cost == 14);
  CHECK_THROWS_WITH_AS(solve(doubling({2047}), 1, proof), doctest::Contains("does not fit"),
                       CheckpointError);
}

TEST_CASE("a checkpoint needs a label, and a file that has none takes the first that it is given") {
  const Folder folder;
  const auto run = [&](const char* label, int goal, std::uint64_t nodes) {
    const LongProof proof{detail::no_estimate, {.checkpoint_file = folder.file, .label = label}};
    return solve(doubling({goal}), 1, proof, {.max_expanded = nodes});
  };
  CHECK_THROWS_WITH_AS(run("", 1000, 100), doctest::Contains("needs a label"), CheckpointError);
  CHECK_FALSE(std::filesystem::exists(folder.file));

  const int bound = run("first", 1000, 10'000).lower_bound;
  auto record = detail::decoded_record(detail::read_records(folder.file).at(0));
  record.identity.at(0).value.clear();
  REQUIRE_FALSE(detail::write_records(folder.file, {detail::encoded(record)}));
  const std::string unlabelled = folder.read();
  CHECK_THROWS_AS(run("second", 5, 10'000), CheckpointError);
  CHECK(folder.read() == unlabelled);
  CHECK(run("second", 1000, 0).lower_bound == bound);
  CHECK_THROWS_WITH(run("third", 1000, 0), doctest::Contains("another label"));
}

TEST_CASE("a checkpoint serves one run at a time, keeps its notes, and outlives a cost limit") {
  const Folder folder;
  {
    const Checkpoint first(folder.file);
    CHECK_THROWS_WITH_AS(Checkpoint(folder.file), doctest::Contains("in use"), CheckpointError);
  }
  struct Noted {
    std::string file;
    std::string note;

    Status search(Search<tiles::Puzzle<4>>& search) const {
      Checkpoint checkpoint(file);
      if (!checkpoint.restore(search, {{"board", "known"}, {"note seed", note}})) {
        search.run(LongProof{known().manhattan, {.checkpoint = &checkpoint}});
      }
      checkpoint.save(search, search.best().optimal);
      return Status::gave_up;
    }
  };
  const auto run = [&](const char* note, const Limits& limits) {
    return solve(known().puzzle, known().board, Noted{folder.file, note}, limits);
  };
  CHECK(run("7", {.max_cost = known().length() - 1}).status == Status::cost_limit);
  CHECK(run("8", {.max_expanded = 0}).lower_bound == known().length());
  CHECK(run("8", {}).optimal);
  CHECK(run("8", {.max_cost = 3}).status == Status::cost_limit);
  CHECK(run("8", {.max_expanded = 0}).optimal);
  CHECK(Checkpoint::note(folder.file, "note seed") == "7");
  CHECK_FALSE(Checkpoint::note(folder / "absent", "note seed"));
}

TEST_CASE("a save that fails is told once, and the search goes on") {
  const Folder folder;
  int messages = 0;
  const LongProof strategy{known().manhattan,
                           {.checkpoint_file = folder.file,
                            .checkpoint_seconds = 0,
                            .label = "same",
                            .on_message = [&](const std::string&) { ++messages; }}};
  struct Remover {
    std::string path;
    void on_bound(int /*bound*/) const { std::filesystem::remove_all(path); }
  };
  CHECK(solve(known().puzzle, known().board, strategy, {}, Remover{folder.path()}).cost ==
        known().length());
  CHECK(messages == 1);
}

TEST_CASE("ranks share a proof and all get its answer" * doctest::test_suite("threads")) {
  const KnownProof& proof = known();
  for (const int ranks : {1, 2, 5}) {
    on_ranks(ranks, [&](LocalRanks& team) {
      const LongProofOptions options{.threads = 1 + team.rank() % 2, .cluster = &team};
      const auto confirmed = proof.confirm(options);
      CHECK(confirmed.optimal);
      CHECK(confirmed.stats.generated == proof.generated);
      const auto found = proof.find(options);
      CHECK(found.optimal);
      CHECK(found.cost == proof.length());
      CHECK(wend_test::reaches(proof.board, found.actions, proof.puzzle.goal()));
    });
  }
}

/// A full binary tree, numbered as a heap, whose leaves are slow. The estimate is exact for any
/// leaf, so the first iteration, which begins as one subtree, holds them all.
struct SlowLeaves {
  static constexpr int depth = 9;
  static constexpr int leaves = 1 << depth;

  int goal = 0;
  std::mutex mutex;
  std::set<int> seen;
  std::set<std::thread::id> at_work;

  auto run(LocalRanks& team, const std::string& file, const Limits& limits) {
    const auto children = [&](int node, auto add) {
      if (node < leaves) return add(2 * node), add(2 * node + 1);
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      const std::scoped_lock lock(mutex);
      seen.insert(node);
      at_work.insert(std::this_thread::get_id());
    };
    const auto estimate = [](int node) {
      return depth + 1 - static_cast<int>(std::bit_width(static_cast<unsigned>(node)));
    };
    return solve(
        make_problem<int>(children, [&](int node) { return node == goal; }), 1,
        LongProof{estimate,
                  {.threads = 8, .checkpoint_file = file, .cluster = &team, .label = "same"}},
        limits);
  }
};

TEST_CASE("many workers share out a subtree that keeps them waiting" *
          doctest::test_suite("threads")) {
  for (const int goal : {0, 900}) {
    for (const std::uint64_t first_limit : {0U, 200U}) {
      SlowLeaves tree;
      tree.goal = goal;
      const Folder folder;
      on_ranks(4, [&](LocalRanks& team) {
        static_cast<void>(tree.run(team, folder.file, {.max_expanded = first_limit}));
        const auto result = tree.run(team, folder.file, {});
        CHECK(result.status == (goal == 0 ? Status::unsolvable : Status::solved));
        if (goal != 0) CHECK(result.actions == std::vector{3, 7, 14, 28, 56, 112, 225, 450, 900});
      });
      if (goal != 0) continue;
      CHECK(tree.seen.size() == SlowLeaves::leaves);
      CHECK(tree.at_work.size() > 1);
    }
  }
}

TEST_CASE("a limit or a failure on any rank ends every rank" * doctest::test_suite("threads")) {
  KnownProof hard = known();
  hard.board = {0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1};  // 80 moves.
  const wend::StopSource cancelled;
  cancelled.request_stop();
  on_ranks(3, [&](LocalRanks& team) {
    for (const int odd_one : {0, 2}) {
      const bool odd = team.rank() == odd_one;
      const LongProofOptions options{.cluster = &team};
      CHECK(hard.find(options, odd ? Limits{.max_seconds = 0.02} : Limits{}).status ==
            Status::time_limit);
      CHECK(hard.find(options, odd ? Limits{.stop = cancelled.get_token()} : Limits{}).status ==
            Status::cancelled);
      CHECK_THROWS_WITH((void)hard.find({.threads = odd ? -1 : 1, .cluster = &team}),
                        doctest::Contains("number of threads"));
      CHECK_THROWS_WITH((void)(odd ? known() : hard).find(options),
                        doctest::Contains("rank 0 runs"));
    }
  });
}

TEST_CASE("weighted graphs, solvable or not, are proved across runs and ranks" *
          doctest::test_suite("threads")) {
  Random random(7);
  for (int trial = 0; trial < 40; ++trial) {
    const auto graph = wend_test::random_graph<double>(random, 12, 0.25);
    const auto estimates = wend_test::admissible_estimates(graph, random);
    const auto distance = wend_test::distances_to_goal(graph)[0];
    const Folder folder;
    for (const std::uint64_t limit : {4U, 1'000'000U, 1'000'000U}) {
      on_ranks(2, [&](LocalRanks& team) {
        const LongProof strategy{
            estimates, {.checkpoint_file = folder.file, .cluster = &team, .label = "same"}};
        const auto result = solve(graph, 0, strategy, {.max_expanded = limit});
        if (limit == 4) return;
        CHECK(result.status == (distance ? Status::solved : Status::unsolvable));
        if (distance) CHECK(wend_test::cost_of(graph, 0, result.actions) == distance);
      });
    }
  }
}

}  // namespace long_proof_test
