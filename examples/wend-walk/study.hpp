#pragma once

#include "support/program.hpp"
#include "wend-walk/request.hpp"

namespace walk {

/// Takes the walks that were asked for, and prints them.
cli::Exit study(Request& request);

/// For --states and --layers.
cli::Exit count_states(Request& request);

/// Why a limit ended the work, and what to do about it.
void explain(wend::Status limit);

}  // namespace walk
