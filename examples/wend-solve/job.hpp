#pragma once

#include "support/program.hpp"
#include "wend-solve/request.hpp"

namespace solving {

/// Solves and reports each board. On a rank of a cluster other than 0, helps with that instead.
cli::Exit run_job(Request& request);

}  // namespace solving
