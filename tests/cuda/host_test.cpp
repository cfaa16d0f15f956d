// The GPU's search, with the host in place of the card.
#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "cuda/checks.hpp"
#include "cuda/host_card.hpp"
#include "support/local_ranks.hpp"
#include "wend/tiles/solver.hpp"

namespace host_card_test {

using namespace wend;
using namespace wend::tiles;
using namespace wend_test;

std::unique_ptr<gpu::Card> make_host_card() { return std::make_unique<HostCard>(); }

/// A device, and a way to its card.
struct HostDevice {
  HostCard* card = new HostCard;
  gpu::CardDevice device;

  explicit HostDevice(gpu::MemoryLimits limits = with_table, gpu::SearchTuning tuning = eager)
      : device(std::unique_ptr<gpu::Card>(card), {}, limits, tuning) {}
};

/// A solver's options, and a board that takes their tables a few milliseconds.
SolverOptions on(Device* device) {
  return {.tables = TableSize::small, .threads = 1, .device = device};
}
const Board<> sample_board{{4, 4},
                           std::vector{3, 14, 9, 11, 5, 4, 8, 2, 13, 12, 6, 7, 10, 1, 15, 0}};
const Goal blank_first = Goal::blank_first();

TEST_CASE("the step counts the CPU's nodes on every shape and goal") {
  check_every_shape_and_goal(make_host_card);
}
TEST_CASE("a node has room for the groups of all standard tables") {
  std::size_t most = 0;
  for (int width = 2; width <= 12; ++width) {
    for (int height = 2; width * height <= 25; ++height) {
      for (const Goal& goal : goals_of_each_kind({width, height})) {
        for (const TableSize size : {TableSize::small, TableSize::large}) {
          const auto mapping = wend::detail::pattern::map_goal(goal.board({width, height}), size);
          most = std::max(most, mapping.patterns.groups.size());
        }
      }
    }
  }
  CHECK(most == gpu::most_groups);
}
TEST_CASE("a full stack drops no node") { check_full_stacks(make_host_card); }
TEST_CASE("a transposition table of any size keeps the proof, and a larger saves more") {
  check_transposition_tables(make_host_card);
}
TEST_CASE("the step finds the lengths of an exhaustive search") {
  check_against_exhaustive_search(make_host_card);
}
TEST_CASE("a checkpoint of the CPU resumes on a card, and back") {
  check_checkpoints_change_sides(make_host_card);
}

TEST_CASE("whole warps share out their slots and entries" * doctest::test_suite("threads")) {
  const TableProof proof({3, 3}, {}, 99, 2, 2);
  HostDevice plain(no_table);
  plain.card->has_whole_warps = true;
  std::uint32_t widest = 0;
  plain.card->on_launch = [&](const gpu::Launch& launch) {
    widest = std::max(widest, launch.parents.count);
    return nullptr;
  };
  proof.check_counts(plain.device);
  CHECK(widest > gpu::warp_size);

  gpu::MemoryLimits crowded = with_table;
  crowded.transpositions = 16 * sizeof(gpu::Entry);
  HostDevice pruning(crowded, {.least_spare_moves = 0, .least_nodes = 1});
  pruning.card->has_whole_warps = true;
  proof.check_solved(proof.find(&pruning.device));
}

TEST_CASE("two stacks in one array never meet, however the tree branches") {
  constexpr std::uint32_t depth = 8;
  for (const std::uint32_t capacity : {3 * depth + 5, 64U, 1000U}) {
    for (const std::uint32_t fewest_children : {0U, 3U}) {
      Random random(capacity);
      gpu::TwoStacks stacks(capacity, depth);
      std::vector<int> moves_left(capacity, -1);  // -1 in a free slot.
      std::fill_n(moves_left.begin(), stacks.most_roots(), depth);
      bool holds = true;
      for (stacks.reset(stacks.most_roots()); !stacks.empty() && holds;) {
        const auto [parents, count, children] = stacks.pop(1 + random.below(200));
        std::uint32_t pushed = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
          const int left = moves_left.at(parents[i]);
          holds = holds && left >= 0;
          auto to_push = left == 0 ? 0 : fewest_children + random.below(4 - fewest_children);
          for (; to_push > 0; --to_push) {
            holds = holds && std::exchange(moves_left.at(children[pushed++]), left - 1) < 0;
          }
        }
        for (std::uint32_t i = 0; i < count; ++i) moves_left[parents[i]] = -1;
        stacks.push(pushed);
      }
      CHECK(holds);
      CHECK(std::count(moves_left.begin(), moves_left.end(), -1) == capacity);
    }
  }
}

