#include "support/output.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <cstddef>
#include <cstdio>
#include <limits>
#include <system_error>

#include "support/signals.hpp"
#include "support/system.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/io/escape.hpp"

namespace cli {
namespace {

struct Streams {
  std::string program;
  bool shows_status = false;
  bool is_silent = false;
};

Streams& streams() {
  static Streams all;
  return all;
}

/// Nothing is to be done if a message cannot be written.
void write_error(std::string_view text) {
  if (!streams().is_silent) static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

void fail_to_write() {
  const int cause = errno;
  // After a hang-up the terminal is gone, and the files are still to be written.
  if (cause == EIO && interrupted()) return;
  if (os::is_closed_pipe(cause)) throw PipeClosed{};
  throw wend::Error("cannot write the output: " + std::generic_category().message(cause));
}

/// To three figures, in the first unit that leaves fewer than a thousand.
template <std::size_t N>
std::string in_units(double value, const std::array<const char*, N>& units, double step) {
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < N; ++unit) value /= step;
  const int decimals = unit == 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
  return fixed(value, decimals) + units[unit];
}

}  // namespace

void print(std::string_view text) {
  if (text.empty() || streams().is_silent) return;
  show_status({});
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

void flush() {
  show_status({});
  if (std::fflush(stdout) != 0) fail_to_write();
}

void name_messages(const char* program) { streams().program = program; }

void message(std::string_view text) {
  prompt(streams().program + ": " + wend::tiles::escaped(text) + '\n');
}

void prompt(std::string_view text) {
  show_status({});
  write_error(text);
}

void show_status(std::string_view text) {
  if (text.empty() && !streams().shows_status) return;
  streams().shows_status = !text.empty();
  write_error(std::string("\r").append(text).append("\x1b[K"));
}

void fall_silent() { streams().is_silent = true; }

std::string fixed(double number, int decimals) {
  // Room for the largest number, with its sign, its point and up to 16 decimals.
  std::array<char, std::numeric_limits<double>::max_exponent10 + 19> text{};
  char* const first = text.data();
  return {
      first,
      std::to_chars(first, first + text.size(), number, std::chars_format::fixed, decimals).ptr};
}

std::string grouped(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t at = text.size(); at > 3;) text.insert(at -= 3, 1, ',');
  return text;
}

std::string counted(std::uint64_t count, const std::string& noun) {
  return grouped(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string brief_count(double count) {
  return in_units(count, std::array{"", " k", " M", " G", " T", " P"}, 1000);
}

std::string brief_seconds(double seconds) {
  if (seconds < 120) return in_units(seconds * 1e6, std::array{" us", " ms", " s"}, 1000);
  const auto minutes = static_cast<std::uint64_t>(seconds / 60);
  if (minutes < 120) return std::to_string(minutes) + " min";
  return grouped(minutes / 60) + " h " + std::to_string(minutes % 60) + " min";
}

std::string brief_bytes(std::uint64_t bytes) {
  return in_units(static_cast<double>(bytes), std::array{" bytes", " KiB", " MiB", " GiB", " TiB"},
                  1024);
}

}  // namespace cli
