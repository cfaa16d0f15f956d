#include <doctest/doctest.h>

#include <string>

#include "support/shell.hpp"

namespace tables_program_test {

using namespace wend_test;

const std::string own_cache = "export WEND_CACHE_DIR=cache; ";
const std::string solve = "wend-solve 0xfe169b4c0a73d852 --tables small --json";

TEST_CASE("wend-tables builds, lists, verifies and clears") {
  const Shell sh;
  const auto built = sh(own_cache + "wend-tables build --size 3 --goal spiral --json").object();
  const std::string file = sh / built["path"].get<std::string>();
  CHECK(built["bytes"] == read_file(file).size());
  CHECK(contains(sh(own_cache + "wend-tables list").out, "3x3, groups 8, blank at row 2 column 2"));
  CHECK(sh(own_cache + "wend-tables verify").code == 0);

  std::string bytes = read_file(file);
  bytes[1000] ^= 1;
  write_file(file, bytes);
  const Ran verified = sh(own_cache + "wend-tables verify");
  CHECK(verified.code == 2);
  CHECK(contains(verified.out, "checksum is wrong"));

  write_file(sh / "cache/notes.txt", "mine");
  CHECK(sh(own_cache + "wend-tables clear >&2; ls cache").out == "notes.txt\n");
  check_failure(sh(own_cache + "wend-tables build --size 5 --memory-limit 20M"), 2, {"MiB"});
  check_failure(sh(own_cache + "wend-tables build --size 6"), 2, {"up to 25 cells"});
  check_failure(sh(own_cache + "wend-tables"), 2, {"build, list"});
}

TEST_CASE("an easy board waits for no table") {
  const Shell sh;
  const Ran ran = sh(own_cache + "wend-solve --size 5 --jumble 25 --seed 1 --optimal --json");
  CHECK(ran.object()["optimal"] == true);
  CHECK(ran.object()["setup_seconds"] == 0);
  CHECK(sh(own_cache + "wend-tables list").out.empty());
}

TEST_CASE("a killed build, two builds at once and a cache that takes nothing all end well") {
  const Shell sh;
  const pid_t builder = sh.start(own_cache + "exec " + solve);
  sleep_ms(60);
  kill(builder, SIGKILL);
  static_cast<void>(sh.finish(builder));
  const auto both = sh(own_cache + solve + " > first & " + solve + "; wait; cat first").objects();
  REQUIRE(both.size() == 2);
  for (const auto& answer : both) CHECK(answer["length"] == 52);
  CHECK(lines_of(sh("ls cache").out).size() == 1);

  // A limit on the size of files stands for a full disk.
  for (const std::string start :
       {"export WEND_CACHE_DIR=first/below; ", "export WEND_CACHE_DIR=full; ulimit -f 100; "}) {
    const Ran ran = sh(start + solve);
    check_failure(ran, 0, {"cannot store"});
    CHECK(ran.object()["length"] == 52);
  }
  CHECK(sh("ls full").out.empty());
}

}  // namespace tables_program_test
