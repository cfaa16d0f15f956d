// Looks after the folder of stored tables.
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "wend/system/error.hpp"
#include "wend/system/table_cache.hpp"
#include "wend/system/text.hpp"
#include "wend/tiles/tables/file_header.hpp"

namespace wend::tiles {

struct TableFile {
  std::string path;
  std::uint64_t bytes = 0;
  std::string contents;  ///< As in `4x4, groups 6-6-3, blank at row 1 column 1`, if that is known.
  std::string fault;     ///< Why it would be rebuilt; empty if nothing was found.
  /// Never wider than high: a file serves its shape turned, too. Empty if it is not known.
  std::optional<Shape> shape{};
};

inline std::string to_string(const TableFile& file) {
  return file.path + ": " + (file.fault.empty() ? file.contents : file.fault);
}

}  // namespace wend::tiles

namespace wend::detail {

template <>
inline constexpr bool printable<tiles::TableFile> = true;

/// Reads the file's header, or all of it.
inline tiles::TableFile describe_table(const std::string& path, bool whole) {
  TableReader stored(path, pattern::FileHeader().bytes());
  if (whole) stored.load(0);
  std::error_code failure;
  const std::uint64_t bytes = std::filesystem::file_size(path_of(path), failure);
  tiles::TableFile file{path, failure ? 0 : bytes, "", stored.fault()};
  const auto patterns = pattern::patterns_of(stored.header());
  if (!patterns) {
    if (!stored.header().empty()) file.fault = "its header is damaged";
    return file;
  }
  const int width = patterns->shape.width;
  file.shape = patterns->shape;
  file.contents = to_string(patterns->shape) + ", groups " + group_sizes(*patterns) +
                  ", blank at row " + std::to_string(patterns->blank / width + 1) + " column " +
                  std::to_string(patterns->blank % width + 1);
  if (whole && file.fault.empty() && path_of(path).filename() != file_name(*patterns)) {
    file.fault = "its name is that of another shape, goal or partition";
  }
  return file;
}

}  // namespace wend::detail

namespace wend::tiles {

/// The table files in a folder, by name. Reads only their headers.
inline std::vector<TableFile> list_tables(const std::string& folder = default_cache_folder()) {
  std::vector<TableFile> files;
  for (const auto& path : detail::files_in(detail::path_of(folder))) {
    if (path.extension() != detail::pattern::file_extension) continue;
    files.push_back(detail::describe_table(detail::name_of(path), false));
  }
  std::sort(files.begin(), files.end(),
            [](const TableFile& a, const TableFile& b) { return a.path < b.path; });
  return files;
}

/// Reads a whole file, and checks it as a search would.
inline TableFile verify_table(const std::string& path) {
  return detail::describe_table(path, true);
}

/// Removes the tables and what their builds left, and no other file. Gives the bytes freed.
/// Given a shape, it removes only those that serve it. Throws `Error` if one cannot be removed.
inline std::uint64_t clear_tables(const std::string& folder = default_cache_folder(),
                                  std::optional<Shape> shape = std::nullopt) {
  const std::string prefix = shape ? to_string(detail::pattern::upright(*shape)) + '-' : "";
  std::uint64_t freed = 0;
  for (const auto& path : detail::files_in(detail::path_of(folder), prefix)) {
    const std::string last = detail::name_of(path.extension());
    const bool left_over =
        last == detail::lock_suffix || last.starts_with(detail::unfinished_suffix);
    if ((left_over ? path.stem() : path).extension() != detail::pattern::file_extension) continue;
    std::error_code failure;
    const std::uint64_t bytes = std::filesystem::file_size(path, failure);
    freed += failure ? 0 : bytes;
    std::filesystem::remove(path, failure);
    if (failure) throw Error("cannot remove " + detail::name_of(path) + ": " + failure.message());
  }
  return freed;
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
