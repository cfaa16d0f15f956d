// Runs the programs as a user does: from a shell, in a folder of the test's own.
#pragma once

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <string>
#include <thread>
#include <vector>

#include "support/scratch.hpp"

namespace wend_test {

struct Ran {
  int code = 0;  ///< 128 plus the signal, for a process that one ended.
  std::string out;
  std::string err;
  int signal = 0;  ///< The one that ended it, if any.

  [[nodiscard]] std::vector<nlohmann::json> objects() const {
    std::vector<nlohmann::json> all;
    for (const std::string& line : lines_of(out)) all.push_back(nlohmann::json::parse(line));
    return all;
  }
  [[nodiscard]] nlohmann::json object() const { return nlohmann::json::parse(out); }
};

inline void sleep_ms(unsigned milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

class Shell : public Scratch {
 public:
  /// Begin the script with `exec` if a signal is to reach the program. Given a terminal's name,
  /// all three streams are that terminal.
  [[nodiscard]] pid_t start(const std::string& script, const char* terminal = nullptr) const {
    std::string whole = "cd '" + path() + "'; PATH='" WEND_BIN_DIR "':$PATH; exec ";
    whole += terminal != nullptr ? std::string("<>") + terminal + " >&0 2>&0; "
                                 : std::string("</dev/null >.out 2>.err; ");
    whole += script;
    write_file(*this / ".out", "");
    write_file(*this / ".err", "");
    const pid_t child = fork();
    if (child == 0) {
      for (const int signal : {SIGPIPE, SIGHUP, SIGINT})
        static_cast<void>(std::signal(signal, SIG_DFL));
      execl("/bin/sh", "sh", "-c", whole.c_str(), nullptr);
      _exit(127);
    }
    return child;
  }

  [[nodiscard]] Ran finish(pid_t child) const {
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            read_file(*this / ".out"), read_file(*this / ".err"),
            WIFSIGNALED(status) ? WTERMSIG(status) : 0};
  }

  Ran operator()(const std::string& script) const { return finish(start(script)); }

  /// Types the keys at a terminal; `out` is all that it showed. Sends SIGINT once `cue` is shown.
  [[nodiscard]] Ran on_terminal(const std::string& script, const std::string& keys,
                                const std::string& cue = {}) const {
    const int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    std::array<char, 256> name{};
    REQUIRE((grantpt(master) == 0 && unlockpt(master) == 0));
    REQUIRE(ptsname_r(master, name.data(), name.size()) == 0);
    const pid_t child = start("export TERM=xterm; " + script, name.data());
    REQUIRE(write(master, keys.data(), keys.size()) == std::ssize(keys));
    std::string shown;
    std::array<char, 4096> block{};
    bool sent = cue.empty();
    for (ssize_t size = 0; (size = read(master, block.data(), block.size())) > 0;) {
      shown.append(block.data(), static_cast<std::size_t>(size));
      if (!sent && contains(shown, cue)) sent = kill(child, SIGINT) == 0;
    }
    close(master);
    const Ran ran = finish(child);
    return {ran.code, shown, {}, ran.signal};
  }

  /// Waits, for a minute at most, until a file of this folder holds the text.
  void await(const std::string& file, const std::string& text) const {
    for (int polls = 0; polls < 30'000 && !contains(read_file(*this / file), text); ++polls) {
      sleep_ms(2);
    }
  }
};

/// Checks the code, and that standard error has each phrase.
inline void check_failure(const Ran& ran, int code, const std::vector<std::string>& phrases) {
  INFO(ran.err);
  CHECK(ran.code == code);
  for (const std::string& phrase : phrases) CHECK_MESSAGE(contains(ran.err, phrase), phrase);
}

}  // namespace wend_test
