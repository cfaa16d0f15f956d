#include "wend/system/machine.hpp"

#include <doctest/doctest.h>

#include <filesystem>
#include <map>
#include <string>

#include "support/scratch.hpp"
#include "wend/system/table_cache.hpp"

namespace machine_test {

using wend::detail::container_cores;
using wend::detail::container_memory;

/// The files of control groups, in the forms that the kernel's documentation gives.
struct Groups : wend_test::Scratch {
  Groups(const std::string& membership, const std::map<std::string, std::string>& files) {
    add("proc/self/cgroup", membership);
    for (const auto& [name, text] : files) add("sys/fs/cgroup/" + name, text + '\n');
  }

  void add(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(*this / name).parent_path());
    wend_test::write_file(*this / name, text);
  }
};

TEST_CASE("the least limit among a group and its ancestors counts") {
  const Groups groups("0::/jobs/7\n", {{"jobs/7/memory.max", "max"},
                                       {"jobs/memory.max", "4096"},
                                       {"memory.max", "8192"},
                                       {"jobs/8/memory.max", "1"},
                                       {"jobs/7/cpu.max", "250000 100000"},
                                       {"jobs/cpu.max", "max 100000"}});
  CHECK(container_memory(groups.path()) == 4096);
  CHECK(container_cores(groups.path()) == 3);
}

TEST_CASE("a container that sees only its own group of version 1") {
  const Groups groups("5:cpuset:/other\n4:memory:/docker/a1\n3:cpu,cpuacct:/docker/a1\n0::/\n",
                      {{"memory/memory.limit_in_bytes", "1048576"},
                       {"cpu,cpuacct/cpu.cfs_quota_us", "50000"},
                       {"cpu,cpuacct/cpu.cfs_period_us", "100000"}});
  CHECK(container_memory(groups.path()) == 1'048'576);
  CHECK(container_cores(groups.path()) == 1);
}

TEST_CASE("memory.high is a limit too") {
  const Groups groups("0::/job\n", {{"job/memory.max", "8192"}, {"job/memory.high", "4096"}});
  CHECK(container_memory(groups.path()) == 4096);
}

TEST_CASE("controllers that share a mount are found under any of its names") {
  for (const std::string mount : {"cpuacct,cpu", "cpu,cpuacct", "cpu"}) {
    const Groups groups("3:cpuacct,cpu:/job\n", {{mount + "/job/cpu.cfs_quota_us", "200000"},
                                                 {mount + "/job/cpu.cfs_period_us", "100000"}});
    CHECK(container_cores(groups.path()) == 2);
  }
}

TEST_CASE("a relative XDG_CACHE_HOME is ignored") {
  const auto folder = [](std::map<std::string, std::string> variables) {
    return wend::detail::cache_folder([&](const char* name) { return variables[name]; });
  };
  CHECK(folder({{"HOME", "/h"}, {"XDG_CACHE_HOME", "/x"}}) == "/x/wend");
  CHECK(folder({{"HOME", "/h"}, {"XDG_CACHE_HOME", "x"}}) == "/h/.cache/wend");
  CHECK(folder({{"XDG_CACHE_HOME", "/x"}, {"WEND_CACHE_DIR", "own"}}) == "own");
  CHECK(folder({{"XDG_CACHE_HOME", "x"}}).empty());
}

TEST_CASE("no limit is read where there is none") {
  for (const char* membership : {"", "nonsense\n", "0::/\n1:cpu:/\n"}) {
    const Groups groups(membership, {{"memory.max", "max"},
                                     {"cpu/cpu.cfs_quota_us", "-1"},
                                     {"cpu/cpu.cfs_period_us", "100000"}});
    CHECK_FALSE(container_memory(groups.path()));
    CHECK_FALSE(container_cores(groups.path()));
  }
}

}  // namespace machine_test
