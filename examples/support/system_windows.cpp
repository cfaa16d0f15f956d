#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdlib>
#include <filesystem>
#include <string_view>

#include "support/system.hpp"

namespace cli::os {
namespace {

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

/// The C library counts bytes in an `int`.
unsigned at_most_a_gigabyte(std::size_t bytes) {
  return static_cast<unsigned>(bytes < (1U << 30) ? bytes : 1U << 30);
}

}  // namespace

void prepare_streams() {
  for (const int stream : {standard_input, standard_output, standard_error}) {
    // A console keeps its text mode, in which Ctrl-Z ends the input.
    if (!is_terminal(stream)) _setmode(stream, _O_BINARY);
  }
}

std::filesystem::path path_of(const std::string& name) {
  return std::u8string(name.begin(), name.end());
}

int open_for_reading(const std::string& path) {
  return _wopen(path_of(path).c_str(), _O_RDONLY | _O_BINARY);
}
int open_for_writing(const std::string& path) {
  return _wopen(path_of(path).c_str(), _O_WRONLY | _O_BINARY);
}
int duplicate(int descriptor) { return _dup(descriptor); }
void close(int descriptor) { _close(descriptor); }

std::ptrdiff_t read(int descriptor, std::span<char> buffer) {
  return _read(descriptor, buffer.data(), at_most_a_gigabyte(buffer.size()));
}

bool is_closed_pipe(int /*cause*/) {
  return GetFileType(handle_of(standard_output)) == FILE_TYPE_PIPE;
}

bool exists(const std::string& path) { return _access(path.c_str(), 0) == 0; }
bool is_writable(const std::string& path) { return _access(path.c_str(), 2) == 0; }

bool is_open_as(const std::string& path, int descriptor) {
  if (GetFileType(handle_of(descriptor)) != FILE_TYPE_DISK) return false;
  const HANDLE file =
      CreateFileW(path_of(path).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return false;
  BY_HANDLE_FILE_INFORMATION named{};
  BY_HANDLE_FILE_INFORMATION opened{};
  const bool known = GetFileInformationByHandle(file, &named) != 0 &&
                     GetFileInformationByHandle(handle_of(descriptor), &opened) != 0;
  CloseHandle(file);
  return known && named.dwVolumeSerialNumber == opened.dwVolumeSerialNumber &&
         named.nFileIndexHigh == opened.nFileIndexHigh &&
         named.nFileIndexLow == opened.nFileIndexLow;
}

// `_isatty` would also say yes to NUL.
bool is_terminal(int descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) != 0;
}

std::optional<ScreenSize> screen_size(int descriptor) {
  const char* kind = std::getenv("TERM");
  if (kind != nullptr && std::string_view(kind) == "dumb") return std::nullopt;
  const HANDLE console = handle_of(descriptor);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleMode(console, &mode) == 0 ||
      SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0 ||
      GetConsoleScreenBufferInfo(console, &screen) == 0) {
    return std::nullopt;
  }
  SetConsoleOutputCP(CP_UTF8);
  return ScreenSize{screen.srWindow.Right - screen.srWindow.Left + 1,
                    screen.srWindow.Bottom - screen.srWindow.Top + 1};
}

}  // namespace cli::os

#endif
