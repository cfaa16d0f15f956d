// The GPU, used as a program written against version 1.1 uses it. Add to this file; a change to
// what it has is a break for such programs.
#include <doctest/doctest.h>

#include <string>
#include <type_traits>
#include <wend/cuda/gpu.hpp>
#include <wend/tiles/solver.hpp>

#include "support/shell.hpp"

namespace gpu_promises {

static_assert(std::is_base_of_v<wend::Error, wend::DeviceError>);
static_assert(std::is_convertible_v<wend::cuda::Gpu*, wend::tiles::Device*>);
static_assert(std::is_default_constructible_v<wend::cuda::Gpu>);
static_assert(requires(const wend::cuda::Gpu& gpu) { std::string(gpu.name()); });

TEST_CASE("a solver's device") {
  const wend::cuda::GpuOptions options{.index = -1, .max_bytes = 1 << 30, .transposition_bytes = 0};
  CHECK_FALSE(wend::cuda::GpuOptions().index.has_value());
  CHECK(wend::cuda::GpuOptions().max_bytes > options.max_bytes);
#ifdef WEND_HAS_CUDA
  wend::cuda::Gpu gpu(options);
  CHECK_THROWS_AS(wend::tiles::Solver({.device = &gpu}), wend::DeviceError);
#endif
  wend::tiles::Solver solver({.cache_folder = "", .device = nullptr});
  CHECK(solver.solve(wend::tiles::Board<3>{1, 2, 3, 4, 6, 8, 7, 0, 5}).device_error.empty());
}

TEST_CASE("the flags of a device") {
  CHECK(wend_test::Shell()("wend-solve '1 2/0 3' --device cpu --gpu-memory 4G").code == 0);
}

}  // namespace gpu_promises
