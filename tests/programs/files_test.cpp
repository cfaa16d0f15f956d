// No command loses a file, or waits where a signal cannot reach it.
#include <doctest/doctest.h>

#include <csignal>
#include <string>

#include "support/shell.hpp"

namespace files_program_test {

using namespace wend_test;

const std::string board = "1 2 3\n4 6 8\n7 0 5\n";
// Far too hard to end, and it needs no tables.
const std::string proof = "wend-solve --size 6 --jumble 500 --optimal --threads 1 --json ";

TEST_CASE("no output replaces another file of the command, under any name") {
  const Shell sh;
  write_file(sh / "a.txt", board);
  write_file(sh / "b.txt", board);
  write_file(sh / "goal", "123456780");
  write_file(sh / "moves", "LD\n");
  sh("ln -s a.txt soft; ln b.txt hard; ln -s new dangling; mkdir sub");
  sh("wend-solve a.txt --checkpoint saved");
  const std::string listing = "ls; cksum a.txt b.txt goal moves saved";
  const std::string before = sh(listing).out;

  for (const std::string command : {"wend-solve --html a.txt b.txt",
                                    "wend-solve --tree a.txt b.txt",
                                    "wend-solve --tree b.txt b.txt",
                                    "wend-solve a.txt --html sub/../a.txt",
                                    "wend-solve a.txt --html soft",
                                    "wend-solve soft --tree a.txt",
                                    "wend-solve b.txt --html hard",
                                    "wend-solve --html a.txt < a.txt",
                                    "wend-solve a.txt >> a.txt",
                                    "wend-solve a.txt --goal goal --html goal",
                                    "wend-solve a.txt --html x --tree ./x",
                                    "wend-solve a.txt --html new --tree dangling",
                                    "wend-solve a.txt --html x --checkpoint x",
                                    "wend-solve a.txt --html saved",
                                    "wend-solve a.txt --checkpoint a.txt",
                                    "wend-solve a.txt --checkpoint b.txt",
                                    "wend-solve missing --html missing",
                                    "wend-showme a.txt @moves --html moves",
                                    "wend-showme a.txt - --html moves < moves",
                                    "wend-showme a.txt L --html b.txt"}) {
    const Ran ran = sh(command);
    INFO(command, "\n", ran.err);
    CHECK(ran.code == 2);
    CHECK(ran.out.empty());
    CHECK(sh(listing).out == before);
  }
}

TEST_CASE("an older picture is replaced whole or not at all, and keeps its links and mode") {
  const Shell sh;
  write_file(sh / "a.txt", board);
  CHECK(sh("wend-solve a.txt --html page --tree tree; chmod 640 page; ln page twin").code == 0);
  for (const std::string option : {"--html page", "--tree tree"}) {
    const std::string before = sh("ls; cksum page tree").out;
    check_failure(sh("ulimit -f 1; wend-solve 725810634 " + option), 2, {"cannot write"});
    CHECK(sh("ls; cksum page tree").out == before);
  }
  CHECK(sh("wend-solve 725810634 --html page --tree tree").code == 0);
  CHECK(contains(read_file(sh / "twin"), "7,2,5,8,1,0,6,3,4"));
  CHECK(sh("ls -l page").out.starts_with("-rw-r-----"));
}

TEST_CASE("a link to a file that is not there yet is followed") {
  const Shell sh;
  for (const std::string option : {"html", "tree", "checkpoint"}) {
    CHECK_MESSAGE(sh("rm -f link target; ln -s target link; wend-solve 123468705 --" + option +
                     " link && test -L link && test -s target")
                          .code == 0,
                  option);
  }
}

TEST_CASE("a checkpoint is locked by its run, and SIGHUP saves it") {
  const Shell sh;
  const Shell other;
  const pid_t first =
      sh.start("exec " + proof + "--seed 1 --checkpoint s --checkpoint-interval .01");
  sh.await("s", "board");
  other("ln -s '" + sh / "s" + "' link");
  for (const std::string& name : {sh / "s", other / "link"}) {
    check_failure(other(proof + "--seed 1 --time-limit .1 --checkpoint " + name), 2, {"in use"});
  }
  kill(first, SIGHUP);
  const Ran ran = sh.finish(first);
  CHECK(ran.signal == SIGHUP);
  const auto resumed = sh(proof + "--seed 1 --checkpoint s --node-limit 0").object();
  CHECK(resumed["moves"] == ran.object()["moves"]);
  CHECK(resumed["lower_bound"] == ran.object()["lower_bound"]);
}

TEST_CASE("a jumbled board resumes without its seed") {
  const Shell sh;
  const auto first = sh(proof + "--checkpoint s --node-limit 1000").object();
  const Ran again = sh(proof + "--checkpoint s --node-limit 1000");
  CHECK(again.code == 3);
  CHECK(again.object()["board"] == first["board"]);
  CHECK(again.object()["seed"] == first["seed"]);
}

TEST_CASE("under nohup, a hang-up changes nothing, and SIGTERM writes the page") {
  const Shell sh;
  const pid_t child =
      sh.start("mkfifo in; exec 3<>in; echo 123468705 >&3; exec nohup wend-solve --html page <in");
  sh.await(".out", "LDRUL");
  kill(child, SIGHUP);
  write_file(sh / "in", "123740658\n");
  sh.await(".out", "URRDLULDRUL");
  kill(child, SIGTERM);
  CHECK(contains(sh.finish(child).out, "URRDLULDRUL"));
  CHECK(contains(read_file(sh / "page"), "1,2,3,7,4,0,6,5,8"));
}

TEST_CASE("a closed stream is an error") {
  const Shell sh;
  for (const std::string command :
       {"wend-solve <&-", "wend-walk <&-", "wend-showme 123468705 - <&-",
        "wend-solve 123468705 <&- >&-", "wend-jumble --size 3 >&-"}) {
    CHECK_MESSAGE(sh("timeout -s KILL 30 " + command).code == 2, command);
  }
}

TEST_CASE("a signal ends the wait for the other end of a named pipe") {
  const Shell sh;
  sh("mkfifo pipe");
  for (const std::string command : {"wend-solve --size 2 --jumble 1 --goal pipe", "wend-solve pipe",
                                    "wend-showme 123468705 @pipe", "wend-solve 1230 --html pipe"}) {
    const pid_t child = sh.start("exec " + command + " --speed 1");
    sh.await(".err", "note:");  // By then it catches signals.
    sleep_ms(50);
    kill(child, SIGINT);
    CHECK_MESSAGE(sh.finish(child).signal == SIGINT, command);
  }
  CHECK(contains(sh("(sleep .1; echo 123468705 > pipe) & wend-solve pipe").out, "LDRUL"));
}

}  // namespace files_program_test
