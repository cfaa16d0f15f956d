// os/interface.hpp on Linux, macOS and the BSDs.
#pragma once

#include "wend/system/os/interface.hpp"

#ifdef WEND_DETAIL_POSIX

#include <cerrno>
#include <cstdlib>

#include "wend/system/os/libc.hpp"

#ifdef __linux__
#include <sched.h>  // <thread> includes it anyway.
#endif
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#define WEND_DETAIL_MALLINFO
#include <malloc.h>
#endif

namespace wend::detail::os {

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): wend never sets one
  return value != nullptr ? value : "";
}

std::uint64_t heap_in_use() {
#ifdef WEND_DETAIL_MALLINFO
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

std::optional<std::uint64_t> process_memory() {
  const long pages = libc::sysconf(libc::sc_phys_pages);
  if (pages <= 0) return std::nullopt;
  auto bytes = static_cast<std::uint64_t>(pages) *
               static_cast<std::uint64_t>(libc::sysconf(libc::sc_pagesize));
  for (const auto resource : {libc::rlimit_as, libc::rlimit_data}) {
    libc::Rlimit limit{};
    if (libc::getrlimit(resource, &limit) == 0 && limit.rlim_cur < bytes) bytes = limit.rlim_cur;
  }
  return bytes;
}

std::optional<int> process_cores() {
#ifdef CPU_COUNT
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) == 0) return CPU_COUNT(&set);
#endif
  const long online = libc::sysconf(libc::sc_nprocessors_onln);
  return online > 0 ? std::optional(static_cast<int>(online)) : std::nullopt;
}

/// Null where `mmap` fails.
inline void* map_pages(std::size_t bytes, int access, int flags, int descriptor) {
  void* block = libc::mmap(nullptr, bytes, access, flags, descriptor, 0);
  return reinterpret_cast<std::intptr_t>(block) == -1 ? nullptr : block;
}

void* allocate_pages(std::size_t bytes) {
  // To start on a huge page, take one more than is needed and give both ends back.
  const std::size_t slack = bytes >= huge_page ? huge_page : 0;
  void* block = map_pages(bytes + slack, libc::prot_read | libc::prot_write,
                          libc::map_private | libc::map_anonymous, -1);
  if (block == nullptr || slack == 0) return block;
  const auto page = static_cast<std::size_t>(libc::sysconf(libc::sc_pagesize));
  const std::size_t head = -reinterpret_cast<std::uintptr_t>(block) % huge_page;
  char* start = static_cast<char*>(block) + head;
  if (head != 0) libc::munmap(block, head);
  libc::munmap(start + (bytes + page - 1) / page * page, slack - head);
  libc::ask_for_huge_pages(start, bytes);
  return start;
}

void* map_file(std::FILE* file, std::size_t bytes) {
  void* block = map_pages(bytes, libc::prot_read, libc::map_shared, fileno(file));
  if (block != nullptr) libc::ask_for_huge_pages(block, bytes);
  return block;
}

void free_pages(void* block, std::size_t bytes) { libc::munmap(block, bytes); }

std::FILE* open_file(const std::string& path, const char* mode) {
  return std::fopen(path.c_str(), mode);
}

Lock try_lock(std::FILE* file) {
  // A child process would keep the lock alive.
  libc::fcntl(fileno(file), libc::f_setfd, libc::fd_cloexec);
  if (libc::lock_exclusively(fileno(file)) == 0) return Lock::taken;
  return errno == EWOULDBLOCK ? Lock::held_by_another : Lock::unsupported;
}

bool is_named(std::FILE* file, const char* path) {
  libc::Stat opened{};
  libc::Stat named{};
  return libc::fstat(fileno(file), &opened) == 0 &&
         libc::fstatat(libc::at_fdcwd, path, &named, 0) == 0 && opened.st_dev == named.st_dev &&
         opened.st_ino == named.st_ino;
}

bool copy_owner(const char* from, std::FILE* to) {
  libc::Stat old{};
  return libc::fstatat(libc::at_fdcwd, from, &old, 0) == 0 &&
         libc::fchown(fileno(to), old.st_uid, old.st_gid) == 0;
}

bool sync(std::FILE* file) {
  return std::fflush(file) == 0 &&
         (libc::sync_to_disk(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP);
}

void sync_folder(const char* path) {
  std::FILE* folder = std::fopen(path, "re");
  if (folder == nullptr) return;
  libc::sync_to_disk(fileno(folder));
  static_cast<void>(std::fclose(folder));
}

}  // namespace wend::detail::os

#endif
