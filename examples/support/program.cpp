#include "support/program.hpp"

#include <cstdio>
#include <exception>
#include <new>

#include "support/output.hpp"
#include "support/signals.hpp"
#include "support/system.hpp"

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

Exit perform(const char* name, const std::function<Exit()>& body) {
  os::prepare_streams();
  // Also on a terminal, where a failure to write a line would otherwise pass unseen.
  static_cast<void>(std::setvbuf(stdout, nullptr, _IOFBF, BUFSIZ));
  name_messages(name);
  const SignalWatch watch;
  try {
    const Exit code = reporting_errors(body);
    return worst(code, reporting_errors([] { return flush(), Exit::ok; }));
  } catch (const PipeClosed&) {
    return Exit::pipe_closed;
  }
}

int conclude(Exit code) {
  end_if_interrupted();
  if (interrupted()) return static_cast<int>(Exit::interrupted);
  if (code != Exit::pipe_closed) return static_cast<int>(code);
  end_for_closed_pipe();
  return static_cast<int>(Exit::error);
}

}  // namespace cli
