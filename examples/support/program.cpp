#include "support/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>

#include "support/output.hpp"
#include "support/signals.hpp"

namespace cli {
namespace {

Exit reporting_errors(const std::function<Exit()>& work) {
  try {
    return work();
  } catch (const Quit& quit) {
    return quit.code;
  } catch (const std::bad_alloc&) {
    message("out of memory");
    return Exit::limit;
  } catch (const std::exception& error) {
    if (!interrupted()) message(error.what());
    return Exit::error;
  }
}

}  // namespace

Exit worst(Exit a, Exit b) {
  for (const Exit code : {Exit::interrupted, Exit::error, Exit::limit, Exit::unsolvable}) {
    if (a == code || b == code) return code;
  }
  return Exit::ok;
}

void guard_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // `open` takes the lowest free number. Opened the wrong way round, it fails as a closed one
    // does.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

int run(const char* name, const std::function<Exit()>& body) {
  guard_closed_streams();
  name_messages(name);
  const SignalWatch watch;
  try {
    const Exit code = reporting_errors(body);
    const Exit written = reporting_errors([] { return flush(), Exit::ok; });
    return static_cast<int>(interrupted() ? Exit::interrupted : worst(code, written));
  } catch (const PipeClosed&) {
    // Now that everything is saved, end as the other members of a pipeline do.
    static_cast<void>(std::signal(SIGPIPE, SIG_DFL));
    static_cast<void>(std::raise(SIGPIPE));
    return static_cast<int>(Exit::error);
  }
}

}  // namespace cli
