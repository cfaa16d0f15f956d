#pragma once

#include <span>

#include "wend/tiles/tables/device.hpp"

namespace wend_test {

/// A heuristic for IDA* alone, on a device unless that is null. A `Solver` adds a beam, and on the
/// CPU other ways to prune, so its counts would not compare.
struct OnDevice : wend::tiles::PatternTables {
  wend::tiles::Device* device = nullptr;

  [[nodiscard]] auto device_stack(std::span<const wend::tiles::Board<>> starts) const {
    return device != nullptr ? device->stack(*this, starts) : nullptr;
  }
};

}  // namespace wend_test
