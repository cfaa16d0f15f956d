// What wend asks of the operating system, and which system this is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>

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

/// Windows neither removes a file that is open, nor renames another over it.
#ifdef _WIN32
inline constexpr bool can_remove_open_files = false;
#else
inline constexpr bool can_remove_open_files = true;
#endif

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// Empty if it is not set.
inline std::string environment(const char* name);

/// The bytes that the process has from `malloc`; 0 where that cannot be known. May be slow.
inline std::uint64_t heap_in_use();
/// The least of the machine's memory and the process's limits on its address space and data.
inline std::optional<std::uint64_t> process_memory();
/// The cores that this process may be scheduled on.
inline std::optional<int> process_cores();

/// Zeroed pages, or null. A block of a huge page or more asks for those, where there are any.
inline void* allocate_pages(std::size_t bytes);
/// The file's first `bytes`, read-only, or null.
inline void* map_file(std::FILE* file, std::size_t bytes);
/// Releases what either of those gave.
inline void free_pages(void* block, std::size_t bytes);

/// As `std::fopen`, with the mode "wbx" too.
inline std::FILE* open_file(const std::string& path, const char* mode);

enum class Lock : std::uint8_t { taken, held_by_another, unsupported };
/// Asks for an exclusive lock that lasts until the file is closed or the process dies.
inline Lock try_lock(std::FILE* file);
/// Whether the path still leads to this open file.
inline bool is_named(std::FILE* file, const char* path);
/// False if the process may not give a file that owner or group.
inline bool copy_owner(const char* from, std::FILE* to);
/// Waits until what was written has reached the disk. A pipe or a terminal has none to wait for.
inline bool sync(std::FILE* file);
/// The same for the names in a folder, which syncing a file leaves out. Not every system can.
inline void sync_folder(const char* path);

}  // namespace wend::detail::os
