// The part of the C library that os/posix.hpp calls, as `libc::`.
//
// The system's headers would put `open`, `stat`, `flock` and hundreds more in the user's global
// namespace. So where the binary interface is known and fixed, it is declared here instead, and
// tests/core/os_test.cpp holds it against those headers.
//
// A user's global variable takes the place of the C function of its name when the program is
// linked. So no function with a likely name is called: not `open`, `close`, `stat` or `flock`.
#pragma once

#include "wend/system/os/interface.hpp"

#ifdef WEND_DETAIL_POSIX

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33) && defined(__linux__) && \
    defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))

#include <array>

namespace wend::detail::libc {

inline constexpr int prot_read = 1, prot_write = 2;
inline constexpr int map_shared = 1, map_private = 2, map_anonymous = 0x20;
inline constexpr int sc_pagesize = 30, sc_nprocessors_onln = 84, sc_phys_pages = 85;
inline constexpr int rlimit_data = 2, rlimit_as = 9;
inline constexpr int f_setfd = 2, fd_cloexec = 1, at_fdcwd = -100;
inline constexpr int lock_ex = 2, lock_nb = 4, madv_hugepage = 14;
#ifdef __x86_64__
inline constexpr long sys_flock = 73;
#else
inline constexpr long sys_flock = 32;
#endif

struct Rlimit {
  std::uint64_t rlim_cur, rlim_max;
};

struct Stat {
  std::uint64_t st_dev, st_ino, mode_and_links;
#ifdef __x86_64__
  std::uint32_t mode;
#endif
  std::uint32_t st_uid, st_gid;
  std::array<std::uint64_t, 13> rest;
};

void* mmap(void*, std::size_t, int, int, int, long) noexcept __asm__("mmap");
int munmap(void*, std::size_t) noexcept __asm__("munmap");
int madvise(void*, std::size_t, int) noexcept __asm__("madvise");
long sysconf(int) noexcept __asm__("sysconf");
int getrlimit(int, Rlimit*) noexcept __asm__("getrlimit");
int fcntl(int, int, ...) noexcept __asm__("fcntl");
int fstat(int, Stat*) noexcept __asm__("fstat");
int fstatat(int, const char*, Stat*, int) noexcept __asm__("fstatat");
int fchown(int, std::uint32_t, std::uint32_t) noexcept __asm__("fchown");
int fsync(int) noexcept __asm__("fsync");
long syscall(long, ...) noexcept __asm__("syscall");

inline int lock_exclusively(int descriptor) {
  return static_cast<int>(syscall(sys_flock, descriptor, lock_ex | lock_nb));
}
inline void ask_for_huge_pages(void* block, std::size_t bytes) {
  madvise(block, bytes, madv_hugepage);
}
inline int sync_to_disk(int descriptor) { return fsync(descriptor); }

}  // namespace wend::detail::libc

#else

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace wend::detail::libc {

inline constexpr int prot_read = PROT_READ, prot_write = PROT_WRITE;
inline constexpr int map_shared = MAP_SHARED, map_private = MAP_PRIVATE, map_anonymous = MAP_ANON;
inline constexpr int sc_pagesize = _SC_PAGESIZE, sc_nprocessors_onln = _SC_NPROCESSORS_ONLN,
                     sc_phys_pages = _SC_PHYS_PAGES;
inline constexpr auto rlimit_data = RLIMIT_DATA, rlimit_as = RLIMIT_AS;
inline constexpr int f_setfd = F_SETFD, fd_cloexec = FD_CLOEXEC, at_fdcwd = AT_FDCWD;

using Rlimit = struct ::rlimit;
using Stat = struct ::stat;
using ::fchown, ::fcntl, ::fstat, ::fstatat, ::getrlimit, ::mmap, ::munmap, ::sysconf;

inline int lock_exclusively(int descriptor) { return ::flock(descriptor, LOCK_EX | LOCK_NB); }

inline void ask_for_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  ::madvise(block, bytes, MADV_HUGEPAGE);
#endif
}

inline int sync_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
  // On macOS, `fsync` leaves the data in the drive's cache. Some file systems can do no more.
  if (fcntl(descriptor, F_FULLFSYNC) == 0) return 0;
#endif
  return ::fsync(descriptor);
}

}  // namespace wend::detail::libc

#endif
#endif
