// A program ends by the signal that stopped it, and leaves an ignored one so.
#include <doctest/doctest.h>

#include <csignal>
#include <string>

#include "support/shell.hpp"

namespace signals_program_test {

using namespace wend_test;

TEST_CASE("a signal prints the best so far and saves it, and then ends the program") {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const Shell sh;
    const std::string proof =
        "wend-solve --size 6 --jumble 500 --seed 1 --optimal --json --checkpoint s ";
    const pid_t child = sh.start("exec " + proof + "--checkpoint-interval .01");
    sh.await("s", "board");
    kill(child, signal);
    const Ran ran = sh.finish(child);
    CHECK(ran.signal == signal);
    CHECK(ran.object()["status"] == "solved");
    CHECK(sh(proof + "--node-limit 0").object()["moves"] == ran.object()["moves"]);
  }
}

TEST_CASE("Ctrl-C ends a shell's loop") {
  const Shell sh;
  // As a terminal does, this signals the shell and the program.
  const pid_t shell = sh.start(
      "mkfifo in; exec 3<>in; echo 123468705 >&3; exec bash -c "
      "'for i in 1 2; do (echo $BASHPID >pid; exec wend-solve <in); echo again; exit; done'");
  sh.await(".out", "LDRUL");
  kill(shell, SIGINT);
  kill(std::stoi(read_file(sh / "pid")), SIGINT);
  const Ran ran = sh.finish(shell);
  CHECK(ran.signal == SIGINT);
  CHECK_FALSE(contains(ran.out, "again"));
}

TEST_CASE("a signal that was ignored stays ignored") {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const Shell sh;
    const pid_t child =
        sh.start("trap '' " + std::to_string(signal) +
                 "; mkfifo in; exec 3<>in; echo 123468705 >&3; exec wend-solve <in");
    sh.await(".out", "LDRUL");
    kill(child, signal);
    Shell()("exec 3<>'" + sh / "in" + "'; echo 123740658 >&3");
    sh.await(".out", "URRDLULDRUL");
    kill(child, SIGKILL);
    CHECK(sh.finish(child).signal == SIGKILL);
  }
}

TEST_CASE("a closed pipe ends a program by SIGPIPE, unless that is ignored") {
  const Shell sh;
  const std::string pipeline = "(wend-jumble --size 2 --count 1e12 --seed 1; echo $? >&2) | true";
  CHECK(sh(pipeline).err == "141\n");
  CHECK(sh("trap '' PIPE; " + pipeline).err == "2\n");
}

}  // namespace signals_program_test
