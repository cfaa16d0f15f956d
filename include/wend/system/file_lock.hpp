// A lock that processes share. With WEND_PORTABLE_OS nothing is locked.
#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>

#include "wend/system/file.hpp"

#ifdef WEND_DETAIL_POSIX
#include <fcntl.h>
#include <sys/file.h>
#endif

namespace wend::detail {
namespace os {

/// Windows neither removes a file that is open, nor renames another over it.
#ifdef _WIN32
inline constexpr bool can_remove_open_files = false;
#else
inline constexpr bool can_remove_open_files = true;
#endif

enum class Lock : std::uint8_t { taken, held_by_another, unsupported };

/// Asks for an exclusive lock that lasts until the file is closed or the process dies.
inline Lock try_lock([[maybe_unused]] std::FILE* file) {
#if defined(WEND_DETAIL_POSIX)
  ::fcntl(fileno(file), F_SETFD, FD_CLOEXEC);  // A child process would keep the lock alive.
  if (::flock(fileno(file), LOCK_EX | LOCK_NB) == 0) return Lock::taken;
  return errno == EWOULDBLOCK ? Lock::held_by_another : Lock::unsupported;
#elif defined(WEND_DETAIL_WINDOWS)
  // A lock also keeps readers from its bytes, so it covers one that lies past any file's end.
  OVERLAPPED place{};
  place.OffsetHigh = 1UL << 30;
  constexpr DWORD mode = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
  if (LockFileEx(handle_of(file), mode, 0, 1, 0, &place) != 0) return Lock::taken;
  return GetLastError() == ERROR_LOCK_VIOLATION ? Lock::held_by_another : Lock::unsupported;
#else
  return Lock::unsupported;
#endif
}

/// Whether the path still leads to this open file. On Windows an open file cannot lose its name.
inline bool is_named([[maybe_unused]] std::FILE* file, [[maybe_unused]] const char* path) {
#ifdef WEND_DETAIL_POSIX
  struct stat opened{};
  struct stat named{};
  return ::fstat(fileno(file), &opened) == 0 && ::stat(path, &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
#else
  return true;
#endif
}

}  // namespace os

/// Follows a file's name in the name of the empty file that `FileLock` locks.
inline constexpr const char* lock_suffix = ".lock";

/// Keeps every other `FileLock`, of any process, from a file under any of its names, until this one
/// is destroyed or its process dies. The file need not exist, and may be replaced meanwhile.
class FileLock {
 public:
  FileLock() = default;
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock() {
    if (marker_) remove_marker(std::move(marker_));
  }

  /// Never waits. False only while another holds the lock: where none can be had, as in a folder
  /// that cannot be written or a file system without locks, it gives true, and `is_held` does not.
  [[nodiscard]] bool try_lock(const std::string& path) {
    // A marker beside the file is locked, since a lock on the file is lost when a draft replaces
    // it, and on an SMB mount keeps even its holder from opening it again. Only a file with hard
    // links, each of which has another marker, is locked too.
    std::error_code failure;
    const bool locks_file = os::can_remove_open_files &&
                            std::filesystem::is_regular_file(path_of(path), failure) &&
                            std::filesystem::hard_link_count(path_of(path), failure) > 1;
    File file = locks_file ? open_file(path, "rb") : nullptr;
    if (file && os::try_lock(file.get()) == os::Lock::held_by_another) return false;
    marker_path_ = name_of(file_behind(path)) + lock_suffix;
    while (!marker_) {
      const bool is_new = !std::filesystem::exists(path_of(marker_path_), failure);
      File marker = open_file(marker_path_, "ab");
      if (!marker) break;
      const os::Lock lock = os::try_lock(marker.get());
      if (lock == os::Lock::held_by_another) return false;
      if (lock == os::Lock::unsupported) {
        if (is_new) remove_marker(std::move(marker));
        break;
      }
      // The last holder may have removed it between the opening and the locking.
      if (os::is_named(marker.get(), marker_path_.c_str())) marker_ = std::move(marker);
    }
    file_ = std::move(file);
    return true;
  }

  [[nodiscard]] bool is_held() const { return marker_ != nullptr; }

 private:
  void remove_marker(File marker) const {
    if (!os::can_remove_open_files) marker.reset();
    std::error_code failure;
    if (std::filesystem::is_empty(path_of(marker_path_), failure)) {
      std::filesystem::remove(path_of(marker_path_), failure);
    }
  }

  std::string marker_path_;
  File marker_;
  File file_;
};

}  // namespace wend::detail
