#pragma once

#include "support/program.hpp"
#include "support/timer.hpp"
#include "wend-walk/request.hpp"

namespace walk {

/// Takes the walks that were asked for, and prints them.
cli::Exit study(Request& request);

/// For --states and --layers.
cli::Exit count_states(Request& request);

/// Why a limit ended the work, and what to do about it.
void explain(wend::Status limit);
/// For work that says only that some limit ended it. The timer must have begun with the limits.
wend::Status limit_behind_failure(const cli::Timer& timer, const wend::Limits& limits);

}  // namespace walk
