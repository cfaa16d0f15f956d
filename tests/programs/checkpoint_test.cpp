#include <doctest/doctest.h>

#include <cstdint>
#include <string>

#include "support/shell.hpp"
#include "wend/core/random.hpp"
#include "wend/strategies/proof/record.hpp"

namespace checkpoint_program_test {

using namespace wend_test;

const std::string board = "0xfe169b4c0a73d852";                    // 52 moves.
const std::string hard = "0x5ca7fbe0821d3496 --goal blank-first";  // Korf's fourth: 56 moves.
const std::string slow = "wend-solve " + hard + " --heuristic manhattan --json";

/// The nodes of finished work in the file's first record.
std::uint64_t saved_nodes(const std::string& path) {
  const std::string bytes = read_file(path);
  if (bytes.size() < 40) return 0;
  const std::string record = wend::detail::ByteReader(std::string_view(bytes).substr(17)).text();
  wend::detail::ByteReader in(record);
  wend::detail::ProofRecord proof;
  read(in, proof);
  return proof.stats.generated;
}

TEST_CASE("twenty kills lose no saved work, and the answer is the optimal one") {
  const Shell sh;
  const std::string saving = slow + " --checkpoint saved --checkpoint-interval 0.002";
  wend::Random random(8);
  std::uint64_t before = 0;
  int killed = 0;
  for (int round = 0; round < 20; ++round) {
    const pid_t child = sh.start("exec " + saving + " --threads " + std::to_string(1 + round % 3));
    // Counted from the first progress, so that a slow start leaves the moments as they are.
    for (int polls = 0; polls < 500 && saved_nodes(sh / "saved") == before; ++polls) sleep_ms(1);
    std::this_thread::sleep_for(std::chrono::microseconds(random.below(8000)));
    kill(child, SIGKILL);
    killed += sh.finish(child).code == 128 + SIGKILL ? 1 : 0;
    CHECK(saved_nodes(sh / "saved") >= before);
    before = saved_nodes(sh / "saved");
  }
  CHECK(killed > 0);
  const auto answer = sh(saving).object();
  CHECK(answer["length"] == 56);
  CHECK(answer["optimal"] == true);
  CHECK(answer["generated"] >= before);
  CHECK(sh("wend-showme " + hard + " --json " + answer["moves"].dump()).object()["is_goal"] ==
        true);
}

TEST_CASE("a signal saves, and finished boards are not solved again") {
  const Shell sh;
  sh("echo 123468705 " + board +
     " | tr ' ' '\\n' > boards; wend-jumble --size 6 --seed 1 >> boards");
  const std::string job = "wend-solve boards --optimal --checkpoint saved --json";
  const pid_t child = sh.start("exec " + job);
  sh.await(".out", "\"length\":52");
  sleep_ms(300);
  kill(child, SIGTERM);
  const Ran first = sh.finish(child);
  CHECK(first.signal == SIGTERM);

  const auto before = first.objects();
  const auto after = sh(job + " --node-limit 0").objects();
  REQUIRE((before.size() == 3 && after.size() == 3));
  for (std::size_t i = 0; i < 3; ++i) {
    CHECK(after[i]["moves"] == before[i]["moves"]);
    CHECK(after[i]["lower_bound"] == before[i]["lower_bound"]);
  }
  CHECK(after[1]["generated"] == before[1]["generated"]);
}

TEST_CASE("a checkpoint for something else is refused and left alone") {
  const Shell sh;
  CHECK(sh(slow + " --checkpoint saved --node-limit 100000").code == 3);
  const std::string bytes = read_file(sh / "saved");
  const auto refused = [&](const std::string& command, const std::string& phrase) {
    check_failure(sh(command + " --checkpoint saved"), 2, {phrase});
  };
  refused("wend-solve 123468705", "for another board");
  refused(slow + " --goal 0x1023456789abcdef", "for another goal");
  refused("wend-solve " + hard, "for another heuristic");
  CHECK(read_file(sh / "saved") == bytes);
  write_file(sh / "saved", bytes.substr(0, bytes.size() - 3));
  refused(slow, "corrupt");
  CHECK(read_file(sh / "saved") == bytes.substr(0, bytes.size() - 3));
}

}  // namespace checkpoint_program_test
