// wend-solve-mpi on this machine alone, against wend-solve.
#include <doctest/doctest.h>

#include <algorithm>
#include <csignal>
#include <cstddef>
#include <string>

#include "support/shell.hpp"

namespace mpi_solve_test {

using namespace wend_test;

std::string on_ranks(int ranks) {
  return "'" WEND_MPIEXEC "' -n " + std::to_string(ranks) + " wend-solve-mpi ";
}

TEST_CASE("1, 2 and 4 ranks give the lengths of one process") {
  const Shell sh;
  sh("wend-jumble --size 4 --count 4 --seed 1 > boards; echo 123468705 >> boards");
  const auto alone = sh("wend-solve boards --json").objects();
  for (const int ranks : {1, 2, 4}) {
    const Ran ran = sh(on_ranks(ranks) + "boards --optimal --json");
    REQUIRE_MESSAGE(ran.code == 0, ran.err);
    const auto shared = ran.objects();
    REQUIRE(shared.size() == alone.size());
    for (std::size_t i = 0; i < shared.size(); ++i) {
      CHECK(shared[i]["length"] == alone[i]["length"]);
      CHECK(shared[i]["optimal"] == true);
    }
  }
}

TEST_CASE("1, 2 and 4 ranks generate the nodes of a plain recursion in completed iterations") {
  const Shell sh;
  for (const std::string ranks : {"1", "2", "4"}) {
    const Ran ran = sh("'" WEND_MPIEXEC "' -n " + ranks + " confirm");
    CHECK_MESSAGE(ran.code == 0, ran.out, ran.err);
    CHECK(lines_of(ran.out).size() == std::stoul(ranks));
  }
}

TEST_CASE("bad input gives one message and ends every rank") {
  const Shell sh;
  write_file(sh / "other", "not a checkpoint");
  for (const std::string arguments :
       {"missing.txt", "1230 --threads x", "1230 --checkpoint other"}) {
    const Ran ran = sh(on_ranks(2) + arguments);
    CHECK(ran.code == 2);
    const auto lines = lines_of(ran.err);
    CHECK(std::count_if(lines.begin(), lines.end(), [](const std::string& line) {
            return line.starts_with("wend-solve-mpi: ");
          }) == 1);
  }
}

TEST_CASE("a limit or a lost rank ends the job, and the checkpoint resumes it") {
  const Shell sh;
  const std::string job =
      "0x5ca7fbe0821d3496 --goal blank-first --heuristic manhattan --json --checkpoint saved "
      "--checkpoint-interval 0.01";
  const Ran limited = sh(on_ranks(2) + job + " --node-limit 1000000");
  CHECK(limited.code == 3);
  CHECK(limited.object()["status"] == "node_limit");

  // The second rank is killed as soon as the first has saved more.
  write_file(sh / "rank",
             "[ \"$1\" = doomed ] && (while cmp -s saved before; do :; done; kill -9 $$) &\n"
             "exec wend-solve-mpi " +
                 job + " --threads 1\n");
  const Ran lost = sh("cp saved before; '" WEND_MPIEXEC "' -n 1 sh rank : -n 1 sh rank doomed");
  CHECK(lost.code != 0);
  CHECK(sh(on_ranks(4) + job).object()["length"] == 56);
}

TEST_CASE("the checkpoint of an interrupted job has its answer") {
  const Shell sh;
  sh("echo 123468705 > boards; wend-jumble --size 5 --seed 1 >> boards");
  const std::string job = "boards --optimal --heuristic manhattan --json --checkpoint saved";
  const pid_t launcher = sh.start("exec " + on_ranks(2) + job + " --checkpoint-interval 0.01");
  sh.await("saved", lines_of(read_file(sh / "boards"))[1]);
  kill(launcher, SIGTERM);
  CHECK(sh.finish(launcher).code != 0);

  const auto saved = sh("wend-solve " + job + " --node-limit 0").objects();
  const auto fresh = sh("rm saved; wend-solve " + job + " --node-limit 0").objects();
  REQUIRE((saved.size() == 2 && fresh.size() == 2));
  CHECK(saved[0]["length"] == 5);
  CHECK(saved[0]["optimal"] == true);
  CHECK(saved[1]["optimal"] == false);
  CHECK(saved[1]["generated"] > fresh[1]["generated"]);
  CHECK(
      sh("tail -1 boards | wend-showme - --json " + saved[1]["moves"].dump()).object()["is_goal"] ==
      true);
}

TEST_CASE("a cluster may outlive MPI, and an exception never hangs the job") {
  const Shell sh;
  const std::string ending = "timeout 60 '" WEND_MPIEXEC "' -n 2 ending ";
  for (const char* way : {"finalize", "own-finalize", "all-throw", "own-all-throw"}) {
    const Ran ran = sh(ending + way);
    CHECK_MESSAGE(ran.code == 0, way, ran.err);
  }
  for (const char* way : {"one-throws", "own-one-throws"}) {
    const Ran ran = sh(ending + way);
    CHECK_MESSAGE((ran.code != 0 && ran.code != 124), way, ran.err);
    CHECK(ran.out == "the cause\n");
  }
}

TEST_CASE("a launch that wastes cores gets a warning") {
  const Shell sh;
  const std::string board = " 123468705 --optimal";
  CHECK(sh(on_ranks(2) + board).err.empty());
  CHECK(contains(sh(on_ranks(2) + board + " --threads 1024").err, "--bind-to none"));
  CHECK(contains(sh("SLURM_CPUS_PER_TASK=1024 " + on_ranks(1) + board).err, "share of 1024"));
  CHECK(contains(sh("SLURM_STEP_NUM_TASKS=4 wend-solve-mpi" + board).err, "--mpi=pmix"));
  CHECK(sh("SLURM_STEP_NUM_TASKS=4 " + on_ranks(2) + board).err.empty());
}

}  // namespace mpi_solve_test
