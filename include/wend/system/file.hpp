// The one routine that writes files, which never leaves one half written.
//
//   wend::save_file("tree.dot", tree.dot());
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

#include "wend/system/error.hpp"
#include "wend/system/os_files.hpp"

namespace wend {

/// The absolute path of the file that writing to `path` reaches, with every symbolic link followed.
/// The file need not exist yet. Gives `path` itself where that cannot be told.
inline std::filesystem::path file_behind(const std::string& path) {
  namespace fs = std::filesystem;
  constexpr int most_links = 40;  // As on Linux. More are taken for a loop.
  std::error_code failure;
  fs::path at = fs::absolute(detail::path_of(path), failure);
  for (int links = 0; !failure && links < most_links; ++links) {
    at = fs::canonical(at.parent_path(), failure) / at.filename();
    std::error_code is_no_link;
    const fs::path next = fs::read_symlink(at, is_no_link);
    if (!failure && is_no_link) return at;
    at = at.parent_path() / next;
  }
  return detail::path_of(path);
}

namespace detail {

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// Null where it fails, with the cause in `errno`.
inline File open_file(const std::string& path, const char* mode) {
  return File(os::open_file(path, mode));
}

/// Follows a file's name, and is followed by more, while the file is being written.
inline constexpr const char* unfinished_suffix = ".part";

using FilePieces = std::initializer_list<std::span<const std::byte>>;

inline std::error_code last_file_error() {
  return {errno != 0 ? errno : EIO, std::generic_category()};
}

/// Writes, and waits for the disk. A null file gives the reason why it did not open.
inline std::error_code write_pieces(const File& file, FilePieces pieces) {
  if (!file) return last_file_error();
  for (const auto piece : pieces) {
    if (!piece.empty() && std::fwrite(piece.data(), 1, piece.size(), file.get()) != piece.size()) {
      return last_file_error();
    }
  }
  return os::sync(file.get()) ? std::error_code() : last_file_error();
}

/// A new file beside the target, locked for as long as it is open. It is null if none can be made.
struct Draft {
  /// Takes the first name that no other writer is using. A draft that nobody has locked was left by
  /// a killed process, and makes way.
  explicit Draft(const std::string& target) {
    constexpr int most_tries = 1000;
    for (int tries = 0, number = 0; tries < most_tries; ++tries) {
      path = target + unfinished_suffix + "-wend" + std::to_string(number);
      file = open_file(path, "wbx");
      if (file) {
        // Until it is locked, another writer may take it for one that was left.
        const bool is_taken = os::try_lock(file.get()) == os::Lock::held_by_another;
        if (!is_taken && os::is_named(file.get(), path.c_str())) return;
        file.reset();
      } else if (errno != EEXIST) {
        return;
      } else if (!remove_if_left(path)) {
        ++number;
      }
    }
  }

  std::string path;
  File file;

 private:
  static bool remove_if_left(const std::string& name) {
    File left = open_file(name, "r+b");
    if (!left || os::try_lock(left.get()) != os::Lock::taken) return false;
    if (!os::is_named(left.get(), name.c_str())) return true;
    if (!os::can_remove_open_files) left.reset();
    std::error_code failure;
    return std::filesystem::remove(path_of(name), failure);
  }
};

/// Writes into the file that is there, and puts its old bytes back if that fails.
inline std::error_code overwrite_file(const std::string& path, FilePieces pieces) {
  std::error_code failure;
  const std::uintmax_t old_size = std::filesystem::file_size(path_of(path), failure);
  if (failure) return failure;
  std::vector<std::byte> old(static_cast<std::size_t>(old_size));
  const File file = open_file(path, "rb");
  if (!file || (!old.empty() && std::fread(old.data(), 1, old.size(), file.get()) != old.size())) {
    return last_file_error();
  }

  std::uintmax_t size = 0;
  for (const auto piece : pieces) size += piece.size();
  failure = write_pieces(open_file(path, "r+b"), pieces);
  if (failure) std::ignore = write_pieces(open_file(path, "r+b"), {old});
  std::error_code not_resized;
  std::filesystem::resize_file(path_of(path), failure ? old_size : size, not_resized);
  return failure ? failure : not_resized;
}

/// Writes the pieces to a draft beside the file and renames that, so that `path` is always either
/// the old file or the whole new one. `save_file` says what is kept.
[[nodiscard]] inline std::error_code replace_file(const std::string& path, FilePieces pieces) {
  namespace fs = std::filesystem;
  std::error_code failure;
  const fs::file_status status = fs::status(path_of(path), failure);
  if (!fs::status_known(status)) return failure;
  const fs::path target = file_behind(path);
  const bool exists = fs::exists(status);
  // A device, a pipe or an open file that has lost its name has no old text to keep.
  if (exists && !(fs::is_regular_file(status) && fs::equivalent(path_of(path), target, failure))) {
    return write_pieces(open_file(path, "wb"), pieces);
  }
  if (exists && !open_file(path, "ab")) return last_file_error();

  Draft draft(target.string());
  if (!draft.file) return exists ? overwrite_file(path, pieces) : last_file_error();
  // Renaming would part the file from its hard links, or from an owner that cannot be copied.
  const bool can_rename = !exists || (fs::hard_link_count(path_of(path), failure) == 1 &&
                                      os::copy_owner(path.c_str(), draft.file.get()));
  if (exists) fs::permissions(path_of(draft.path), status.permissions(), failure);
  failure = write_pieces(draft.file, pieces);
  if (!os::can_remove_open_files) draft.file.reset();
  bool is_renamed = false;
  if (!failure) {
    if (can_rename) fs::rename(path_of(draft.path), target, failure);
    is_renamed = can_rename && !failure;
    // Should the process die while it overwrites, the draft is left whole.
    if (exists && !is_renamed) failure = overwrite_file(path, pieces);
    if (is_renamed) draft.file.reset();  // Its lock is the file's now.
    os::sync_folder(target.parent_path().string().c_str());
  }
  std::error_code ignored;
  if (!is_renamed) fs::remove(path_of(draft.path), ignored);
  return failure;
}

}  // namespace detail

/// Makes `text` the contents of a file. An older file keeps its symbolic and hard links, its owner
/// and its mode. Throws `Error` if the file cannot be written, and then the older one is whole.
inline void save_file(const std::string& path, std::string_view text) {
  if (const auto failure = detail::replace_file(path, {std::as_bytes(std::span(text))})) {
    detail::fail(Error("cannot write " + path + ": " + failure.message()));
  }
}

}  // namespace wend
