// The stored form of a precomputed table. docs/internals/formats.md defines it, and old files must
// keep opening.
//
//   bytes   holds
//   8       a name for the kind of table
//   4       its format version
//   any     what the table is for; these three are the header, whose length is a multiple of 8
//   8       the number of bytes of values
//   8       the checksum of all else
//   any     the values
#pragma once

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "wend/system/block.hpp"
#include "wend/system/checksum.hpp"
#include "wend/system/error.hpp"
#include "wend/system/file.hpp"
#include "wend/system/when_called.hpp"
#include "wend/system/worker_group.hpp"

namespace wend::detail {

/// What stands between a file's header and its values.
struct TableSummary {
  std::uint64_t value_bytes = 0;
  std::uint64_t checksum = 0;

  /// The values are summed a block at a time, so that threads can share the work.
  template <WhenCalled = when_called>
  static TableSummary of(std::span<const std::byte> header, std::span<const std::byte> values,
                         int threads) {
    constexpr std::size_t block = std::size_t{4} << 20;
    std::vector<std::uint64_t> sums((values.size() + block - 1) / block);
    WorkerGroup(threads).for_each(sums.size(), [&](std::size_t i, int /*worker*/) {
      const auto rest = values.subspan(i * block);
      sums[i] = detail::checksum(rest.first(std::min(block, rest.size())));
    });
    const std::uint64_t size = values.size();
    std::vector<std::byte> above(header.begin(), header.end());
    for (const std::byte byte : std::as_bytes(std::span(&size, 1))) above.push_back(byte);
    return {size, detail::checksum(std::as_bytes(std::span(sums)), detail::checksum(above))};
  }
};

template <WhenCalled = when_called>
[[nodiscard]] std::error_code store_table(const std::string& path,
                                          std::span<const std::byte> header,
                                          std::span<const std::byte> values, int threads) {
  const TableSummary summary = TableSummary::of(header, values, threads);
  return replace_file(path, {header, std::as_bytes(std::span(&summary, 1)), values});
}

/// An open table file. Want of memory is no fault of the file, and throws `std::bad_alloc`.
class TableReader {
 public:
  /// Reads the header, and checks the file's size. `model` is any header of the kind and version.
  template <WhenCalled = when_called>
  TableReader(const std::string& path, std::span<const std::byte> model) {
    std::error_code failure;
    // Opening a pipe would wait for ever.
    const bool is_regular = std::filesystem::is_regular_file(path_of(path), failure);
    exists_ = is_regular || !failure;
    if (is_regular) file_ = open_file(path, "rb");
    if (is_regular && !file_) failure = last_file_error();
    if (failure == std::errc::not_enough_memory) fail(std::bad_alloc());
    if (file_) {
      fault_ = read_header(model);
    } else {
      fault_ = failure ? "it cannot be read: " + failure.message() : "it is not a file";
    }
  }

  [[nodiscard]] bool exists() const { return exists_; }
  /// Whether the file begins as a table of this kind does, in any version.
  [[nodiscard]] bool is_of_kind() const { return is_of_kind_; }
  /// Why the file cannot be used; empty while nothing is known against it.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  /// Empty unless it is of the model's kind and version.
  [[nodiscard]] std::span<const std::byte> header() const { return header_; }

  /// Finds fault with a file that has another header, or another size if one is given.
  template <WhenCalled = when_called>
  void expect(std::span<const std::byte> header, std::optional<std::uint64_t> value_bytes) {
    if (!fault_.empty()) return;
    if (!std::equal(header.begin(), header.end(), header_.begin(), header_.end()) ||
        (value_bytes && value_bytes != summary_.value_bytes)) {
      fault_ = "it holds another table";
    }
  }

  /// Maps the file and reads every value. Nothing if there is a fault.
  template <WhenCalled = when_called>
  std::optional<Block> load(int threads) {
    if (!fault_.empty()) return std::nullopt;
    const std::size_t offset = header_.size() + sizeof summary_;
    const auto bytes = static_cast<std::size_t>(summary_.value_bytes);
    Block values = Block::of_pages(os::map_file(file_.get(), offset + bytes), offset, bytes);
    if (!values) {
      if (errno == ENOMEM) fail(std::bad_alloc());
      fault_ = "it cannot be mapped into memory";
      return std::nullopt;
    }
    if (TableSummary::of(header_, values.bytes(), threads).checksum == summary_.checksum) {
      return values;
    }
    fault_ = "its checksum is wrong";
    return std::nullopt;
  }

 private:
  static constexpr std::size_t name_bytes = 8;

  static std::uint32_t version_of(std::span<const std::byte> header) {
    std::uint32_t version = 0;
    std::memcpy(&version, &header[name_bytes], sizeof version);
    return version;
  }

  /// Gives the fault.
  template <WhenCalled = when_called>
  std::string read_header(std::span<const std::byte> model) {
    std::FILE* const file = file_.get();
    std::vector<std::byte> header(model.size());
    const std::size_t got = std::fread(header.data(), 1, header.size(), file);
    is_of_kind_ = std::memcmp(header.data(), model.data(), std::min(got, name_bytes)) == 0;
    if (!is_of_kind_) return "it is not a table file";
    if (std::fread(&summary_, sizeof summary_, 1, file) != 1) return "it is cut short";
    if (version_of(header) != version_of(model)) {
      return "it has format version " + std::to_string(version_of(header)) +
             ", and this is version " + std::to_string(version_of(model));
    }
    header_ = std::move(header);
    const long begin = std::ftell(file);
    const long end = std::fseek(file, 0, SEEK_END) == 0 ? std::ftell(file) : 0;
    const auto stored = static_cast<std::uint64_t>(std::max(end - begin, 0L));
    if (stored < summary_.value_bytes) return "it is cut short";
    return stored > summary_.value_bytes ? "it is longer than its header says" : "";
  }

  File file_;
  std::vector<std::byte> header_;
  TableSummary summary_;
  std::string fault_;
  bool exists_ = false;
  bool is_of_kind_ = false;
};

}  // namespace wend::detail
