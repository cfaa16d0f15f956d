// Counts a program's calls of `new`. Only one of its files may include this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

inline std::uint64_t allocation_count = 0;

// NOLINTBEGIN(misc-definitions-in-headers, *-no-malloc, *-inconsistent-declaration-parameter-name)
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocation_count;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}
// NOLINTEND(misc-definitions-in-headers, *-no-malloc, *-inconsistent-declaration-parameter-name)
