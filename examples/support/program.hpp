// How every program starts and ends.
#pragma once

#include <cstdint>
#include <functional>

namespace cli {

/// The first four are exit codes. For the others, a program ends by the signal.
enum class Exit : std::uint8_t {
  ok = 0,
  unsolvable = 1,
  error = 2,
  limit = 3,
  interrupted = 130,
  pipe_closed = 141,
};

/// The code for two outcomes together.
Exit worst(Exit a, Exit b);

/// Thrown to end the program with nothing more to say, as after --help.
struct Quit {
  Exit code = Exit::ok;
};

/// Runs a program's body, and turns what it throws into a message and an outcome.
Exit perform(const char* name, const std::function<Exit()>& body);

/// Call it once everything is saved. Ends the process if a signal has come or the output's pipe was
/// closed, and else gives the exit code.
int conclude(Exit code);

inline int run(const char* name, const std::function<Exit()>& body) {
  return conclude(perform(name, body));
}

}  // namespace cli
