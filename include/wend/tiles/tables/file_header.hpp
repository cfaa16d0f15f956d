// The header of a file of pattern tables, and the file's name. docs/internals/formats.md defines
// them, and old files must keep opening. system/table_file.hpp has the rest of the format.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wend/system/checksum.hpp"
#include "wend/tiles/tables/patterns.hpp"

namespace wend::detail::pattern {

inline constexpr const char* file_extension = ".wend-tables";

struct FileHeader {
  std::array<char, 8> magic{'W', 'E', 'N', 'D', 'T', 'A', 'B', 'L'};
  std::uint32_t version = 1;
  std::uint8_t width = 0;
  std::uint8_t height = 0;
  std::uint8_t blank = 0;
  std::uint8_t groups = 0;
  std::array<std::uint8_t, 32> group_of_cell{};  ///< From 1; 0 for the blank's home.

  [[nodiscard]] std::span<const std::byte> bytes() const {
    return std::as_bytes(std::span(this, 1));
  }
};
static_assert(sizeof(FileHeader) == 48);

inline FileHeader header_of(const PatternCollection& patterns) {
  FileHeader header;
  header.width = static_cast<std::uint8_t>(patterns.shape.width);
  header.height = static_cast<std::uint8_t>(patterns.shape.height);
  header.blank = static_cast<std::uint8_t>(patterns.blank);
  for (const Cells group : patterns.groups) {
    ++header.groups;
    for (std::size_t cell = 0; cell < most_cells; ++cell) {
      if ((group >> cell & 1U) != 0) header.group_of_cell[cell] = header.groups;
    }
  }
  return header;
}

/// Nothing if the bytes are no header, or its fields contradict each other.
inline std::optional<PatternCollection> patterns_of(std::span<const std::byte> bytes) {
  FileHeader header;
  if (bytes.size() != sizeof header) return std::nullopt;
  std::memcpy(&header, bytes.data(), sizeof header);
  const tiles::Shape shape{header.width, header.height};
  if (shape.cells() > most_cells || header.blank >= shape.cells()) return std::nullopt;
  PatternCollection patterns{shape, header.blank, std::vector<Cells>(header.groups)};
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const std::size_t group = header.group_of_cell[static_cast<std::size_t>(cell)];
    if (group > header.groups || (group == 0) != (cell == header.blank)) return std::nullopt;
    if (group != 0) patterns.groups[group - 1] |= only(cell);
  }
  return patterns;
}

/// As in `4x4-6-6-3-1f0c55d2.wend-tables`. The number tells patterns and format versions apart.
inline std::string file_name(const PatternCollection& patterns) {
  const std::uint64_t key = checksum(header_of(patterns).bytes());
  std::string name = to_string(patterns.shape) + "-" + group_sizes(patterns) + "-";
  for (int shift = 28; shift >= 0; shift -= 4) name += "0123456789abcdef"[key >> shift & 15U];
  return name + file_extension;
}

/// Empty where there is no cache.
inline std::string cache_path(const PatternCollection& patterns, const std::string& folder) {
  return folder.empty() ? folder : folder + "/" + file_name(patterns);
}

}  // namespace wend::detail::pattern
