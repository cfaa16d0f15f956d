#include "support/input.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <system_error>
#include <utility>

#include "support/program.hpp"
#include "support/signals.hpp"
#include "support/system.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/io/escape.hpp"

namespace cli {
namespace {

[[noreturn]] void cannot_read(const std::string& name, int cause) {
  throw wend::Error("cannot read " + name + ": " + std::generic_category().message(cause));
}

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

/// So that a mistyped name is reported as a missing file, and never read as a board.
bool looks_like_name(std::string_view word) {
  const std::size_t dot = word.rfind('.');
  const bool has_extension = dot != word.npos && dot + 2 < word.size() &&
                             is_letter(word[dot + 1]) && is_letter(word[dot + 2]) &&
                             word.find_first_of("([") == word.npos;
  const bool is_one_word = word.find_first_of(" \t\n,;") == word.npos;
  const bool has_letter = std::any_of(word.begin(), word.end(), [](char c) {
    return is_letter(c) && std::string_view("abcdefxABCDEFX").find(c) == std::string_view::npos;
  });
  return (has_extension && word.find('\n') == word.npos) || word.starts_with('/') ||
         (is_one_word && (has_letter || word.find_first_of("0123456789") == word.npos) &&
          word.size() > 1);
}

}  // namespace

Input Input::file(const std::string& path) {
  Input input;
  input.name_ = path == "-" ? "standard input" : path;
  std::error_code failure;
  if (std::filesystem::is_directory(os::path_of(path == "-" ? "/dev/stdin" : path), failure)) {
    throw wend::Error(input.name_ + " is a folder; name the files in it");
  }
  const int descriptor =
      path == "-" ? os::duplicate(os::standard_input) : os::open_for_reading(path);
  if (descriptor < 0) cannot_read(input.name_, errno);
  input.descriptor_ = {new int(descriptor), [](const int* owned) {
                         os::close(*owned);
                         delete owned;
                       }};
  return input;
}

Input Input::file_or_text(const std::string& word) {
  if (names_file(word)) return file(word);
  return text(word, wend::tiles::in_quotes(word));
}

Input Input::text(std::string text, std::string name) {
  Input input;
  input.name_ = std::move(name);
  input.text_ = std::move(text);
  return input;
}

wend::tiles::TextSource Input::source() const {
  if (!descriptor_) {
    return wend::tiles::TextSource(
        [text = text_, at = std::size_t{0}](std::span<char> buffer) mutable {
          const std::size_t size = text.copy(buffer.data(), buffer.size(), at);
          at += size;
          return size;
        });
  }
  const auto read_some = [descriptor = descriptor_, name = name_](std::span<char> buffer) {
    for (;;) {
      is_readable(*descriptor, -1);
      if (interrupted()) throw Quit{Exit::interrupted};
      const std::ptrdiff_t size = os::read(*descriptor, buffer);
      if (size >= 0) return static_cast<std::size_t>(size);
      if (errno != EINTR && errno != EAGAIN) cannot_read(name, errno);
    }
  };
  // The lines of a pasted board arrive one by one, but quickly.
  constexpr int patience_ms = 20;
  return wend::tiles::TextSource(
      read_some, [descriptor = descriptor_] { return !is_readable(*descriptor, patience_ms); });
}

bool names_file(const std::string& word) {
  return word == "-" || is_file(word) || looks_like_name(word);
}

bool Input::is_ready() const { return !descriptor_ || is_readable(*descriptor_, 0); }

bool is_file(const std::string& path) { return os::exists(path); }

bool input_is_terminal() { return os::is_terminal(os::standard_input); }

}  // namespace cli
