// The checks of checks.hpp on a real card. tests/cuda/run.sh runs them.
#include <doctest/doctest.h>

#include <memory>
#include <string>

#include "cuda/checks.hpp"

namespace card_test {

using namespace wend_test;

/// Runs the check, or says why it cannot.
void on_card([[maybe_unused]] void (*check)(const MakeCard&)) {
  std::string missing = "this build has no CUDA";
#ifdef WEND_HAS_CUDA
  const MakeCard make_card = [] { return std::unique_ptr<gpu::Card>(gpu::new_cuda_card()); };
  try {
    gpu::CardDevice(make_card(), {}, {}).open(0);
    missing.clear();
  } catch (const wend::DeviceError& error) {
    missing = error.what();
  }
  if (missing.empty()) return check(make_card);
#endif
  MESSAGE("skipped: no GPU: ", missing);
}

TEST_CASE("a card counts the CPU's nodes on every shape and goal") {
  on_card(check_every_shape_and_goal);
}
TEST_CASE("a card's full stack drops no node") { on_card(check_full_stacks); }
TEST_CASE("a card's transposition table saves work") { on_card(check_transposition_tables); }
TEST_CASE("a card finds the lengths of an exhaustive search") {
  on_card(check_against_exhaustive_search);
}
TEST_CASE("a card and the CPU resume each other") { on_card(check_checkpoints_change_sides); }

}  // namespace card_test