TEST_CASE("an entry drops only its own state, with no more moves left, in its own round") {
  gpu::Entry entry{};
  gpu::Transpositions table{&entry, 1, 0, 0, 1};
  const gpu::NodeFormat format{gpu::most_groups, 1};
  std::vector<std::uint32_t> stack(format.offset(gpu::warp_size));
  // Whether the second is dropped, in the first's launch and in a later one. They must agree.
  const auto drops = [&](const gpu::Node& first, const gpu::Node& second) {
    store_node(format, stack.data(), 0, first);
    store_node(format, stack.data(), 1, second);
    const gpu::Parents parents{format, stack.data(), {0, false}, 2};
    LoneLane lane;
    table.first_valid = ++table.launch;
    CHECK_FALSE(is_duplicate(table, parents, 0, first, lane));
    const bool at_once = is_duplicate(table, parents, 1, second, lane);
    ++table.launch;
    CHECK(is_duplicate(table, parents, 1, second, lane) == at_once);
    return at_once;
  };
  gpu::Node node{};
  node.moves_left = 10;
  CHECK(drops(node, node));
  gpu::Node deeper = node;
  deeper.moves_left = 8;
  CHECK(drops(node, deeper));
  CHECK_FALSE(drops(deeper, node));
  for (std::uint32_t group = 0; group < gpu::most_groups; ++group) {
    for (int bit = 0; bit < 32; ++bit) {
      gpu::Node other = node;
      other.indices[0][group] = {0, 1U << bit};
      CHECK_FALSE(drops(node, other));
      other.indices[0][group] = {1U << (27 + bit % 5), 0};
      CHECK_FALSE(drops(node, other));
    }
  }
}

TEST_CASE("a search on a card keeps to the limits, and reports its progress") {
  const TableProof& proof = sample_proof();
  HostDevice host;
  const auto limited = proof.find(&host.device, {.max_expanded = 5000});
  CHECK(limited.status == Status::node_limit);
  CHECK(limited.stats.expanded == 5000);

  StopSource source;
  host.card->launches = 0;
  host.card->on_launch = [&](const gpu::Launch&) {
    if (host.card->launches == 50) source.request_stop();
    return nullptr;
  };
  CHECK(proof.find(&host.device, {.stop = source.get_token()}).status == Status::cancelled);
  CHECK(host.card->launches == 50);

  // The card is slow until progress is reported.
  bool has_reported = false;
  host.card->on_launch = [&](const gpu::Launch&) {
    if (!has_reported) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    return nullptr;
  };
  SolverOptions options = on(&host.device);
  CHECK(Solver(options).solve(sample_board, blank_first, {.max_seconds = 0.05}).stopped_by ==
        Status::time_limit);
  options.on_progress = [&](const Progress&) { has_reported = true; };
  CHECK(Solver(options).solve(sample_board, blank_first).optimal);
  CHECK(has_reported);
}

TEST_CASE("easy boards never start the card, and hard ones share one copy of the tables") {
  HostDevice usual(with_table, {});
  const Answer expected = Solver(on(&usual.device)).solve(sample_board, blank_first);
  CHECK(expected.optimal);
  CHECK_FALSE(usual.card->was_started);

  HostDevice host;
  Solver solver(on(&host.device));
  Random random(1);
  for (int i = 0; i < 2; ++i) {
    const Answer answer = solver.solve(sample_board, blank_first);
    CHECK(answer.optimal);
    CHECK(answer.cost == expected.cost);
    CHECK(reaches(sample_board, answer.actions, blank_first.board({4, 4})));
    CHECK(solver.solve(jumble(Goal().board({3, 4}), 200, random)).optimal);
  }
  CHECK(host.card->launches > 0);
  CHECK(host.card->largest_uploads == 1);
}

TEST_CASE("the card's memory is kept within what is free, and within the limit") {
  const TableProof& proof = sample_proof();
  HostDevice limited({.whole = 2 << 20, .least_to_search = 1 << 16});
  proof.check_solved(proof.find(&limited.device));
  CHECK(limited.card->most_allocated <= 2 << 20);
  CHECK(limited.card->most_allocated > 1 << 20);

  HostDevice contested({.least_to_search = 1 << 16});
  contested.card->memory = 2 << 20;
  contested.card->claimed_free = std::uint64_t{4} << 30;
  proof.check_solved(proof.find(&contested.device));
}

