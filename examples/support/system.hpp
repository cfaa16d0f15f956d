// The programs' calls to the operating system: system_posix.cpp or system_windows.cpp has them.
// Where one fails, it leaves the cause in `errno`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace cli::os {

inline constexpr int standard_input = 0, standard_output = 1, standard_error = 2;

/// Makes the standard streams carry bytes unchanged, and keeps the next file or pipe that is opened
/// from becoming one that was closed.
void prepare_streams();

/// Names are in UTF-8, which not every `std::filesystem::path` assumes.
std::filesystem::path path_of(const std::string& name);

/// A descriptor, or -1. Neither waits for the other end of a named pipe.
int open_for_reading(const std::string& path);
int open_for_writing(const std::string& path);
int duplicate(int descriptor);
void close(int descriptor);

/// The bytes that were read, or -1.
std::ptrdiff_t read(int descriptor, std::span<char> buffer);
/// Whether this cause of a failed write to standard output means that nobody reads it any more.
bool is_closed_pipe(int cause);

bool exists(const std::string& path);
bool is_writable(const std::string& path);
/// Whether the path leads to the regular file that is open there.
bool is_open_as(const std::string& path, int descriptor);

bool is_terminal(int descriptor);

struct ScreenSize {
  int columns = 0;  ///< 0 where the terminal does not say.
  int rows = 0;
};
/// Nothing unless this is a terminal that takes escape codes.
std::optional<ScreenSize> screen_size(int descriptor);

}  // namespace cli::os
