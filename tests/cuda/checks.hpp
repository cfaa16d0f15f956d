// What must hold on any card. host_test.cpp checks it on the host, and card_test.cpp on a GPU.
#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "cuda/on_device.hpp"
#include "support/scratch.hpp"
#include "support/tiles_reference.hpp"
#include "wend/core/solve.hpp"
#include "wend/cuda/card_device.hpp"
#include "wend/strategies/long_proof.hpp"
#include "wend/tiles/jumble.hpp"

namespace wend_test {

namespace gpu = wend::detail::gpu;

using MakeCard = std::function<std::unique_ptr<gpu::Card>()>;

/// Sends every iteration but the very smallest to the card.
inline constexpr gpu::SearchTuning eager{.least_nodes = 1, .recovery_roots = 40};
inline constexpr gpu::MemoryLimits no_table{
    .stack = 1 << 20, .transpositions = 0, .least_to_search = 4096};
inline constexpr gpu::MemoryLimits with_table{
    .stack = 1 << 20, .transpositions = 4 << 20, .least_to_search = 4096};

/// A board and its tables, searched by IDA* alone: no beam adds to the counts.
struct TableProof {
  using Result = wend::ResultOf<wend::tiles::Puzzle<>>;

  wend::tiles::Puzzle<> puzzle;
  wend::tiles::PatternTables tables;
  wend::tiles::Board<> board;
  Result on_cpu;

  TableProof(wend::tiles::Shape shape, const wend::tiles::Goal& goal, std::uint64_t moves,
             std::uint64_t seed, int group_size = 4)
      : puzzle(shape, goal),
        tables(puzzle.goal(), groups(shape, group_size), {.cache_folder = "", .threads = 1}) {
    wend::Random random(seed);
    board = jumble(puzzle.goal(), moves, random);
    on_cpu = find(nullptr);
  }

  [[nodiscard]] Result find(wend::tiles::Device* device, wend::Limits limits = {},
                            const wend::LongProofOptions& options = {}) const {
    if (device != nullptr) device->open(0);
    return wend::solve(puzzle, board, wend::LongProof(OnDevice{tables, device}, options),
                       std::move(limits));
  }
  /// Runs only the iterations that find nothing, and so are completed.
  [[nodiscard]] Result rule_out(wend::tiles::Device* device,
                                const wend::LongProofOptions& options = {}) const {
    return find(device, {.max_cost = static_cast<long double>(on_cpu.cost - 1)}, options);
  }

  void check_solved(const Result& result) const {
    CHECK(result.optimal);
    CHECK(result.cost == on_cpu.cost);
    CHECK(std::ssize(result.actions) == on_cpu.cost);
    CHECK(reaches(board, result.actions, puzzle.goal()));
  }

  void check_counts(wend::tiles::Device& device) const {
    const Result expected = rule_out(nullptr);
    const Result result = rule_out(&device);
    CHECK(result.status == wend::Status::cost_limit);
    CHECK(result.lower_bound == on_cpu.cost);
    CHECK(result.stats.expanded == expected.stats.expanded);
    CHECK(result.stats.generated == expected.stats.generated);
  }

