// Gets a plan's values: from the cache where a sound file is there, else by building and storing.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <new>
#include <optional>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include "wend/core/error.hpp"
#include "wend/core/file.hpp"
#include "wend/core/pages.hpp"
#include "wend/tiles/tables/builder.hpp"
#include "wend/tiles/tables/layout.hpp"
#include "wend/tiles/tables/options.hpp"
#include "wend/tiles/tables/table_file.hpp"

namespace wend::detail::pattern {

inline constexpr const char* lock_suffix = ".lock";

struct Values {
  Pages pages;
  std::size_t offset = 0;  ///< Past the header, in a mapped file.

  [[nodiscard]] const std::uint32_t* words() const {
    return pages.as<const std::uint32_t>() + offset / sizeof(std::uint32_t);
  }
};

/// Empty where there is no cache.
inline std::string cache_path(const Plan& plan, const std::string& folder) {
  return folder.empty() ? folder : folder + "/" + file_name(plan);
}

/// Calls `visit(path)` for each file in a folder whose name holds `part`.
template <class Visit>
void for_each_file(const std::string& folder, const std::string& part, const Visit& visit) {
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    if (entry->path().filename().string().find(part) != std::string::npos) visit(entry->path());
  }
}

class Supply {
 public:
  Supply(Layout& layout, const tiles::TableOptions& options)
      : layout_(&layout),
        options_(&options),
        path_(cache_path(layout.plan(), options.cache_folder)),
        name_("the " + group_sizes(layout.plan()) + " tables for " +
              to_string(layout.plan().shape)) {}

  /// Links the layout too. Nothing if asked to stop. Throws `Error` if memory would not suffice.
  std::optional<Values> get() {
    require(layout_->bytes(), "using ");
    layout_->link();
    if (auto values = load()) return values;
    require(build_bytes(*layout_), "building ");

    bool waited = false;
    const File lock = take_lock(waited);
    if (options_->stop.stop_requested()) return std::nullopt;
    // Another process may have finished since the first look.
    auto values = waited || fault_.empty() ? load() : std::nullopt;
    if (!values) {
      if (!fault_.empty()) tell("rebuilding " + path_ + ", because " + fault_);
      values = build();
      if (values && !path_.empty()) keep(*values, lock != nullptr);
    }
    if (values && lock) remove_quietly(path_ + lock_suffix);
    return values;
  }

 private:
  static void remove_quietly(const std::filesystem::path& path) {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
  }

  void tell(const std::string& message) const {
    if (options_->on_message) options_->on_message(message);
  }

  void require(std::uint64_t bytes, const char* task) const {
    if (bytes <= options_->max_bytes) return;
    throw Error(task + name_ + " takes " + std::to_string((bytes >> 20) + 1) +
                " MiB, and the memory limit is " + std::to_string(options_->max_bytes >> 20) +
                " MiB");
  }

  std::optional<Values> load() {
    if (path_.empty()) return std::nullopt;
    StoredTables stored(path_);
    stored.expect(layout_->plan(), layout_->value_bytes());
    stored.verify(options_->threads);
    if (stored.fault().empty()) return Values{stored.release(), sizeof(Header)};
    if (stored.exists()) fault_ = stored.fault();
    return std::nullopt;
  }

  /// The lock only saves work: without it, two builds end in the same file.
  File take_lock(bool& waited) const {
    if (path_.empty()) return nullptr;
    std::error_code ignored;
    std::filesystem::create_directories(options_->cache_folder, ignored);
    File lock = open_file(path_ + lock_suffix, "ab");
    constexpr int polls_before_telling = 100;
    for (int polls = 0; lock && !os::try_lock(lock.get()) && !options_->stop.stop_requested();) {
      waited = true;
      if (++polls == polls_before_telling) tell("waiting for another process to build " + name_);
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return lock;
  }

  [[nodiscard]] std::optional<Values> build() const {
    Values values{Pages(std::max<std::size_t>(layout_->value_bytes(), 1))};
    if (!values.pages) throw std::bad_alloc();
    if (!build_values(*layout_, values.pages.as<std::uint32_t>(), *options_)) return std::nullopt;
    return values;
  }

  void keep(const Values& values, bool locked) const {
    // Under the lock, an unfinished file is one that a killed process left.
    if (locked) {
      for_each_file(options_->cache_folder, file_name(layout_->plan()) + unfinished_suffix,
                    remove_quietly);
    }
    const std::span bytes(values.pages.as<const std::byte>(), layout_->value_bytes());
    if (const auto failure = store(path_, layout_->plan(), bytes, options_->threads)) {
      tell("cannot store " + name_ + " in " + options_->cache_folder + ": " + failure.message());
    }
  }

  Layout* layout_;
  const tiles::TableOptions* options_;
  std::string path_;
  std::string name_;
  std::string fault_;  // What is wrong with the file that is there.
};

}  // namespace wend::detail::pattern
