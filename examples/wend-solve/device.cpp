#include "wend-solve/device.hpp"

#include "wend/system/error.hpp"

#ifdef WEND_HAS_CUDA
#include "wend/cuda/gpu.hpp"
#endif

namespace solving {

void DeviceOptions::add_to(cli::Options& options) {
  options.choice("--device", choice_, DeviceChoice::gpu,
                 "Where a proof on tables runs (default cpu)");
  options.bytes("--gpu-memory", max_bytes_, "The most of the GPU's memory to take");
}

wend::tiles::Device* DeviceOptions::make(cli::GivenOptions& given) {
  if (choice_ == DeviceChoice::cpu) {
    given.ignore({"--gpu-memory"}, "without --device gpu");
    return nullptr;
  }
#ifdef WEND_HAS_CUDA
  device_ = std::make_shared<wend::cuda::Gpu>(wend::cuda::GpuOptions{.max_bytes = max_bytes_});
  return device_.get();
#else
  throw wend::Error(
      "this program was built without CUDA; put the CUDA toolkit's nvcc on PATH and build again "
      "with -DWEND_CUDA=ON, or use the CPU");
#endif
}

}  // namespace solving
