#pragma once

#include <filesystem>
#include <string>

namespace wend::detail {

/// The inverse of `path::string()`. On Windows, libstdc++ writes UTF-8 there, yet some versions
/// would read each byte back as a character.
inline std::filesystem::path path_of(const std::string& name) {
#if defined(_WIN32) && defined(__GLIBCXX__)
  return std::u8string(name.begin(), name.end());
#else
  return name;
#endif
}

}  // namespace wend::detail
