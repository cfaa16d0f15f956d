// How much memory and how many cores this process may use, containers included.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "wend/system/os.hpp"
#include "wend/system/text.hpp"

namespace wend::detail {

/// The start of one of Linux's small text files; empty where there is none.
[[gnu::cold, gnu::noinline]] inline std::string read_kernel_file(
    [[maybe_unused]] std::initializer_list<std::string_view> path) {
#ifdef __linux__
  if (std::FILE* const file = std::fopen(joined(path).c_str(), "r")) {
    std::array<char, 4096> buffer{};
    const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file);
    static_cast<void>(std::fclose(file));
    return {buffer.data(), size};
  }
#endif
  return {};
}

/// Removes the text up to a separator, and that too, and gives the former.
[[gnu::noinline]] inline std::string_view take_field(std::string_view& text, char separator) {
  const std::size_t size = std::min(text.find(separator), text.size());
  const std::string_view field(text.data(), size);
  text.remove_prefix(std::min(size + 1, text.size()));
  return field;
}

/// Calls `visit(folder)` for this process's control group and each of its ancestors: in version 2
/// of the interface, and under one controller of version 1. `root` is a prefix, for tests.
template <class Visit>
[[gnu::cold]] void for_each_control_group(std::string_view root, std::string_view controller,
                                          const Visit& visit) {
  const std::string lines = read_kernel_file({root, "/proc/self/cgroup"});
  const std::string wanted = joined({",", controller, ","});
  for (std::string_view rest = lines; !rest.empty();) {
    // A line is `number:controllers:path`, and version 2 names no controllers.
    std::string_view path = take_field(rest, '\n');
    take_field(path, ':');
    const std::string_view names = take_field(path, ':');
    const bool is_named = joined({",", names, ","}).find(wanted) != std::string::npos;
    if (path.empty() || !(names.empty() || is_named)) continue;
    // What is listed as "cpuacct,cpu" may be mounted as "cpu,cpuacct", or as "cpu".
    std::string_view second = names;
    const std::string_view first = take_field(second, ',');
    const std::string swapped = joined({second, ",", first});
    for (const std::string_view mount : {names, std::string_view(swapped), controller}) {
      // A container may see only its own group, at the mount itself.
      for (std::size_t end = path.size(); end != path.npos; end = path.substr(0, end).rfind('/')) {
        visit(joined({root, "/sys/fs/cgroup/", mount, path.substr(0, end), "/"}));
      }
      if (second.empty()) break;
    }
  }
}

/// The number that the text begins with. 0 means no limit, which is written "max" or -1.
[[gnu::noinline]] inline std::uint64_t leading_number(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// The least memory limit of the process's control groups. Above `memory.high` a process lives, but
/// is slowed to a crawl.
[[gnu::cold]] inline std::optional<std::uint64_t> container_memory(std::string_view root = "") {
  std::optional<std::uint64_t> least;
  for_each_control_group(root, "memory", [&](std::string_view folder) {
    for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      const std::uint64_t bytes = leading_number(read_kernel_file({folder, name}));
      if (bytes != 0) least = std::min(bytes, least.value_or(bytes));
    }
  });
  return least;
}

/// The least quota of processor time among them, in cores, rounded up.
[[gnu::cold]] inline std::optional<std::uint64_t> container_cores(std::string_view root = "") {
  std::optional<std::uint64_t> least;
  for_each_control_group(root, "cpu", [&](std::string_view folder) {
    const std::string text = joined({read_kernel_file({folder, "cpu.max"}),
                                     read_kernel_file({folder, "cpu.cfs_quota_us"}),
                                     read_kernel_file({folder, "cpu.cfs_period_us"})});
    const std::uint64_t quota = leading_number(text);
    const std::uint64_t period = leading_number(text.c_str() + (text.find_first_of(" \n") + 1));
    if (quota == 0 || period == 0) return;
    const std::uint64_t cores = (quota - 1) / period + 1;
    least = std::min(cores, least.value_or(cores));
  });
  return least;
}

/// Half of the memory that the process may use, read once; 2 GiB where the system does not say.
inline std::uint64_t default_max_bytes() {
  static const std::uint64_t bytes = [] {
    // A 32-bit system may keep half of the address space for itself.
    constexpr std::uint64_t addressable = std::numeric_limits<std::size_t>::max() / 2 + 1;
    const std::uint64_t own =
        std::min(os::process_memory().value_or(std::uint64_t{4} << 30), addressable);
    return std::min(own, container_memory().value_or(own)) / 2;
  }();
  return bytes;
}

}  // namespace wend::detail