TEST_CASE("a card that cannot be used is refused with the cause and the way out") {
  const auto refusal = [](gpu::MemoryLimits limits, const auto& spoil) -> std::string {
    HostDevice host(limits);
    spoil(*host.card);
    try {
      return Solver(on(&host.device)).solve(sample_board, blank_first).device_error;
    } catch (const DeviceError& error) {
      return error.what();
    }
  };
  const auto with = [&](gpu::Presence presence) {
    return refusal({}, [&](HostCard& card) { card.presence = presence; });
  };
  const auto as_it_is = [](HostCard&) {};
  for (const auto& expected : std::vector<std::pair<std::string, std::string>>{
           {with(gpu::Presence::no_driver), "no NVIDIA driver"},
           {with(gpu::Presence::old_driver), "update the driver"},
           {with(gpu::Presence::no_card), "no GPU was found"},
           {refusal({}, [](HostCard& card) { card.compute_capability = 61; }), "too old"},
           {refusal({}, [](HostCard& card) { card.memory = 8 << 20; }), "too little free memory"},
           {refusal({.whole = 1000}, as_it_is), "raise the limit"},
           {refusal({.whole = 17 << 20}, as_it_is), "the limit is 17 MiB"}}) {
    INFO(expected.first);
    CHECK(contains(expected.first, expected.second));
    CHECK(contains(expected.first, "the CPU"));
  }
  CHECK_THROWS_WITH(gpu::CardDevice(make_host_card(), 1, {}).open(0),
                    "there is no GPU 1; give one from 0 to 0");
}

TEST_CASE("an error in mid-proof keeps the bound and the checkpoint") {
  HostDevice sound;
  const Answer whole = Solver(on(&sound.device)).solve(sample_board, blank_first);
  std::int64_t earlier_bound = 0;
  for (const std::uint64_t launch : {std::uint64_t{1}, sound.card->launches * 2 / 3}) {
    HostDevice host;
    host.card->on_launch = [&](const gpu::Launch&) {
      return host.card->launches >= launch ? "an uncorrectable error" : nullptr;
    };
    const Scratch folder;
    SolverOptions options = on(&host.device);
    options.checkpoint_file = folder / "proof";
    const Answer failed = Solver(options).solve(sample_board, blank_first);
    CHECK(failed.device_error.starts_with("the GPU failed: an uncorrectable error"));
    CHECK_FALSE(failed.optimal);
    CHECK(failed.lower_bound > std::exchange(earlier_bound, failed.lower_bound));
    CHECK(failed.lower_bound <= whole.cost);

    options.device = nullptr;
    CHECK(Solver(options).solve(sample_board, blank_first, {.max_expanded = 0}).lower_bound ==
          failed.lower_bound);
    CHECK(Solver(options).solve(sample_board, blank_first).cost == whole.cost);
  }
}

TEST_CASE("a goal that a faulty card makes up is not reported") {
  HostDevice host;
  host.card->on_launch = [&](const gpu::Launch& launch) {
    if (host.card->launches == 20) launch.counts->goal = 1;
    return nullptr;
  };
  CHECK_THROWS_AS(static_cast<void>(sample_proof().find(&host.device)), DeviceError);
}

TEST_CASE("ranks share a proof, each on its own card" * doctest::test_suite("threads")) {
  const TableProof& proof = sample_proof();
  const auto alone = proof.rule_out(nullptr);
  on_ranks(3, [&](LocalRanks& ranks) {
    HostDevice host(no_table);
    const auto result = proof.rule_out(&host.device, {.cluster = &ranks});
    CHECK(result.lower_bound == alone.lower_bound);
    CHECK(result.stats.generated == alone.stats.generated);
  });

  const auto length = Solver(on(nullptr)).solve(sample_board, blank_first).cost;
  for (const bool lacks_card : {false, true}) {
    on_ranks(3, [&](LocalRanks& ranks) {
      HostDevice host;
      host.card->cards = lacks_card && ranks.rank() == 2 ? 0 : 4;
      SolverOptions options = on(&host.device);
      options.cluster = &ranks;
      Solver solver(options);
      if (ranks.rank() != 0) {
        solver.serve();
      } else if (lacks_card) {
        CHECK_THROWS_WITH(solver.solve(sample_board, blank_first),
                          doctest::Contains("rank 2: no GPU was found"));
      } else {
        CHECK(solver.solve(sample_board, blank_first).cost == length);
      }
      if (!lacks_card) CHECK(host.card->selected == ranks.rank());
    });
  }
}

}  // namespace host_card_test
