// Looks after the folder of stored tables.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "wend/core/error.hpp"
#include "wend/core/text.hpp"
#include "wend/tiles/tables/supply.hpp"
#include "wend/tiles/tables/table_file.hpp"

namespace wend::tiles {

struct TableFile {
  std::string path;
  std::uint64_t bytes = 0;
  std::string contents;  ///< As in `4x4, groups 6-6-3, blank at row 1 column 1`, if that is known.
  std::string fault;     ///< Why it would be rebuilt; empty if nothing was found.
};

inline std::string to_string(const TableFile& file) {
  return file.path + ": " + (file.fault.empty() ? file.contents : file.fault);
}

}  // namespace wend::tiles

namespace wend::detail {

template <>
inline constexpr bool printable<tiles::TableFile> = true;

inline tiles::TableFile describe(const std::string& path, const pattern::StoredTables& stored) {
  std::error_code failure;
  const std::uint64_t bytes = std::filesystem::file_size(path, failure);
  tiles::TableFile file{path, failure ? 0 : bytes, "", stored.fault()};
  if (const auto& plan = stored.plan()) {
    file.contents = to_string(plan->shape) + ", groups " + group_sizes(*plan) + ", blank at row " +
                    std::to_string(plan->blank / plan->shape.width + 1) + " column " +
                    std::to_string(plan->blank % plan->shape.width + 1);
  }
  return file;
}

}  // namespace wend::detail

namespace wend::tiles {

/// The table files in a folder, by name. Reads only their headers.
inline std::vector<TableFile> list_tables(const std::string& folder = default_cache_folder()) {
  using detail::pattern::file_extension;
  std::vector<std::string> paths;
  detail::pattern::for_each_file(folder, file_extension, [&](const std::filesystem::path& path) {
    if (path.extension() == file_extension) paths.push_back(path.string());
  });
  std::sort(paths.begin(), paths.end());
  std::vector<TableFile> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) {
    files.push_back(detail::describe(path, detail::pattern::StoredTables(path)));
  }
  return files;
}

/// Reads a whole file, and checks it as a search would.
inline TableFile verify_table(const std::string& path) {
  detail::pattern::StoredTables stored(path);
  stored.verify(0);
  TableFile file = detail::describe(path, stored);
  if (file.fault.empty() &&
      std::filesystem::path(path).filename() != detail::pattern::file_name(*stored.plan())) {
    file.fault = "its name is that of another shape, goal or partition";
  }
  return file;
}

/// Removes the tables and what their builds left, and no other file. Gives the bytes freed.
/// Throws `Error` if one cannot be removed.
inline std::uint64_t clear_tables(const std::string& folder = default_cache_folder()) {
  using detail::pattern::file_extension;
  std::vector<std::filesystem::path> paths;
  detail::pattern::for_each_file(folder, file_extension, [&](const std::filesystem::path& path) {
    const std::string last = path.extension().string();
    const bool left_over =
        last == detail::pattern::lock_suffix || last.starts_with(detail::unfinished_suffix);
    if ((left_over ? path.stem() : path).extension() == file_extension) paths.push_back(path);
  });
  std::uint64_t freed = 0;
  for (const auto& path : paths) {
    std::error_code failure;
    const std::uint64_t bytes = std::filesystem::file_size(path, failure);
    freed += failure ? 0 : bytes;
    std::filesystem::remove(path, failure);
    if (failure) throw Error("cannot remove " + path.string() + ": " + failure.message());
  }
  return freed;
}

}  // namespace wend::tiles
