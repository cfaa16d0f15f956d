#pragma once

#include "wend/strategies/communicator.hpp"

namespace solving {

/// Solves and reports each board that the command line names, and gives the exit code. On a rank of
/// a cluster other than 0, helps with that instead.
int run(const char* program, int argc, char** argv, wend::Communicator* cluster = nullptr);

}  // namespace solving
