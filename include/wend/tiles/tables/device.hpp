#pragma once

#include <memory>
#include <span>

#include "wend/strategies/ida/stack.hpp"
#include "wend/tiles/puzzle.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace wend::tiles {

/// Something other than the CPU that searches on pattern tables. `cuda::Gpu` is one. The members
/// are for wend's own use, and throw `DeviceError`.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  /// Checks that it can be used. Of a machine's devices, each of its processes takes another.
  virtual void open(int process_on_host) = 0;
  /// Costs nothing until a round begins. Null for tables that it cannot search. The starts must
  /// outlive it.
  virtual std::unique_ptr<detail::DeviceStack<detail::StepOf<Puzzle<>>>> stack(
      const PatternTables& tables, std::span<const Board<>> starts) = 0;
};

}  // namespace wend::tiles
