// Ctrl-C, SIGTERM and SIGHUP as a request to stop; on Windows, Ctrl-C, Ctrl-Break and closing the
// console.
#pragma once

#include "wend/system/stop_token.hpp"

namespace cli {

/// While it lasts, a signal sets `stop_token`. Another, a second or more later, ends the process.
/// A signal that was ignored, as under `nohup` or in a script's background, stays ignored.
class SignalWatch {
 public:
  SignalWatch();
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;
  ~SignalWatch();
};

bool interrupted();
wend::StopToken stop_token();

/// Each ends the process by its signal, since that is how a shell learns to end its loop or to say
/// nothing. Call them once the watch is over. They return where the signal is ignored.
void end_if_interrupted();
void end_for_closed_pipe();

/// Whether a read would return at once, after waiting so long at most. A negative time waits until
/// it would, or until a signal comes.
bool is_readable(int descriptor, int milliseconds);

}  // namespace cli
