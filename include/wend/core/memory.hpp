// How much memory this process may use, containers included.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>

#include "wend/core/os.hpp"

namespace wend::detail {

/// The start of a small text file; empty where there is none.
inline std::string read_small_file(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "r");
  if (file == nullptr) return {};
  std::array<char, 4096> buffer{};
  const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file);
  static_cast<void>(std::fclose(file));
  return {buffer.data(), size};
}

/// The least memory limit of this process's control groups and their ancestors, in either
/// version of the interface. `root` is a prefix for the paths, for tests.
inline std::optional<std::uint64_t> container_memory(const std::string& root = "") {
  const std::string groups =
      std::string(1, '\n').append(read_small_file(root + "/proc/self/cgroup"));
  std::optional<std::uint64_t> least;
  const auto climb = [&](const std::string& key, const char* mount, const char* name) {
    const std::size_t at = groups.find(key);
    if (at == std::string::npos) return;
    const std::size_t from = at + key.size();
    std::string group = groups.substr(from, groups.find('\n', from) - from);
    for (;;) {
      std::string path = root;
      path.append(mount).append(group).append(name);
      // "max" reads as zero, which means no limit.
      const std::uint64_t bytes = std::strtoull(read_small_file(path).c_str(), nullptr, 10);
      if (bytes != 0) least = std::min(bytes, least.value_or(bytes));
      const std::size_t slash = group.rfind('/');
      if (slash == std::string::npos) return;
      group.resize(slash);
    }
  };
  climb("\n0::", "/sys/fs/cgroup", "/memory.max");
  climb(":memory:", "/sys/fs/cgroup/memory", "/memory.limit_in_bytes");
  return least;
}

/// The memory that the process may use, read once. 4 GiB where the system does not say.
inline std::uint64_t usable_memory() {
  static const std::uint64_t bytes = [] {
    const std::uint64_t own = os::process_memory().value_or(std::uint64_t{4} << 30);
    return std::min(own, container_memory().value_or(own));
  }();
  return bytes;
}

}  // namespace wend::detail
