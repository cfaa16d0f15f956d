// The stored form of a plan's tables. docs/tables.md describes it, and old files must keep opening.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <vector>

#include "wend/core/checksum.hpp"
#include "wend/core/file.hpp"
#include "wend/core/pages.hpp"
#include "wend/core/threads.hpp"
#include "wend/tiles/tables/plan.hpp"

namespace wend::detail::pattern {

inline constexpr std::uint32_t format_version = 1;
inline constexpr const char* file_extension = ".wend-tables";

struct Header {
  std::array<char, 8> magic{'W', 'E', 'N', 'D', 'T', 'A', 'B', 'L'};
  std::uint32_t version = format_version;
  std::uint8_t width = 0;
  std::uint8_t height = 0;
  std::uint8_t blank = 0;
  std::uint8_t groups = 0;
  std::array<std::uint8_t, 32> group_of_cell{};  ///< From 1; 0 for the blank's home.
  std::uint64_t value_bytes = 0;
  std::uint64_t checksum = 0;  ///< Of the fields above and the values.
};
static_assert(sizeof(Header) == 64);

inline Header header_of(const Plan& plan) {
  Header header;
  header.width = static_cast<std::uint8_t>(plan.shape.width);
  header.height = static_cast<std::uint8_t>(plan.shape.height);
  header.blank = static_cast<std::uint8_t>(plan.blank);
  for (const Cells group : plan.groups) {
    ++header.groups;
    for (std::size_t cell = 0; cell < most_cells; ++cell) {
      if ((group >> cell & 1U) != 0) header.group_of_cell[cell] = header.groups;
    }
  }
  return header;
}

/// Nothing if the header's fields contradict each other.
inline std::optional<Plan> plan_of(const Header& header) {
  Plan plan{{header.width, header.height}, header.blank, std::vector<Cells>(header.groups)};
  if (plan.shape.cells() > most_cells || plan.blank >= plan.shape.cells()) return std::nullopt;
  for (int cell = 0; cell < plan.shape.cells(); ++cell) {
    const std::size_t group = header.group_of_cell[static_cast<std::size_t>(cell)];
    if (group > header.groups || (group == 0) != (cell == plan.blank)) return std::nullopt;
    if (group != 0) plan.groups[group - 1] |= only(cell);
  }
  return plan;
}

inline std::span<const std::byte> header_bytes(const Header& header, std::size_t count) {
  return std::as_bytes(std::span(&header, 1)).first(count);
}

/// As in `4x4-6-6-3-1f0c55d2.wend-tables`. The number tells plans and format versions apart.
inline std::string file_name(const Plan& plan) {
  const std::uint64_t key = checksum(header_bytes(header_of(plan), offsetof(Header, value_bytes)));
  std::string name = to_string(plan.shape) + "-" + group_sizes(plan) + "-";
  for (int shift = 28; shift >= 0; shift -= 4) name += "0123456789abcdef"[key >> shift & 15U];
  return name + file_extension;
}

/// Summed a block at a time, so that threads can share the work.
inline std::uint64_t file_checksum(const Header& header, std::span<const std::byte> values,
                                   int threads) {
  constexpr std::size_t block = std::size_t{4} << 20;
  std::vector<std::uint64_t> sums((values.size() + block - 1) / block);
  std::atomic<std::size_t> taken = 0;
  const auto useful = static_cast<int>(sums.size() / 2 + 1);
  run_on_threads(std::min(thread_count(threads), useful), [&](int /*thread*/) {
    for (std::size_t i = 0; (i = taken++) < sums.size();) {
      sums[i] = checksum(values.subspan(i * block, std::min(block, values.size() - i * block)));
    }
  });
  return checksum(std::as_bytes(std::span(sums)),
                  checksum(header_bytes(header, offsetof(Header, checksum))));
}

[[nodiscard]] inline std::error_code store(const std::string& path, const Plan& plan,
                                           std::span<const std::byte> values, int threads) {
  Header header = header_of(plan);
  header.value_bytes = values.size();
  header.checksum = file_checksum(header, values, threads);
  return replace_file(path, {header_bytes(header, sizeof header), values});
}

/// A mapped file.
class StoredTables {
 public:
  /// Reads the header and checks it against the file's size.
  explicit StoredTables(const std::string& path) {
    std::error_code failure;
    // Opening a pipe would wait for ever.
    const auto kind = std::filesystem::status(path, failure).type();
    const bool regular = kind == std::filesystem::file_type::regular;
    exists_ = regular || !failure;
    const File file = regular ? open_file(path, "rb") : nullptr;
    if (file) {
      fault_ = map(file.get());
    } else {
      if (regular) failure.assign(errno, std::generic_category());
      fault_ = failure ? "it cannot be read: " + failure.message() : "it is not a file";
    }
  }

  [[nodiscard]] bool exists() const { return exists_; }
  /// Why the file cannot be used; empty while nothing is known against it.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  [[nodiscard]] const std::optional<Plan>& plan() const { return plan_; }
  [[nodiscard]] std::span<const std::byte> values() const {
    return std::span(pages_.as<const std::byte>(), pages_.size()).subspan(sizeof(Header));
  }
  [[nodiscard]] Pages release() { return std::move(pages_); }

  /// Reads every value.
  void verify(int threads) {
    if (fault_.empty() && file_checksum(header_, values(), threads) != header_.checksum) {
      fault_ = "its checksum is wrong";
    }
  }
  void expect(const Plan& plan, std::uint64_t value_bytes) {
    if (fault_.empty() && (plan_ != plan || header_.value_bytes != value_bytes)) {
      fault_ = "it is for another shape, goal or partition";
    }
  }

 private:
  std::string map(std::FILE* file) {
    if (std::fread(&header_, sizeof header_, 1, file) != 1) return "it is cut short";
    if (header_.magic != Header{}.magic) return "it is not a table file";
    if (header_.version != format_version) {
      return "it has format version " + std::to_string(header_.version) + ", and this is version " +
             std::to_string(format_version);
    }
    plan_ = plan_of(header_);
    if (!plan_) return "its header is damaged";
    const long size = std::fseek(file, 0, SEEK_END) == 0 ? std::ftell(file) : 0;
    const auto stored = static_cast<std::uint64_t>(std::max(size - long{sizeof header_}, 0L));
    if (stored < header_.value_bytes) return "it is cut short";
    if (stored > header_.value_bytes) return "it is longer than its header says";
    pages_ = Pages(file, static_cast<std::size_t>(size));
    return pages_ ? "" : "it cannot be mapped into memory";
  }

  Header header_;
  std::optional<Plan> plan_;
  Pages pages_;
  std::string fault_;
  bool exists_ = false;
};

}  // namespace wend::detail::pattern
