// Files that are never seen half written.
#pragma once

#include <cerrno>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <system_error>

#include "wend/core/os.hpp"
#include "wend/core/random.hpp"

namespace wend::detail {

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// Null where it fails, with the cause in `errno`.
inline File open_file(const std::string& path, const char* mode) {
  return File(std::fopen(path.c_str(), mode));
}

/// Follows a file's name, and is followed by a number, while the file is being written.
inline constexpr const char* unfinished_suffix = ".part";

/// Writes the pieces under another name, waits for the disk and renames, so that `path` is always
/// either the old file or the whole new one. A symbolic link is followed, where renaming alone
/// would replace it.
[[nodiscard]] inline std::error_code replace_file(
    const std::string& path, std::initializer_list<std::span<const std::byte>> pieces) {
  std::error_code failure;
  const std::filesystem::path target =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, failure), failure);
  if (failure) return failure;
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  const std::string draft = target.string() + unfinished_suffix +
                            std::to_string(mix(static_cast<std::uint64_t>(now)) >> 32);
  File file = open_file(draft, "wbx");
  if (!file) return {errno, std::generic_category()};

  bool written = true;
  for (const auto piece : pieces) {
    written = written && (piece.empty() ||
                          std::fwrite(piece.data(), 1, piece.size(), file.get()) == piece.size());
  }
  if (written && os::sync(file.get()) && std::fclose(file.release()) == 0) {
    std::filesystem::rename(draft, target, failure);
  } else {
    failure.assign(errno != 0 ? errno : EIO, std::generic_category());
  }
  if (!failure) {
    os::sync_folder(target.parent_path().string().c_str());
    return {};
  }
  file.reset();
  static_cast<void>(std::remove(draft.c_str()));
  return failure;
}

}  // namespace wend::detail
