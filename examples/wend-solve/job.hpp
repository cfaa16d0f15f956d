#pragma once

#include "support/program.hpp"

namespace wend {
class Communicator;
}

namespace solving {

/// Solves and reports each board that the command line names, and gives the outcome. On a rank of
/// a cluster other than 0, helps with that instead.
cli::Exit run(const char* program, int argc, char** argv, wend::Communicator* cluster = nullptr);

}  // namespace solving
