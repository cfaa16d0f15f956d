// Stages, checkpoints and the transposition table, used as a program written against version 1.1
// uses them. Add to this file; a change to what it has is a break for such programs.
#include <doctest/doctest.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>
#include <wend/strategies/checkpoint.hpp>
#include <wend/strategies/communicator.hpp>
#include <wend/strategies/long_proof.hpp>
#include <wend/strategies/stages.hpp>
#include <wend/wend.hpp>

#include "support/scratch.hpp"

namespace stage_promises {

using wend::Status;

auto doubling() {
  return wend::make_problem<int>([](int n, auto add) { add(n + 1), add(n * 2); },
                                 [](int n) { return n == 100; });
}

struct NoIdea {
  int operator()(int /*n*/) const { return 0; }
  void look_ahead(auto& search, std::uint64_t last_expanded) const {
    CHECK(last_expanded <= search.stats().expanded);
  }
};

struct Saved {
  std::string file;

  Status search(auto& search) const {
    wend::Checkpoint checkpoint(file, 60, [](const std::string& text) { FAIL(text); });
    const wend::IdentityField field{.name = "note", .value = "kept"};
    if (!checkpoint.restore(search, {{"goal", "100"}, field})) {
      const wend::Allowance half = search.left() * 0.5;
      CHECK((search.is_open() && search.max_cost() == 50 && !search.interrupted()));
      wend::Communicator* const alone = nullptr;
      const wend::LongProofOptions options{
          .cluster = alone, .transposition_bytes = 1000, .checkpoint = &checkpoint};
      CHECK(search.run(wend::LongProof{NoIdea{}, options}, half) == Status::solved);
    }
    checkpoint.save(search, true);
    return Status::solved;
  }
};

TEST_CASE("stages, a cost limit and a transposition table") {
  const wend::Allowance little{.expanded = 5, .seconds = 1, .bytes = 1 << 20};
  const wend::Stage first{wend::IdaStar{NoIdea{}, 1, 1 << 16}, little};
  CHECK((first.allowance.expanded == 5 && first.strategy.transposition_bytes == 1 << 16));
  CHECK(wend::solve(doubling(), 1, wend::Stages{first, first.strategy}).cost == 8);
  CHECK(wend::solve(doubling(), 1, first.strategy, {.max_cost = 7}).status == Status::cost_limit);
  CHECK(to_string(Status::cost_limit) + ' ' + to_string(Status::unfinished) ==
        "cost_limit unfinished");
}

TEST_CASE("a checkpoint of one's own") {
  const wend_test::Scratch folder;
  for (int run = 0; run < 2; ++run) {
    CHECK(wend::solve(doubling(), 1, Saved{folder / "saved"}, {.max_cost = 50}).cost == 8);
  }
  CHECK(wend::Checkpoint::note(folder / "saved", "note") == "kept");
}

}  // namespace stage_promises
