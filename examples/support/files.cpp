#include "support/files.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <optional>
#include <system_error>
#include <thread>

#include "support/output.hpp"
#include "support/program.hpp"
#include "support/signals.hpp"
#include "support/system.hpp"
#include "wend/system/error.hpp"
#include "wend/system/file.hpp"
#include "wend/tiles/io/read.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

/// The standard stream that a name such as `/dev/stdout` stands for.
std::optional<int> stream_named(const std::string& path) {
  for (const auto& [number, name] : {std::pair{"1", "stdout"}, std::pair{"2", "stderr"}}) {
    if (path == std::string("/dev/") + name || path == std::string("/dev/fd/") + number ||
        path == std::string("/proc/self/fd/") + number) {
      return number[0] - '0';
    }
  }
  return std::nullopt;
}

/// Devices and pipes hold nothing to lose, so they are never the same as anything.
bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code failure;
  if (!fs::exists(os::path_of(a), failure)) return wend::file_behind(a) == wend::file_behind(b);
  return fs::is_regular_file(os::path_of(a), failure) &&
         fs::equivalent(os::path_of(a), os::path_of(b), failure);
}

/// True as well of boards that the reader would refuse: a mistyped one, or the start of a huge one.
bool is_mostly_cells(std::string_view text) {
  const auto count = [&](std::string_view set) {
    return std::ranges::count_if(text, [&](char c) { return set.find(c) != set.npos; });
  };
  using namespace std::string_view_literals;
  const auto digits = count("0123456789");
  const auto separators = count(" \t\r\n\0,;/|[]()-_"sv);  // UTF-16 has a zero byte beside each.
  return digits >= 4 && separators >= 3 && 4 * (digits + separators) >= 3 * std::ssize(text);
}

bool has_a_board(std::string_view text) {
  wend::tiles::BoardReader reader{wend::tiles::TextSource(text)};
  for (;;) {
    try {
      const auto board = reader.next();
      if (!board || board->cells() > 1) return board.has_value();
    } catch (const wend::Error&) {  // NOLINT(bugprone-empty-catch): a later one may be whole
    }
  }
}

/// What a regular file holds, if no picture should replace that; else null. Judges by its start.
const char* precious_contents(const std::string& path) {
  std::string text(std::size_t{1} << 18, '\0');
  std::ifstream file(os::path_of(path), std::ios::binary);
  text.resize(static_cast<std::size_t>(file.read(text.data(), std::ssize(text)).gcount()));
  if (text.starts_with("wend checkpoint\n")) return "a checkpoint";
  if (text.starts_with("WENDTABL")) return "a pattern table";
  if (text.starts_with("<!DOCTYPE html>") || text.starts_with("digraph")) return nullptr;
  return is_mostly_cells(text) || has_a_board(text) ? "a file of boards" : nullptr;
}

/// Throws now what writing would throw after the work is done.
void check_writable(const std::string& path) {
  std::error_code failure;
  const fs::file_status status = fs::status(os::path_of(path), failure);
  const fs::path wanted =
      fs::exists(status) ? os::path_of(path) : wend::file_behind(path).parent_path();
  if (fs::is_directory(status)) {
    failure = std::make_error_code(std::errc::is_a_directory);
  } else if (fs::exists(status) || failure == std::errc::no_such_file_or_directory) {
    failure.assign(os::is_writable(wanted.string()) ? 0 : errno, std::generic_category());
  }
  if (failure) throw wend::Error("cannot write " + path + ": " + failure.message());
}

}  // namespace

CommandFiles::CommandFiles(const BoardOptions& boards) {
  for (const std::string& word : boards.arguments) add_input("the input", word);
  if (!wend::tiles::named_goal(boards.goal_text)) add_input("the goal", boards.goal_text);
}

void CommandFiles::add_input(const std::string& role, const std::string& path) {
  if (path == "-") {
    inputs_.push_back({"standard input", "/dev/stdin"});
  } else if (is_file(path)) {
    inputs_.push_back({role + ' ' + path, path});
  }
}

void CommandFiles::add_output(const std::string& option, const std::string& path) {
  if (!path.empty() && !stream_named(path)) outputs_.push_back({option + ' ' + path, path});
}

void CommandFiles::add_checkpoint(const std::string& option, const std::string& path) {
  if (!path.empty()) checkpoints_.push_back({option + ' ' + path, path});
}

void CommandFiles::check() const {
  const auto refuse = [](const std::string& output, const std::string& other) {
    throw wend::Error(output + " is the same file as " + other + "; give it another name");
  };
  for (const Entry& input : inputs_) {
    if (os::is_open_as(input.path, os::standard_output)) refuse("standard output", input.role);
  }
  std::vector<Entry> taken = inputs_;
  for (const auto* written : {&checkpoints_, &outputs_}) {
    for (const Entry& file : *written) {
      for (const Entry& other : taken) {
        if (is_same_file(file.path, other.path)) refuse(file.role, other.role);
      }
      if (os::is_open_as(file.path, os::standard_input)) refuse(file.role, "standard input");
      if (os::is_open_as(file.path, os::standard_output)) refuse(file.role, "standard output");
      if (os::is_open_as(file.path, os::standard_error)) refuse(file.role, "standard error");
      taken.push_back(file);
    }
  }
  for (const Entry& output : outputs_) {
    check_writable(output.path);
    std::error_code failure;
    if (!fs::is_regular_file(os::path_of(output.path), failure)) continue;
    if (const char* contents = precious_contents(output.path)) {
      throw wend::Error(output.role + " would replace " + contents +
                        "; give another name, or remove the file first");
    }
  }
}

void write_file(const std::string& path, std::string_view text) {
  if (const auto stream = stream_named(path)) {
    return *stream == os::standard_output ? print(text) : prompt(text);
  }
  // Opening a pipe waits for its reader, and no signal would end that wait.
  struct HeldOpen {
    int descriptor = -1;
    ~HeldOpen() {
      if (descriptor >= 0) os::close(descriptor);
    }
  } pipe;
  std::error_code failure;
  while (fs::is_fifo(os::path_of(path), failure)) {
    pipe.descriptor = os::open_for_writing(path);
    if (pipe.descriptor >= 0 || errno != ENXIO) break;
    if (interrupted()) throw Quit{Exit::interrupted};
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  wend::save_file(path, text);
}

}  // namespace cli
