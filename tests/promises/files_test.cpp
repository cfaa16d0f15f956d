// The files in stored/ were written by version 1.0. Every later version must open them whole, so
// they are never remade; a new format version adds files of its own.
#include <doctest/doctest.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <wend/strategies/long_proof.hpp>
#include <wend/tiles.hpp>

#include "support/shell.hpp"
#include "support/tiles_reference.hpp"

namespace file_promises {

using namespace wend::tiles;

struct Stored : wend_test::Shell {
  Stored() { std::filesystem::copy(WEND_SOURCE_DIR "/tests/promises/stored", path()); }
};

TEST_CASE("a table file of format 1 is used as it is") {
  const Stored folder;
  const Partition partition{{1, 2, 4, 5}, {3, 6, 7, 8}};
  const PatternTables stored(
      Board<3>(), partition,
      {.cache_folder = folder.path(),
       .on_build_progress = [](double /*share*/) { FAIL("it was rebuilt"); }});
  CHECK(verify_table(stored.path()).fault.empty());
  const PatternTables fresh(Board<3>(), partition, {.cache_folder = ""});
  wend::Random random(1);
  for (int i = 0; i < 500; ++i) {
    const Board<3> board = random_board(Board<3>(), random);
    REQUIRE(stored(board) == fresh(board));
  }
}

TEST_CASE("a solver's checkpoint of format 1 gives its answers, bounds and counts, and resumes") {
  const Stored sh;
  const std::string job = "wend-solve boards.txt --tables small --checkpoint solver-1.wend --json";
  const auto recalled = sh(job + " --node-limit 0").objects();
  REQUIRE(recalled.size() == 2);
  CHECK(recalled[0]["moves"] == "LDRUL");
  CHECK(recalled[0]["enqueued"] == 48);
  CHECK(recalled[1]["lower_bound"] == 54);
  CHECK(recalled[1]["generated"] == 25'259);

  const auto resumed = sh(job).objects().at(1);
  CHECK(resumed["optimal"] == true);
  CHECK(resumed["length"] == 54);
  CHECK(wend_test::reaches(parse_board("13 5 0 12/8 11 10 1/14 2 6 3/15 7 4 9"),
                           parse_moves(resumed["moves"].get<std::string>()), Board<>({4, 4})));
}

TEST_CASE("a library's checkpoint of format 1 resumes within its iteration") {
  const Stored folder;
  const auto doubling = wend::make_problem<int>([](int n, auto emit) { emit(n + 1), emit(n * 2); },
                                                [](int n) { return n == 100'000; });
  const auto run = [&](const std::string& file, std::uint64_t nodes) {
    const wend::LongProof proof{[](int) { return 0; },
                                {.checkpoint_file = folder / file, .label = "doubling"}};
    return wend::solve(doubling, 1, proof, {.max_expanded = nodes});
  };
  CHECK(run("library-1.wend", 0).lower_bound == 18);
  // The iteration at bound 18 has half a million nodes, of which the file holds a third.
  const auto resumed = run("library-1.wend", 400'000);
  CHECK(resumed.lower_bound == 19);
  CHECK(resumed.stats.expanded > 1'000'000);
}

}  // namespace file_promises
