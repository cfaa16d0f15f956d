// os/interface.hpp with the standard library alone: files are read and not mapped, and never
// locked.
#pragma once

#include "wend/system/os/interface.hpp"

#ifdef WEND_DETAIL_PORTABLE_OS

#include <cerrno>
#include <cstdlib>
#include <string_view>

#ifdef __EMSCRIPTEN__
#include <emscripten/heap.h>
#include <malloc.h>
#endif

namespace wend::detail::os {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// WebAssembly's memory is small, and running out of it ends the program.
#ifdef __EMSCRIPTEN__
std::uint64_t heap_in_use() { return static_cast<std::size_t>(mallinfo().uordblks); }
std::optional<std::uint64_t> process_memory() { return emscripten_get_heap_max(); }
#else
std::uint64_t heap_in_use() { return 0; }
std::optional<std::uint64_t> process_memory() { return std::nullopt; }
#endif
std::optional<int> process_cores() { return std::nullopt; }

void* allocate_pages(std::size_t bytes) { return std::calloc(bytes, 1); }
void free_pages(void* block, std::size_t /*bytes*/) { std::free(block); }

void* map_file(std::FILE* file, std::size_t bytes) {
  void* block = allocate_pages(bytes);
  std::rewind(file);
  if (block != nullptr && std::fread(block, 1, bytes, file) == bytes) return block;
  std::free(block);
  return nullptr;
}

std::FILE* open_file(const std::string& path, const char* mode) {
  if (std::string_view(mode) != "wbx") return std::fopen(path.c_str(), mode);
  // Not every C library knows the "x". Without it, looking and creating are two steps.
  std::FILE* old = std::fopen(path.c_str(), "rb");
  if (old == nullptr) return std::fopen(path.c_str(), "wb");
  std::fclose(old);
  errno = EEXIST;
  return nullptr;
}

Lock try_lock(std::FILE* /*file*/) { return Lock::unsupported; }
bool is_named(std::FILE* /*file*/, const char* /*path*/) { return true; }
bool copy_owner(const char* /*from*/, std::FILE* /*to*/) { return true; }
bool sync(std::FILE* file) { return std::fflush(file) == 0; }
void sync_folder(const char* /*path*/) {}

}  // namespace wend::detail::os

#endif
