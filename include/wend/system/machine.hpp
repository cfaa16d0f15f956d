// How much memory and how many cores this process may use, containers included.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>

#include "wend/system/os.hpp"

namespace wend::detail {

/// The start of a small text file; empty where there is none.
[[gnu::cold]] inline std::string read_small_file(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "r");
  if (file == nullptr) return {};
  std::array<char, 4096> buffer{};
  const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file);
  static_cast<void>(std::fclose(file));
  return {buffer.data(), size};
}

/// Calls `visit(folder)` for this process's control group and each of its ancestors: in version 2
/// of the interface, and under one controller of version 1. `root` is a prefix, for tests.
template <class Visit>
[[gnu::cold]] void for_each_control_group(const std::string& root, const std::string& controller,
                                          const Visit& visit) {
  const std::string lines = read_small_file(root + "/proc/self/cgroup");
  // A line is `number:controllers:path`, and version 2 names no controllers.
  for (std::size_t from = 0, end = 0; (end = lines.find('\n', from)) != lines.npos;
       from = end + 1) {
    const std::size_t first = lines.find(':', from) + 1;
    const std::size_t second = lines.find(':', first);
    if (first <= from || second >= end) continue;
    const std::string names = lines.substr(first, second - first);
    if (!names.empty() && (',' + names + ',').find(',' + controller + ',') == names.npos) continue;
    const auto climb = [&](const std::string& mount) {
      // A container may see only its own group, at the mount itself.
      for (std::string group = lines.substr(second + 1, end - second - 1);;
           group.resize(group.rfind('/'))) {
        visit(root + "/sys/fs/cgroup/" + mount + group + '/');
        if (group.find('/') == group.npos) break;
      }
    };
    climb(names);
    // What is listed as "cpuacct,cpu" may be mounted as "cpu,cpuacct", or as "cpu".
    if (const std::size_t comma = names.find(','); comma != names.npos) {
      climb(names.substr(comma + 1) + ',' + names.substr(0, comma));
      climb(controller);
    }
  }
}

/// The least memory limit of the process's control groups. Above `memory.high` a process lives, but
/// is slowed to a crawl.
[[gnu::cold]] inline std::optional<std::uint64_t> container_memory(const std::string& root = "") {
  std::optional<std::uint64_t> least;
  for_each_control_group(root, "memory", [&](const std::string& folder) {
    for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      // "max" reads as zero, which means no limit.
      const std::uint64_t bytes =
          std::strtoull(read_small_file(folder + name).c_str(), nullptr, 10);
      if (bytes != 0) least = std::min(bytes, least.value_or(bytes));
    }
  });
  return least;
}

/// The least quota of processor time among them, in cores, rounded up.
[[gnu::cold]] inline std::optional<std::int64_t> container_cores(const std::string& root = "") {
  std::optional<std::int64_t> least;
  for_each_control_group(root, "cpu", [&](const std::string& folder) {
    const std::string text = read_small_file(folder + "cpu.max") +
                             read_small_file(folder + "cpu.cfs_quota_us") +
                             read_small_file(folder + "cpu.cfs_period_us");
    char* rest = nullptr;
    const std::int64_t quota = std::strtoll(text.c_str(), &rest, 10);  // None is "max" or -1.
    const std::int64_t period = std::strtoll(rest, nullptr, 10);
    if (quota <= 0 || period <= 0) return;
    const std::int64_t cores = (quota - 1) / period + 1;
    least = std::min(cores, least.value_or(cores));
  });
  return least;
}

/// `WEND_CACHE_DIR`; else `wend` in `XDG_CACHE_HOME`, in `LOCALAPPDATA` on Windows, or in
/// `~/.cache`; else empty. `variable(name)` reads the environment.
template <class Variable>
std::string cache_folder(const Variable& variable) {
  if (std::string own = variable("WEND_CACHE_DIR"); !own.empty()) return own;
  // The XDG specification says to ignore a relative path.
  const std::string xdg = variable("XDG_CACHE_HOME");
  if (xdg.starts_with('/')) return xdg + "/wend";
#ifdef _WIN32
  if (xdg.find(":/") == 1 || xdg.find(":\\") == 1) return xdg + "/wend";
  if (const std::string local = variable("LOCALAPPDATA"); !local.empty()) return local + "\\wend";
#endif
  const std::string home = variable("HOME");
  return home.empty() ? home : home + "/.cache/wend";
}

/// Half of the memory that the process may use, read once; 2 GiB where the system does not say.
inline std::uint64_t default_max_bytes() {
  static const std::uint64_t bytes = [] {
    const std::uint64_t own = os::process_memory().value_or(std::uint64_t{4} << 30);
    return std::min(own, container_memory().value_or(own)) / 2;
  }();
  return bytes;
}

}  // namespace wend::detail
