// Gets a table from its file if that is sound, and else builds and stores it. Of several threads or
// processes that want one table, one builds it while the others wait.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "wend/system/file_lock.hpp"
#include "wend/system/table_file.hpp"

namespace wend::detail {

/// The files in a folder whose names begin with `prefix`; none if it cannot be read.
inline std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                                   const std::string& prefix = "") {
  std::vector<std::filesystem::path> paths;
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    if (name_of(entry->path().filename()).starts_with(prefix)) paths.push_back(entry->path());
  }
  return paths;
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

struct CachedTable {
  std::string path;  ///< Empty: the table is never stored.
  std::string name;  ///< For messages, as in "the 6-6-3 tables for 4x4".
  std::span<const std::byte> header;
  std::optional<std::uint64_t> value_bytes{};  ///< Empty: as many as the file has.
  int threads = 0;
  std::function<void(const std::string&)> on_message{};
  std::function<bool()> should_stop{};  ///< Asked while waiting for another's build.

  /// The file as it is now, with a fault unless it seems to hold this table.
  [[nodiscard]] TableReader open() const {
    TableReader file(path, header);
    file.expect(header, value_bytes);
    return file;
  }

  /// `build` gives the values, or nothing if it was stopped. So does this.
  std::optional<Block> load_or_build(const std::function<std::optional<Block>()>& build) const {
    if (path.empty()) return build();
    if (auto values = open().load(threads)) return values;

    FileLock lock;
    if (!wait_for(lock)) return std::nullopt;
    // Another process may have finished since the first look.
    TableReader file = open();
    if (auto values = file.load(threads)) return values;
    if (file.exists()) tell("rebuilding " + path + ", because " + file.fault());
    auto values = build();
    if (values) store(*values);
    return values;
  }

 private:
  void tell(const std::string& message) const {
    if (on_message) on_message(message);
  }

  /// The lock only saves work: without it, two builds end in the same file.
  bool wait_for(FileLock& lock) const {
    constexpr int polls_before_telling = 100;
    std::error_code ignored;
    std::filesystem::create_directories(path_of(path).parent_path(), ignored);
    for (int polls = 1; !lock.try_lock(path); ++polls) {
      if (should_stop && should_stop()) return false;
      if (polls == polls_before_telling) tell("waiting for another process to build " + name);
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
  }

  void store(const Block& values) const {
    const std::filesystem::path file = file_behind(path);
    std::error_code ignored;
    // Writing to a pipe would wait for ever.
    if (std::filesystem::is_fifo(path_of(path), ignored))
      std::filesystem::remove(path_of(path), ignored);
    if (const auto failure = store_table(path, header, values.bytes(), threads)) {
      tell("cannot store " + name + " in " + name_of(file.parent_path()) + ": " +
           failure.message());
    }
  }
};

}  // namespace wend::detail
