// An NVIDIA GPU for the proofs of a `tiles::Solver`. Link with the target wend::cuda; the file that
// includes this needs no CUDA compiler.
//
//   wend::cuda::Gpu gpu;
//   wend::tiles::Solver solver({.optimal = true, .device = &gpu});
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "wend/cuda/card_device.hpp"

namespace wend::cuda {

struct GpuOptions {
  /// CUDA's number for the card. Empty: the first, and in a cluster another for each rank of a
  /// machine.
  std::optional<int> index{};
  /// The most of the card's memory to take. Never more than is free.
  std::uint64_t max_bytes = std::numeric_limits<std::uint64_t>::max();
  /// The most of that for the transposition table. 0 means no table.
  std::uint64_t transposition_bytes = detail::gpu::MemoryLimits().transpositions;
};

/// Must outlive the solvers that are given it, and serves one search at a time. It keeps the tables
/// on the card until it is destroyed. A solver's constructor throws `DeviceError` if there is no
/// card that it can use.
class Gpu final : public detail::gpu::CardDevice {
 public:
  explicit Gpu(const GpuOptions& options = {})
      : CardDevice(std::unique_ptr<detail::gpu::Card>(detail::gpu::new_cuda_card()), options.index,
                   {.whole = options.max_bytes, .transpositions = options.transposition_bytes}) {}
};

}  // namespace wend::cuda

#include "wend/system/restore_macros.inc"
