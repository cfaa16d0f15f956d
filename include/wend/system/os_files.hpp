// What files ask of the operating system. With WEND_PORTABLE_OS they are read and not mapped.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "wend/system/os.hpp"
#include "wend/system/when_called.hpp"

#if defined(WEND_DETAIL_POSIX)
#include <sys/stat.h>
#ifdef __APPLE__
#include <fcntl.h>
#endif
#elif defined(WEND_DETAIL_WINDOWS)
#include <io.h>
#include <share.h>
#endif

namespace wend::detail {

/// On Windows a file's name is UTF-8. MSVC's `path::string()` would use the ANSI code page, and
/// throw for a character that it lacks.
template <WhenCalled = when_called>
std::string name_of(const std::filesystem::path& path) {
#ifdef WEND_DETAIL_WINDOWS
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
#else
  return path.string();
#endif
}

/// The inverse of `name_of`. On Windows, libstdc++'s `path::string()` gives UTF-8 too.
template <WhenCalled = when_called>
std::filesystem::path path_of(const std::string& name) {
#if defined(WEND_DETAIL_WINDOWS) || (defined(_WIN32) && defined(__GLIBCXX__))
  return std::u8string(name.begin(), name.end());
#else
  return name;
#endif
}

namespace os {

#ifdef WEND_DETAIL_WINDOWS
inline HANDLE handle_of(std::FILE* file) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
}
inline std::wstring widened(std::string_view ascii) { return {ascii.begin(), ascii.end()}; }
#endif

/// Empty if it is not set.
inline std::string environment(const char* name) {
#ifdef WEND_DETAIL_WINDOWS
  std::wstring value(GetEnvironmentVariableW(widened(name).c_str(), nullptr, 0), L'\0');
  value.resize(GetEnvironmentVariableW(widened(name).c_str(), value.data(),
                                       static_cast<DWORD>(value.size())));
  return name_of(value);
#else
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): wend never sets one
  return value != nullptr ? value : "";
#endif
}

/// As `std::fopen`, with the mode "wbx" too.
inline std::FILE* open_file(const std::string& path, const char* mode) {
#ifdef WEND_DETAIL_WINDOWS
  const std::filesystem::path name = path_of(path);
  // msvcrt refuses the "x".
  if (std::string_view(mode) == "wbx") {
    const HANDLE made =
        CreateFileW(name.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, 0, nullptr);
    if (made == INVALID_HANDLE_VALUE) {
      const DWORD cause = GetLastError();
      errno = cause == ERROR_FILE_EXISTS ? EEXIST : cause == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
      return nullptr;
    }
    CloseHandle(made);
    mode = "wb";
  }
  return _wfsopen(name.c_str(), widened(mode).c_str(), _SH_DENYNO);
#elif defined(_WIN32)
  // Without Win32 or the "x", looking and creating are two steps.
  if (std::string_view(mode) != "wbx") return std::fopen(path.c_str(), mode);
  errno = EEXIST;
  std::error_code failure;
  return std::filesystem::exists(path, failure) ? nullptr : std::fopen(path.c_str(), "wb");
#else
  return std::fopen(path.c_str(), mode);
#endif
}

/// The file's first `bytes`, read-only, or null.
inline void* map_file(std::FILE* file, std::size_t bytes) {
#if defined(WEND_DETAIL_POSIX)
  void* const block = ::mmap(nullptr, bytes, PROT_READ, MAP_SHARED, fileno(file), 0);
  if (block == MAP_FAILED) return nullptr;
  ask_for_huge_pages(block, bytes);
  return block;
#elif defined(WEND_DETAIL_WINDOWS)
  const HANDLE mapping = CreateFileMappingW(handle_of(file), nullptr, PAGE_READONLY, 0, 0, nullptr);
  void* const view =
      mapping != nullptr ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, bytes) : nullptr;
  if (view == nullptr) errno = GetLastError() == ERROR_NOT_ENOUGH_MEMORY ? ENOMEM : EIO;
  if (mapping != nullptr) CloseHandle(mapping);
  return view;
#else
  void* const block = allocate_pages(bytes);
  std::rewind(file);
  if (block != nullptr && std::fread(block, 1, bytes, file) == bytes) return block;
  free_pages(block, bytes);
  return nullptr;
#endif
}

/// False if the process may not give a file that owner or group. On Windows a new file takes its
/// rights from the folder.
inline bool copy_owner([[maybe_unused]] const char* from, [[maybe_unused]] std::FILE* to) {
#ifdef WEND_DETAIL_POSIX
  struct stat old{};
  return ::stat(from, &old) == 0 && ::fchown(fileno(to), old.st_uid, old.st_gid) == 0;
#else
  return true;
#endif
}

/// Waits until what was written has reached the disk. A pipe or a terminal has none to wait for.
inline bool sync(std::FILE* file) {
  if (std::fflush(file) != 0) return false;
#if defined(WEND_DETAIL_POSIX)
#ifdef __APPLE__
  // There `fsync` leaves the data in the drive's cache. Some file systems can do no more.
  if (::fcntl(fileno(file), F_FULLFSYNC) == 0) return true;
#endif
  return ::fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
#elif defined(WEND_DETAIL_WINDOWS)
  constexpr DWORD disk = 1;  // Only <windows.h> names it.
  return GetFileType(handle_of(file)) != disk || FlushFileBuffers(handle_of(file)) != 0;
#else
  return true;
#endif
}

/// The same for the names in a folder, which syncing a file leaves out. Not every system can.
inline void sync_folder([[maybe_unused]] const char* path) {
#ifdef WEND_DETAIL_POSIX
  std::FILE* const folder = std::fopen(path, "re");
  if (folder == nullptr) return;
  sync(folder);
  static_cast<void>(std::fclose(folder));
#endif
}

}  // namespace os
}  // namespace wend::detail
