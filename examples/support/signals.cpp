#include "support/signals.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "support/program.hpp"

namespace cli {
namespace {

std::atomic<std::int64_t> signalled_at{-1};  // In milliseconds.
// Never read from, so one byte wakes everyone who waits, now or later.
std::array<int, 2> alarm_pipe{-1, -1};

std::stop_source& source() {
  static std::stop_source stop;
  return stop;
}

void sound_alarm() { static_cast<void>(!write(alarm_pipe[1], "", 1)); }

void on_signal(int /*signal*/) {
  const int saved = errno;
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
  // `timeout` and `mpirun` send two signals in a row, which mean one.
  std::int64_t first = -1;
  if (!signalled_at.compare_exchange_strong(first, now) && now - first > 1000) {
    _exit(static_cast<int>(Exit::interrupted));
  }
  sound_alarm();
  errno = saved;
}

}  // namespace

SignalWatch::SignalWatch() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  if (pipe(alarm_pipe.data()) != 0) return;
  // A handler may not call `request_stop` itself.
  relay_ = std::jthread([stop = source()] {
    pollfd alarm{alarm_pipe[0], POLLIN, 0};
    while (poll(&alarm, 1, -1) < 0 && errno == EINTR) {
    }
    stop.request_stop();
  });
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

SignalWatch::~SignalWatch() { sound_alarm(); }

bool interrupted() { return signalled_at >= 0; }

std::stop_token stop_token() { return source().get_token(); }

bool is_readable(int descriptor, int milliseconds) {
  std::array<pollfd, 2> waited{{{descriptor, POLLIN, 0}, {alarm_pipe[0], POLLIN, 0}}};
  while (poll(waited.data(), waited.size(), milliseconds) < 0 && errno == EINTR) {
  }
  return waited[0].revents != 0;
}

}  // namespace cli
