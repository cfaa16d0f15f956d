#ifndef _WIN32

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <optional>

#include "support/signals.hpp"

namespace cli {
namespace {

std::atomic<std::int64_t> signalled_at{-1};  // In milliseconds.
std::atomic<int> first_signal{0};
void (*earlier_on_closed_pipe)(int) = SIG_DFL;
// Never read from, so one byte wakes everyone who waits, now or later.
std::array<int, 2> wake_pipe{-1, -1};
std::optional<pthread_t> waiter;

wend::StopSource& source() {
  static wend::StopSource stop;
  return stop;
}

void wake_waiters() { static_cast<void>(!write(wake_pipe[1], "", 1)); }

void end_by(int signal) {
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

void on_signal(int signal) {
  const int saved = errno;
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
  // `timeout` and `mpirun` send two signals in a row, which mean one.
  if (std::int64_t first = -1; signalled_at.compare_exchange_strong(first, now)) {
    first_signal = signal;
  } else if (now - first > 1000) {
    end_by(signal);
    _exit(128 + signal);  // The first process of a container cannot be ended so.
  }
  wake_waiters();
  errno = saved;
}

/// A thread's body, since a handler may not call `request_stop` itself.
void* stop_when_woken(void* /*unused*/) {
  pollfd woken{wake_pipe[0], POLLIN, 0};
  while (poll(&woken, 1, -1) < 0 && errno == EINTR) {
  }
  source().request_stop();
  return nullptr;
}

/// With a small stack. The usual 8 MiB would be much of what a tight `ulimit -v` allows.
std::optional<pthread_t> start_waiter() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{256} << 10);
  pthread_t thread{};
  const bool started = pthread_create(&thread, &attributes, stop_when_woken, nullptr) == 0;
  pthread_attr_destroy(&attributes);
  return started ? std::optional(thread) : std::nullopt;
}

}  // namespace

SignalWatch::SignalWatch() {
  // A write then fails, and the program can still save its files.
  earlier_on_closed_pipe = std::signal(SIGPIPE, SIG_IGN);
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  if (pipe(wake_pipe.data()) == 0) waiter = start_waiter();
  if (!waiter) return;  // Then a signal ends the process, as it would any other.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART | SA_NODEFER;  // So that the handler's own `raise` acts at once.
    sigaction(signal, &action, nullptr);
  }
}

SignalWatch::~SignalWatch() {
  if (!waiter) return;
  wake_waiters();
  pthread_join(*waiter, nullptr);
}

bool interrupted() { return first_signal != 0; }

wend::StopToken stop_token() { return source().get_token(); }

void end_if_interrupted() {
  if (interrupted()) end_by(first_signal);
}

void end_for_closed_pipe() {
  if (earlier_on_closed_pipe != SIG_IGN) end_by(SIGPIPE);
}

bool is_readable(int descriptor, int milliseconds) {
  std::array<pollfd, 2> waited{{{descriptor, POLLIN, 0}, {wake_pipe[0], POLLIN, 0}}};
  while (poll(waited.data(), waited.size(), milliseconds) < 0 && errno == EINTR) {
  }
  return waited[0].revents != 0;
}

}  // namespace cli

#endif
