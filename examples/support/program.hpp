// How every program starts and ends.
#pragma once

#include <cstdint>
#include <functional>

namespace cli {

enum class Exit : std::uint8_t { ok = 0, unsolvable = 1, error = 2, limit = 3, interrupted = 130 };

/// The code for two outcomes together.
Exit worst(Exit a, Exit b);

/// Thrown to end the program with nothing more to say, as after --help.
struct Quit {
  Exit code = Exit::ok;
};

/// Runs a program's body, and turns what it throws into a message and an exit code.
int run(const char* name, const std::function<Exit()>& body);

}  // namespace cli
