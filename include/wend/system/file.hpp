// The one routine that writes files, which never leaves one half written.
//
//   wend::save_file("tree.dot", tree.dot());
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
#include <string_view>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

#include "wend/system/error.hpp"
#include "wend/system/mix.hpp"
#include "wend/system/os_files.hpp"
#include "wend/system/when_called.hpp"

namespace wend {

/// The absolute path of the file that writing to `path` reaches, with every symbolic link followed.
/// The file need not exist yet. Gives `path` itself where that cannot be told.
template <detail::WhenCalled = detail::when_called>
std::filesystem::path file_behind(const std::string& path) {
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
template <WhenCalled = when_called>
File open_file(const std::string& path, const char* mode) {
  return File(os::open_file(path, mode));
}

/// Follows a file's name, and is followed by a number, while the file is being written.
inline constexpr const char* unfinished_suffix = ".part";

using FilePieces = std::initializer_list<std::span<const std::byte>>;

inline std::error_code last_file_error() {
  return {errno != 0 ? errno : EIO, std::generic_category()};
}

/// Writes, waits for the disk and closes. A null file gives the reason why it did not open.
template <WhenCalled = when_called>
std::error_code write_pieces(File file, FilePieces pieces) {
  if (!file) return last_file_error();
  for (const auto piece : pieces) {
    if (!piece.empty() && std::fwrite(piece.data(), 1, piece.size(), file.get()) != piece.size()) {
      return last_file_error();
    }
  }
  const bool written = os::sync(file.get()) && std::fclose(file.release()) == 0;
  return written ? std::error_code() : last_file_error();
}

template <WhenCalled = when_called>
std::string new_draft_name(const std::filesystem::path& target) {
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  const std::uint64_t number = mix(static_cast<std::uint64_t>(now)) >> 32 | 1U << 31;
  return name_of(target) + unfinished_suffix + std::to_string(number);
}

/// Removes the drafts that killed processes left. A short number, as of a split archive, is no
/// draft's.
template <WhenCalled = when_called>
void remove_drafts(const std::filesystem::path& target) {
  namespace fs = std::filesystem;
  constexpr std::size_t least_digits = 7;
  const auto prefix = (target.filename() += unfinished_suffix).native();
  std::error_code failure;
  for (fs::directory_iterator at(target.parent_path(), failure);
       !failure && at != fs::directory_iterator(); at.increment(failure)) {
    const auto name = at->path().filename().native();
    if (!name.starts_with(prefix) || name.size() < prefix.size() + least_digits) continue;
    if (name.find_first_not_of(fs::path("0123456789").native(), prefix.size()) != name.npos)
      continue;
    std::error_code ignored;
    fs::remove(at->path(), ignored);
  }
}

/// Writes into the file that is there, and puts its old bytes back if that fails.
template <WhenCalled = when_called>
std::error_code overwrite_file(const std::string& path, FilePieces pieces) {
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
template <WhenCalled = when_called>
[[nodiscard]] std::error_code replace_file(const std::string& path, FilePieces pieces) {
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

  remove_drafts(target);
  for (;;) {
    const std::string draft = new_draft_name(target);
    File file = open_file(draft, "wbx");
    if (!file) return exists ? overwrite_file(path, pieces) : last_file_error();
    // Renaming would part the file from its hard links, or from an owner that cannot be copied.
    const bool can_rename = !exists || (fs::hard_link_count(path_of(path), failure) == 1 &&
                                        os::copy_owner(path.c_str(), file.get()));
    if (exists) fs::permissions(path_of(draft), status.permissions(), failure);
    failure = write_pieces(std::move(file), pieces);
    if (!failure) {
      if (can_rename) fs::rename(path_of(draft), target, failure);
      // Another writer of this file has taken the draft for one that was left.
      if (failure == std::errc::no_such_file_or_directory) continue;
      // Should the process die while it overwrites, the draft is left whole.
      if (exists && (!can_rename || failure)) failure = overwrite_file(path, pieces);
      os::sync_folder(name_of(target.parent_path()).c_str());
    }
    std::error_code is_gone;
    fs::remove(path_of(draft), is_gone);
    return failure;
  }
}

}  // namespace detail

/// Makes `text` the contents of a file. An older file keeps its symbolic and hard links, its owner
/// and its mode. Throws `Error` if the file cannot be written, and then the older one is whole.
template <detail::WhenCalled = detail::when_called>
void save_file(const std::string& path, std::string_view text) {
  if (const auto failure = detail::replace_file(path, {std::as_bytes(std::span(text))})) {
    detail::fail(Error("cannot write " + path + ": " + failure.message()));
  }
}

}  // namespace wend