 private:
  static wend::tiles::Partition groups(wend::tiles::Shape shape, int size) {
    wend::tiles::Partition partition;
    for (int tile = 1; tile < shape.cells(); ++tile) {
      if ((tile - 1) % size == 0) partition.emplace_back();
      partition.back().push_back(tile);
    }
    return partition;
  }
};

/// A 15-puzzle of some hundred thousand nodes.
inline const TableProof& sample_proof() {
  static const TableProof proof({4, 4}, {}, 70, 3);
  return proof;
}

inline void check_every_shape_and_goal(const MakeCard& make_card) {
  struct Case {
    wend::tiles::Shape shape;
    std::uint64_t moves = 0;
    int group_size = 0;
  };
  // One device serves them all, so each must find its own tables there.
  gpu::CardDevice plain(make_card(), {}, no_table, eager);
  gpu::CardDevice pruning(make_card(), {}, with_table, eager);
  std::uint64_t seed = 0;
  for (const auto& [shape, moves, group_size] :
       {Case{{2, 2}, 5, 3}, Case{{3, 2}, 99, 2}, Case{{3, 3}, 99, 2}, Case{{2, 4}, 99, 7},
        Case{{2, 6}, 60, 3}, Case{{4, 3}, 99, 3}, Case{{4, 4}, 50, 3}, Case{{5, 4}, 45, 4}}) {
    for (const wend::tiles::Goal& goal : goals_of_each_kind(shape)) {
      const TableProof proof(shape, goal, moves, ++seed, group_size);
      INFO(to_string(proof.board), " to ", to_string(proof.puzzle.goal()));
      proof.check_counts(plain);
      proof.check_solved(proof.find(&plain));
      proof.check_solved(proof.find(&pruning));
    }
  }
  const TableProof widest({5, 5}, wend::tiles::Goal::blank_first(), 60, 1, 5);
  widest.check_counts(plain);
  widest.check_solved(widest.find(&pruning));
}

inline void check_full_stacks(const MakeCard& make_card) {
  const TableProof& proof = sample_proof();
  // The least holds 160 nodes, hardly more than the reserve for one path.
  for (const std::uint64_t bytes : {12'500U, 40'000U, 4'000'000U}) {
    CAPTURE(bytes);
    gpu::MemoryLimits limits = no_table;
    limits.stack = bytes;
    gpu::CardDevice device(make_card(), {}, limits, eager);
    proof.check_counts(device);
    proof.check_solved(proof.find(&device));
  }
}

inline void check_transposition_tables(const MakeCard& make_card) {
  const TableProof& proof = sample_proof();
  gpu::SearchTuning tuning = eager;
  tuning.least_spare_moves = 0;
  std::uint64_t with_smaller = UINT64_MAX;
  for (const std::uint64_t entries : {1U, 300U, 100'000U}) {
    CAPTURE(entries);
    gpu::MemoryLimits limits = with_table;
    limits.transpositions = entries * sizeof(gpu::Entry);
    gpu::CardDevice device(make_card(), {}, limits, tuning);
    const auto ruled_out = proof.rule_out(&device);
    CHECK(ruled_out.lower_bound == proof.on_cpu.cost);
    CHECK(ruled_out.stats.expanded < std::exchange(with_smaller, ruled_out.stats.expanded));

    // The entries of a search that was stopped must not prune the next.
    for (const std::uint64_t nodes : {proof.on_cpu.stats.expanded / 4, std::uint64_t{1000}}) {
      static_cast<void>(proof.find(&device, {.max_expanded = nodes}));
      proof.check_solved(proof.find(&device));
    }
  }
}

/// Each board of a small space that is furthest from the goal, and some of the rest.
inline void check_against_exhaustive_search(const MakeCard& make_card) {
  TableProof proof({2, 4}, {}, 0, 0, 2);
  gpu::SearchTuning tuning = eager;
  tuning.least_spare_moves = 0;
  gpu::CardDevice device(make_card(), {}, with_table, tuning);
  int number = 0;
  for (const auto& [tiles, distance] : distances_from(proof.puzzle.goal())) {
    if (distance < 35 && ++number % 200 != 0) continue;
    proof.board = {proof.board.shape(), tiles};
    proof.on_cpu.cost = distance;
    proof.check_solved(proof.find(&device));
  }
}

inline void check_checkpoints_change_sides(const MakeCard& make_card) {
  const TableProof& proof = sample_proof();
  for (const gpu::MemoryLimits& limits : {no_table, with_table}) {
    gpu::CardDevice device(make_card(), {}, limits, eager);
    for (int side = 0; side < 2; ++side) {
      const Scratch folder;
      TableProof::Result result;
      int runs = 0;
      for (; !result.optimal; ++runs) {
        REQUIRE(runs < 100);
        const auto bound = result.lower_bound;
        const auto nodes = proof.on_cpu.stats.expanded / 16 * static_cast<std::uint64_t>(runs + 1);
        result = proof.find((runs + side) % 2 == 0 ? &device : nullptr, {.max_expanded = nodes},
                            {.checkpoint_file = folder / "proof", .label = "sample"});
        CHECK(result.lower_bound >= bound);
      }
      CHECK(runs > 2);
      proof.check_solved(result);
    }
  }
}

}  // namespace wend_test
