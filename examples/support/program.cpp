#include "support/program.hpp"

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

int run(const char* name, const std::function<Exit()>& body) {
  os::prepare_streams();
  name_messages(name);
  const SignalWatch watch;
  try {
    const Exit code = reporting_errors(body);
    const Exit written = reporting_errors([] { return flush(), Exit::ok; });
    return static_cast<int>(interrupted() ? Exit::interrupted : worst(code, written));
  } catch (const PipeClosed&) {
    os::end_for_closed_pipe();  // Only now that everything is saved.
    return static_cast<int>(Exit::error);
  }
}

}  // namespace cli
