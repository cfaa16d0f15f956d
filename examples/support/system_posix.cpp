#ifndef _WIN32

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string_view>

#include "support/system.hpp"

namespace cli::os {

void prepare_streams() {
  for (const int stream : {standard_input, standard_output, standard_error}) {
    // `open` takes the lowest free number. Opened the wrong way round, it fails as a closed one
    // does.
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", stream == standard_input ? O_WRONLY : O_RDONLY);
  }
}

std::filesystem::path path_of(const std::string& name) { return name; }

int open_for_reading(const std::string& path) { return open(path.c_str(), O_RDONLY | O_NONBLOCK); }
int open_for_writing(const std::string& path) { return open(path.c_str(), O_WRONLY | O_NONBLOCK); }
int duplicate(int descriptor) { return dup(descriptor); }
void close(int descriptor) { ::close(descriptor); }

std::ptrdiff_t read(int descriptor, std::span<char> buffer) {
  return ::read(descriptor, buffer.data(), buffer.size());
}

bool is_closed_pipe(int cause) { return cause == EPIPE; }

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }
bool is_writable(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

bool is_open_as(const std::string& path, int descriptor) {
  struct stat named{};
  struct stat opened{};
  return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 &&
         S_ISREG(named.st_mode) && named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

bool is_terminal(int descriptor) { return isatty(descriptor) == 1; }

std::optional<ScreenSize> screen_size(int descriptor) {
  const char* kind = std::getenv("TERM");  // NOLINT(concurrency-mt-unsafe): no thread sets one
  if (!is_terminal(descriptor) || (kind != nullptr && std::string_view(kind) == "dumb")) {
    return std::nullopt;
  }
  winsize size{};
  ioctl(descriptor, TIOCGWINSZ, &size);
  return ScreenSize{size.ws_col, size.ws_row};
}

}  // namespace cli::os

#endif
