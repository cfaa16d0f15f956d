// A distance for every rank, and its file. docs/internals/formats.md defines the format, and old
// files must keep opening.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/containers/packed_array.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/limits.hpp"
#include "wend/core/result.hpp"
#include "wend/system/table_file.hpp"

namespace wend::detail {

/// The levels follow it, 8 bytes each.
struct DistanceHeader {
  std::array<char, 8> magic{'W', 'E', 'N', 'D', '-', 'P', 'D', 'B'};
  std::uint32_t version = 1;
  std::uint8_t cost_type = 0;  ///< Its bytes, plus 16 if it is signed, plus 32 if it is real.
  std::uint8_t bits = 0;
  std::uint16_t stopped_by = 0;  ///< A `Status`; 0 if the table is whole.
  std::uint64_t state_count = 0;
  std::uint64_t fingerprint = 0;
  std::uint64_t name = 0;  ///< Its checksum.
  std::uint64_t level_count = 0;
};
static_assert(sizeof(DistanceHeader) == 48);

/// A rank's label is the place of its distance among the levels, so labels need only as many bits
/// as there are different distances. Level 0 is for the states that were not reached, if any.
template <class Cost>
struct DistanceTable {
  static_assert(sizeof(Cost) <= 8, "wend: a pattern database's Cost must fit in 8 bytes");

  void save(const std::string& path, std::string_view name) const {
    if (!labels || !fingerprint) fail(Error("a limit left the pattern database empty"));
    if (const auto failure = store_table(path, header(name), labels->values(), 1)) {
      fail(Error("cannot write " + path + ": " + failure.message()));
    }
  }

  /// The number of states and the fingerprint must have been set.
  void load(const std::string& path, std::string_view name) {
    const auto refuse = [&](const std::string& fault) {
      fail(Error("cannot use " + path + ": " + fault));
    };
    // 1. The fixed part of the header says how long the rest is.
    DistanceHeader fixed;
    const TableReader peek(path, std::as_bytes(std::span(&fixed, 1)));
    if (peek.header().empty()) refuse(peek.fault());
    std::memcpy(&fixed, peek.header().data(), sizeof fixed);
    std::error_code ignored;
    if (fixed.level_count > std::filesystem::file_size(path_of(path), ignored) / 8) {
      refuse("it is cut short");
    }
    levels.resize(static_cast<std::size_t>(fixed.level_count));

    // 2. Read the whole, and hold it against the problem.
    TableReader reader(path, header(name));
    std::optional<Block> values = reader.load(1);
    if (!values) refuse(reader.fault());
    for (std::size_t i = 0; i < levels.size(); ++i) {
      std::memcpy(&levels[i], &reader.header()[sizeof fixed + 8 * i], sizeof(Cost));
    }
    const std::uint64_t bytes = values->bytes().size();
    labels.emplace(std::move(*values), fixed.bits);
    if (fixed.stopped_by != 0) stopped_by = static_cast<Status>(fixed.stopped_by);
    reader.expect(header(name), bytes);
    if (!reader.fault().empty() || bytes != PackedArray::bytes_for(state_count, fixed.bits)) {
      refuse("it is for another problem, goal or name");
    }
  }

  /// For a build that goes at least as far as this table does.
  [[nodiscard]] Limits limits_to_cover() const {
    Limits limits;
    if (stopped_by)
      limits.max_cost =
          static_cast<decltype(limits.max_cost)>(*std::max_element(levels.begin(), levels.end()));
    return limits;
  }

  /// A table that a limit cut short may have smaller ones.
  void expect_distances_of(const DistanceTable& built, const std::string& path) const {
    if (built.stopped_by == Status::memory_limit) fail(std::bad_alloc());
    for (std::uint64_t rank = 0; rank < state_count; ++rank) {
      if (stopped_by ? at(rank) <= built.at(rank) : at(rank) == built.at(rank)) continue;
      fail(Error("cannot use " + path + ": it is for another problem"));
    }
  }

  [[nodiscard]] Cost at(std::uint64_t rank) const {
    return labels ? levels[static_cast<std::size_t>((*labels)[rank])] : Cost{0};
  }

  /// The greatest distance that is no dead end. The levels after the first are in rising order.
  [[nodiscard]] Cost farthest() const {
    const auto or_zero = [](Cost level) { return is_dead_end(level) ? Cost{0} : level; };
    return std::max(or_zero(levels.front()), or_zero(levels.back()));
  }

  std::uint64_t state_count = 0;
  std::optional<std::uint64_t> fingerprint;
  std::optional<PackedArray> labels;
  std::vector<Cost> levels{Cost{0}};
  std::optional<Status> stopped_by;

 private:
  [[nodiscard]] std::vector<std::byte> header(std::string_view name) const {
    const DistanceHeader fixed{
        .cost_type =
            sizeof(Cost) + 16 * std::is_signed_v<Cost> + 32 * std::is_floating_point_v<Cost>,
        .bits = static_cast<std::uint8_t>(labels ? labels->bits() : 0),
        .stopped_by = static_cast<std::uint16_t>(stopped_by.value_or(Status::solved)),
        .state_count = state_count,
        .fingerprint = fingerprint.value_or(0),
        .name = checksum(std::as_bytes(std::span(name))),
        .level_count = levels.size()};
    std::vector<std::byte> bytes(sizeof fixed + 8 * levels.size());
    std::memcpy(bytes.data(), &fixed, sizeof fixed);
    for (std::size_t i = 0; i < levels.size(); ++i) {
      std::memcpy(&bytes[sizeof fixed + 8 * i], &levels[i], sizeof(Cost));
    }
    return bytes;
  }
};

}  // namespace wend::detail
