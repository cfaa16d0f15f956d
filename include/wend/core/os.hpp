// Every call to the operating system, each with a portable fallback.
// Define WEND_PORTABLE_OS to use the fallbacks alone.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>

#if !defined(WEND_PORTABLE_OS) && (defined(__unix__) || defined(__APPLE__))
#define WEND_DETAIL_POSIX 1
#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#define WEND_DETAIL_MALLINFO 1
#include <malloc.h>
#endif
#else
#define WEND_DETAIL_POSIX 0
#endif

namespace wend::detail::os {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// Empty if it is not set.
inline std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): wend never sets one
  return value != nullptr ? value : "";
}

/// The bytes that the process has from `malloc`; 0 where that cannot be known. May be slow.
inline std::uint64_t heap_in_use() {
#ifdef WEND_DETAIL_MALLINFO
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

#if WEND_DETAIL_POSIX

/// The least of the machine's memory and the process's limits on its address space and data.
inline std::optional<std::uint64_t> process_memory() {
  const long pages = sysconf(_SC_PHYS_PAGES);
  if (pages <= 0) return std::nullopt;
  auto bytes =
      static_cast<std::uint64_t>(pages) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur < bytes) bytes = limit.rlim_cur;
  }
  return bytes;
}

/// The cores that this process may be scheduled on.
inline std::optional<int> process_cores() {
#ifdef CPU_COUNT
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) == 0) return CPU_COUNT(&set);
#endif
  const long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? std::optional(static_cast<int>(online)) : std::nullopt;
}

/// Zeroed pages, or null. A block of a huge page or more starts on one and asks for them.
inline void* allocate_pages(std::size_t bytes) {
  const std::size_t slack = bytes >= huge_page ? huge_page : 0;
  void* block =
      mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return nullptr;
  if (slack == 0) return block;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t head = -reinterpret_cast<std::uintptr_t>(block) % huge_page;
  char* start = static_cast<char*>(block) + head;
  if (head != 0) munmap(block, head);
  munmap(start + (bytes + page - 1) / page * page, slack - head);
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, MADV_HUGEPAGE);
#endif
  return start;
}

inline void free_pages(void* block, std::size_t bytes) { munmap(block, bytes); }

/// The file's first `bytes`, read-only, or null. Release with `free_pages`.
inline void* map_file(std::FILE* file, std::size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, fileno(file), 0);
  if (block == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

/// Takes an exclusive lock that lasts until the file is closed or the process dies.
/// False only when another holds it; a file system without locks counts as success.
inline bool try_lock(std::FILE* file) {
  fcntl(fileno(file), F_SETFD, FD_CLOEXEC);  // A child process would keep the lock alive.
  return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

/// Whether the path still leads to this open file.
inline bool is_named(std::FILE* file, const char* path) {
  struct stat opened{};
  struct stat named{};
  return fstat(fileno(file), &opened) == 0 && stat(path, &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/// False if the process may not give a file that owner or group.
inline bool copy_owner(const char* from, std::FILE* to) {
  struct stat old{};
  return stat(from, &old) == 0 && fchown(fileno(to), old.st_uid, old.st_gid) == 0;
}

/// Waits until what was written has reached the disk. A pipe or a terminal has none to wait for.
inline bool sync(std::FILE* file) {
  return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

/// The same for the names in a folder, which syncing a file leaves out. Not every system can.
inline void sync_folder(const char* path) {
  const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

#else

inline std::optional<std::uint64_t> process_memory() { return std::nullopt; }
inline std::optional<int> process_cores() { return std::nullopt; }
inline void* allocate_pages(std::size_t bytes) { return std::calloc(bytes, 1); }
inline void free_pages(void* block, std::size_t /*bytes*/) { std::free(block); }
inline void* map_file(std::FILE* file, std::size_t bytes) {
  void* block = allocate_pages(bytes);
  std::rewind(file);
  if (block != nullptr && std::fread(block, 1, bytes, file) == bytes) return block;
  std::free(block);
  return nullptr;
}
inline bool try_lock(std::FILE* /*file*/) { return true; }
inline bool is_named(std::FILE* /*file*/, const char* /*path*/) { return true; }
inline bool copy_owner(const char* /*from*/, std::FILE* /*to*/) { return true; }
inline bool sync(std::FILE* file) { return std::fflush(file) == 0; }
inline void sync_folder(const char* /*path*/) {}

#endif

}  // namespace wend::detail::os
