#ifdef _WIN32

#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>

#include "support/signals.hpp"

namespace cli {
namespace {

std::atomic<ULONGLONG> signalled_at{0};  // In milliseconds.

wend::StopSource& source() {
  static wend::StopSource stop;
  return stop;
}

/// Windows calls this on a thread of its own.
BOOL WINAPI on_event(DWORD event) {
  const ULONGLONG now = GetTickCount64();
  ULONGLONG first = 0;
  if (!signalled_at.compare_exchange_strong(first, now) && now > first + 1000) end_if_interrupted();
  source().request_stop();
  // When the console is closing, to return is to end the process before it has saved.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

bool has_whole_line(HANDLE console) {
  std::array<INPUT_RECORD, 1024> events{};
  DWORD count = 0;
  if (PeekConsoleInputW(console, events.data(), events.size(), &count) == 0) return true;
  return std::any_of(events.begin(), events.begin() + count, [](const INPUT_RECORD& event) {
    return event.EventType == KEY_EVENT && event.Event.KeyEvent.bKeyDown != 0 &&
           event.Event.KeyEvent.uChar.UnicodeChar == L'\r';
  });
}

}  // namespace

SignalWatch::SignalWatch() { SetConsoleCtrlHandler(on_event, TRUE); }
SignalWatch::~SignalWatch() { SetConsoleCtrlHandler(on_event, FALSE); }

bool interrupted() { return signalled_at != 0; }

wend::StopToken stop_token() { return source().get_token(); }

// With the code that Windows itself gives a process which Ctrl-C ends.
void end_if_interrupted() {
  if (interrupted()) std::_Exit(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

void end_for_closed_pipe() {}

bool is_readable(int descriptor, int milliseconds) {
  const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
  const DWORD type = GetFileType(handle);
  const auto is_ready = [&] {
    // A console echoes keys only during a read, which Ctrl-C ends.
    if (type == FILE_TYPE_CHAR) return milliseconds < 0 || has_whole_line(handle);
    DWORD bytes = 0;
    return type != FILE_TYPE_PIPE ||
           PeekNamedPipe(handle, nullptr, 0, nullptr, &bytes, nullptr) == 0 || bytes > 0;
  };
  for (const ULONGLONG began = GetTickCount64(); !is_ready(); Sleep(1)) {
    const auto waited = static_cast<LONGLONG>(GetTickCount64() - began);
    if (interrupted() || (milliseconds >= 0 && waited >= milliseconds)) return false;
  }
  return true;
}

}  // namespace cli

#endif
