#include "wend/tiles/tables/cache.hpp"

#include <doctest/doctest.h>

#include <cstddef>
#include <string>
#include <thread>
#include <vector>

#include "support/scratch.hpp"
#include "wend/tiles/jumble.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace table_cache_test {

using namespace wend::tiles;
using namespace wend_test;

/// Gets tables from a folder, and notes what that took.
struct Fetch {
  Fetch(const Scratch& folder, const Board<>& goal) {
    const PatternTables tables(goal, TableSize::small,
                               {.cache_folder = folder.path(),
                                .on_build_progress = [&](double /*share*/) { built = true; },
                                .on_message = [&](const std::string& text) { messages += text; }});
    wend::Random random(1);
    for (int i = 0; i < 100; ++i) estimates.push_back(tables(random_board(goal, random)));
  }

  bool built = false;
  std::string messages;
  std::vector<int> estimates;
};

const Board<> goal({3, 3});

TEST_CASE("tables are built once, and goals with the blank in a like place share them") {
  const Scratch folder;
  const Fetch first(folder, goal);
  const Fetch second(folder, goal);
  CHECK((first.built && !second.built));
  CHECK(second.estimates == first.estimates);
  CHECK_FALSE(Fetch(folder, Goal::blank_first().board({3, 3})).built);
  CHECK(Fetch(folder, Goal::spiral().board({3, 3})).built);
  CHECK(Fetch(folder, Board<>({4, 2})).built);
  CHECK_FALSE(Fetch(folder, Board<>({2, 4})).built);
  CHECK(list_tables(folder.path()).size() == 3);
  CHECK(clear_tables(folder.path()) > 0);
  CHECK(list_tables(folder.path()).empty());
}

TEST_CASE("any damage to a file is noticed, told and mended") {
  const Scratch folder;
  const Scratch elsewhere;
  const Fetch sound(folder, goal);
  const Fetch other(elsewhere, Goal::spiral().board({3, 3}));
  const std::string path = list_tables(folder.path()).at(0).path;
  const std::string bytes = read_file(path);

  std::vector<std::string> damaged{"",
                                   "text",
                                   bytes.substr(0, 64),
                                   bytes.substr(0, bytes.size() - 1),
                                   bytes + '\0',
                                   read_file(list_tables(elsewhere.path()).at(0).path)};
  for (std::size_t at = 0; at < bytes.size(); at += at < 64 ? 1 : 997) {
    damaged.push_back(bytes);
    damaged.back()[at] = static_cast<char>(bytes[at] ^ 1 << at % 8);
  }
  for (const std::string& contents : damaged) {
    write_file(path, contents);
    CHECK_FALSE(verify_table(path).fault.empty());
    const Fetch again(folder, goal);
    CHECK(contains(again.messages, "rebuilding"));
    CHECK(again.estimates == sound.estimates);
    REQUIRE(read_file(path) == bytes);
  }
}

TEST_CASE("threads that want one table together build it once" * doctest::test_suite("threads")) {
  const Scratch folder;
  std::vector<int> built(3);
  std::vector<std::thread> threads;
  threads.reserve(built.size());
  for (int& mine : built)
    threads.emplace_back([&] { mine = Fetch(folder, Board<>({5, 2})).built ? 1 : 0; });
  for (std::thread& thread : threads) thread.join();
  CHECK(built[0] + built[1] + built[2] == 1);
}

TEST_CASE("any number of threads builds the same file" * doctest::test_suite("threads")) {
  std::vector<std::string> files;
  for (const int threads : {1, 3}) {
    const Scratch folder;
    const PatternTables tables(Board<>({4, 3}), TableSize::small, {folder.path(), threads});
    files.push_back(read_file(list_tables(folder.path()).at(0).path));
  }
  CHECK(files[0] == files[1]);
}

TEST_CASE("a build that cannot fit, or is cancelled, stores nothing") {
  const Scratch folder;
  const wend::StopSource stop;
  CHECK_THROWS_WITH(PatternTables(Board<>({4, 4}), TableSize::large,
                                  {.cache_folder = folder.path(), .max_bytes = 1 << 20}),
                    doctest::Contains("memory limit"));
  CHECK_THROWS_WITH(
      PatternTables(goal, TableSize::small,
                    {.cache_folder = folder.path(),
                     .stop = stop.get_token(),
                     .on_build_progress = [&](double /*share*/) { stop.request_stop(); }}),
      doctest::Contains("cancelled"));
  CHECK(list_tables(folder.path()).empty());
}

}  // namespace table_cache_test
