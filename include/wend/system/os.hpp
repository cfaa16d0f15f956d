// What a search asks of the operating system: memory and cores. Files are in os_files.hpp, so that
// only their users get those headers. Define WEND_PORTABLE_OS to use the standard library alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "wend/system/win32.hpp"

// Emscripten passes for Unix, but only imitates pages and locks, and refuses a partial `munmap`.
#if defined(WEND_PORTABLE_OS) || defined(__EMSCRIPTEN__)
#define WEND_DETAIL_PORTABLE_OS
#elif defined(_WIN32)
#define WEND_DETAIL_WINDOWS
#elif defined(__unix__) || defined(__APPLE__)
#define WEND_DETAIL_POSIX
#else
#define WEND_DETAIL_PORTABLE_OS
#endif

#if defined(WEND_DETAIL_POSIX)
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#define WEND_DETAIL_MALLINFO
#include <malloc.h>
#endif
#elif defined(__EMSCRIPTEN__)
#include <emscripten/heap.h>
#include <malloc.h>
#endif

namespace wend::detail::os {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// Whether `allocate_pages` goes to the system, and not to the heap.
#ifdef WEND_DETAIL_PORTABLE_OS
inline constexpr bool has_pages = false;
#else
inline constexpr bool has_pages = true;
#endif

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// The bytes that the process has from `malloc`; 0 where that cannot be known. May be slow.
inline std::uint64_t heap_in_use() {
#if defined(WEND_DETAIL_MALLINFO)
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#elif defined(__EMSCRIPTEN__)
  return static_cast<std::size_t>(mallinfo().uordblks);
#else
  return 0;
#endif
}

/// The least of the machine's memory and the process's limits on its address space and data.
inline std::optional<std::uint64_t> process_memory() {
#if defined(WEND_DETAIL_POSIX)
  const long pages = ::sysconf(_SC_PHYS_PAGES);
  if (pages <= 0) return std::nullopt;
  auto bytes =
      static_cast<std::uint64_t>(pages) * static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    struct rlimit limit{};
    if (::getrlimit(resource, &limit) == 0 && limit.rlim_cur < bytes) bytes = limit.rlim_cur;
  }
  return bytes;
#elif defined(WEND_DETAIL_WINDOWS)
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  if (GlobalMemoryStatusEx(&status) == 0) return std::nullopt;
  return status.ullTotalPhys;
#elif defined(__EMSCRIPTEN__)
  return emscripten_get_heap_max();
#else
  return std::nullopt;
#endif
}

/// The cores that this process may be scheduled on, where the system has such a set.
inline std::optional<int> process_cores() {
#if defined(WEND_DETAIL_POSIX) && defined(CPU_COUNT)
  cpu_set_t set;
  if (::sched_getaffinity(0, sizeof set, &set) == 0) return CPU_COUNT(&set);
#endif
  return std::nullopt;
}

#ifdef WEND_DETAIL_POSIX
inline void ask_for_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  ::madvise(block, bytes, MADV_HUGEPAGE);
#endif
}
#endif

/// Zeroed pages, or null. They are huge ones, where there are any.
inline void* allocate_pages(std::size_t bytes) {
#if defined(WEND_DETAIL_POSIX)
  // To start on a huge page, take one more than is needed and give both ends back.
  if (bytes + huge_page < bytes) return nullptr;
  void* const block =
      ::mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (block == MAP_FAILED) return nullptr;
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  const std::size_t head = (0 - reinterpret_cast<std::uintptr_t>(block)) % huge_page;
  char* const start = static_cast<char*>(block) + head;
  if (head != 0) ::munmap(block, head);
  ::munmap(start + (bytes + page - 1) / page * page, huge_page - head);
  ask_for_huge_pages(start, bytes);
  return start;
#elif defined(WEND_DETAIL_WINDOWS)
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
#else
  return std::calloc(bytes, 1);
#endif
}

/// Releases what `allocate_pages` or `map_file` gave.
inline void free_pages(void* block, [[maybe_unused]] std::size_t bytes) {
#if defined(WEND_DETAIL_POSIX)
  ::munmap(block, bytes);
#elif defined(WEND_DETAIL_WINDOWS)
  if (VirtualFree(block, 0, MEM_RELEASE) == 0) UnmapViewOfFile(block);
#else
  std::free(block);
#endif
}

}  // namespace wend::detail::os
