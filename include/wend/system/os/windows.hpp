// os/interface.hpp on Windows. It declares what it calls with the very types of <windows.h>, so
// that the user gets none of that header's macros, and may include it before or after.
#pragma once

#include "wend/system/file_path.hpp"
#include "wend/system/os/interface.hpp"

#ifdef WEND_DETAIL_WINDOWS

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <type_traits>

struct _MEMORYSTATUSEX;
struct _OVERLAPPED;
struct _SECURITY_ATTRIBUTES;

namespace wend::detail::win32 {

using Dword = unsigned long;
using Size = std::conditional_t<sizeof(void*) == 8, unsigned long long, unsigned long>;

extern "C" {
__declspec(dllimport) int __stdcall CloseHandle(void*);
__declspec(dllimport) void* __stdcall CreateFileMappingW(void*, _SECURITY_ATTRIBUTES*, Dword, Dword,
                                                         Dword, const wchar_t*);
__declspec(dllimport) void* __stdcall CreateFileW(const wchar_t*, Dword, Dword,
                                                  _SECURITY_ATTRIBUTES*, Dword, Dword, void*);
__declspec(dllimport) int __stdcall FlushFileBuffers(void*);
__declspec(dllimport) Dword __stdcall GetFileType(void*);
__declspec(dllimport) Dword __stdcall GetLastError();
__declspec(dllimport) int __stdcall GlobalMemoryStatusEx(_MEMORYSTATUSEX*);
__declspec(dllimport) int __stdcall LockFileEx(void*, Dword, Dword, Dword, Dword, _OVERLAPPED*);
__declspec(dllimport) void* __stdcall MapViewOfFile(void*, Dword, Dword, Dword, Size);
__declspec(dllimport) int __stdcall UnmapViewOfFile(const void*);
__declspec(dllimport) void* __stdcall VirtualAlloc(void*, Size, Dword, Dword);
__declspec(dllimport) int __stdcall VirtualFree(void*, Size, Dword);
#if defined(__MINGW32__) || defined(_DLL)
__declspec(dllimport)
#endif
std::intptr_t __cdecl _get_osfhandle(int);
}

inline constexpr Dword page_readonly = 2, page_readwrite = 4, file_map_read = 4;
inline constexpr Dword mem_commit = 0x1000, mem_reserve = 0x2000, mem_release = 0x8000;
inline constexpr Dword generic_write = 0x40000000, create_new = 1, file_type_disk = 1;
inline constexpr Dword lockfile_fail_immediately = 1, lockfile_exclusive_lock = 2;
inline constexpr Dword error_path_not_found = 3, error_not_enough_memory = 8,
                       error_lock_violation = 33, error_file_exists = 80;

struct MemoryStatus {
  Dword length = sizeof(MemoryStatus), load = 0;
  std::uint64_t physical = 0;
  std::array<std::uint64_t, 3> unused{};
  std::uint64_t address_space = 0;
  std::array<std::uint64_t, 2> rest{};
};

struct Overlapped {
  std::array<Size, 2> internal{};
  Dword offset = 0, offset_high = 0;
  void* event = nullptr;
};

inline void* handle_of(std::FILE* file) {
  return reinterpret_cast<void*>(_get_osfhandle(_fileno(file)));
}

inline std::wstring widened(std::string_view ascii) { return {ascii.begin(), ascii.end()}; }

}  // namespace wend::detail::win32

namespace wend::detail::os {

// Names go through `std::filesystem::path`, so that they are in one encoding with its own.
std::string environment(const char* name) {
  const wchar_t* value = _wgetenv(win32::widened(name).c_str());
  return value != nullptr ? std::filesystem::path(value).string() : "";
}

std::uint64_t heap_in_use() { return 0; }

std::optional<std::uint64_t> process_memory() {
  win32::MemoryStatus status;
  if (win32::GlobalMemoryStatusEx(reinterpret_cast<_MEMORYSTATUSEX*>(&status)) == 0) {
    return std::nullopt;
  }
  return status.physical < status.address_space ? status.physical : status.address_space;
}

std::optional<int> process_cores() { return std::nullopt; }

void* allocate_pages(std::size_t bytes) {
  return win32::VirtualAlloc(nullptr, bytes, win32::mem_reserve | win32::mem_commit,
                             win32::page_readwrite);
}

void* map_file(std::FILE* file, std::size_t bytes) {
  void* mapping = win32::CreateFileMappingW(win32::handle_of(file), nullptr, win32::page_readonly,
                                            0, 0, nullptr);
  void* view = mapping != nullptr ? win32::MapViewOfFile(mapping, win32::file_map_read, 0, 0, bytes)
                                  : nullptr;
  if (view == nullptr)
    errno = win32::GetLastError() == win32::error_not_enough_memory ? ENOMEM : EIO;
  if (mapping != nullptr) win32::CloseHandle(mapping);
  return view;
}

void free_pages(void* block, std::size_t /*bytes*/) {
  if (win32::VirtualFree(block, 0, win32::mem_release) == 0) win32::UnmapViewOfFile(block);
}

std::FILE* open_file(const std::string& path, const char* mode) {
  const std::filesystem::path name = path_of(path);
  // msvcrt refuses the "x".
  if (std::string_view(mode) == "wbx") {
    void* made = win32::CreateFileW(name.c_str(), win32::generic_write, 0, nullptr,
                                    win32::create_new, 0, nullptr);
    if (reinterpret_cast<std::intptr_t>(made) == -1) {
      const win32::Dword cause = win32::GetLastError();
      errno = cause == win32::error_file_exists      ? EEXIST
              : cause == win32::error_path_not_found ? ENOENT
                                                     : EACCES;
      return nullptr;
    }
    win32::CloseHandle(made);
    mode = "wb";
  }
  return _wfopen(name.c_str(), win32::widened(mode).c_str());
}

Lock try_lock(std::FILE* file) {
  // A lock also keeps readers from its bytes, so it covers one that lies past any file's end.
  win32::Overlapped place{.offset_high = 1UL << 30};
  if (win32::LockFileEx(win32::handle_of(file),
                        win32::lockfile_exclusive_lock | win32::lockfile_fail_immediately, 0, 1, 0,
                        reinterpret_cast<_OVERLAPPED*>(&place)) != 0) {
    return Lock::taken;
  }
  return win32::GetLastError() == win32::error_lock_violation ? Lock::held_by_another
                                                              : Lock::unsupported;
}

// An open file cannot lose its name, and a new one takes its rights from the folder.
bool is_named(std::FILE* /*file*/, const char* /*path*/) { return true; }
bool copy_owner(const char* /*from*/, std::FILE* /*to*/) { return true; }

bool sync(std::FILE* file) {
  void* handle = win32::handle_of(file);
  return std::fflush(file) == 0 && (win32::GetFileType(handle) != win32::file_type_disk ||
                                    win32::FlushFileBuffers(handle) != 0);
}

void sync_folder(const char* /*path*/) {}

}  // namespace wend::detail::os

#endif
