#include "support/output.hpp"

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <system_error>

#include "support/signals.hpp"
#include "support/system.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/io/escape.hpp"

namespace cli {
namespace {

struct Streams {
  std::string pending;
  std::string program;
  bool shows_status = false;
  bool is_silent = false;
};

Streams& streams() {
  static Streams all;
  return all;
}

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty() && !streams().is_silent) {
    const std::ptrdiff_t written = os::write(descriptor, text);
    if (written < 0 && errno != EINTR) return false;
    text.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
  return true;
}

/// To three figures, in the first unit that leaves fewer than a thousand.
template <std::size_t N>
std::string in_units(double value, const std::array<const char*, N>& units, double step) {
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < N; ++unit) value /= step;
  const int decimals = unit == 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
  std::array<char, 64> text{};
  static_cast<void>(
      std::snprintf(text.data(), text.size(), "%.*f%s", decimals, value, units[unit]));
  return text.data();
}

}  // namespace

void print(std::string_view text) {
  constexpr std::size_t buffer_bytes = 1 << 16;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, buffer_bytes);
    text.remove_prefix(piece.size());
    if (streams().pending.append(piece).size() >= buffer_bytes) flush();
  }
}

void flush() {
  std::string& pending = streams().pending;
  if (pending.empty()) return;
  show_status({});
  const bool written = write_all(os::standard_output, pending);
  pending.clear();
  // After a hang-up the terminal is gone, and the files are still to be written.
  if (written || (errno == EIO && interrupted())) return;
  if (errno == EPIPE) throw PipeClosed{};
  throw wend::Error("cannot write the output: " + std::generic_category().message(errno));
}

void name_messages(const char* program) { streams().program = program; }

void message(std::string_view text) {
  prompt(streams().program + ": " + wend::tiles::escaped(text) + '\n');
}

void prompt(std::string_view text) {
  show_status({});
  write_all(os::standard_error, text);
}

void show_status(std::string_view text) {
  if (text.empty() && !streams().shows_status) return;
  streams().shows_status = !text.empty();
  write_all(os::standard_error, std::string("\r").append(text).append("\x1b[K"));
}

void fall_silent() { streams().is_silent = true; }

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
