#include "support/program.hpp"

#include <csignal>
#include <exception>
#include <new>

#include "support/output.hpp"
#include "support/signals.hpp"

namespace cli {
namespace {

/// Reports what `work` throws.
Exit attempt(const std::function<Exit()>& work) {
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

int run(const char* name, const std::function<Exit()>& body) {
  name_messages(name);
  const SignalWatch watch;
  try {
    const Exit code = attempt(body);
    const Exit written = attempt([] { return flush(), Exit::ok; });
    return static_cast<int>(interrupted() ? Exit::interrupted : worst(code, written));
  } catch (const PipeClosed&) {
    // Now that everything is saved, end as the other members of a pipeline do.
    static_cast<void>(std::signal(SIGPIPE, SIG_DFL));
    static_cast<void>(std::raise(SIGPIPE));
    return static_cast<int>(Exit::error);
  }
}

}  // namespace cli
