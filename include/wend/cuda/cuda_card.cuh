// The only code that needs CUDA. src/wend_cuda.cu compiles it, for the target wend::cuda.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "wend/cuda/card.hpp"

namespace wend::detail::gpu {

struct CudaWarp {
  static constexpr unsigned all_lanes = 0xffffffff;

  __device__ std::uint32_t lane() const { return threadIdx.x % warp_size; }
  __device__ std::uint32_t ballot(bool flag) const { return __ballot_sync(all_lanes, flag); }
  __device__ std::uint32_t from_first_lane(std::uint32_t value) const {
    return __shfl_sync(all_lanes, value, 0);
  }
  __device__ Counter add(Counter* at, Counter value) const { return atomicAdd(at, value); }
  __device__ Counter exchange(Counter* at, Counter value) const { return atomicExch(at, value); }
};

inline constexpr std::uint32_t block_size = 4 * warp_size;

/// The large tables of a 5x5 board with its mirror, where nearly all time is spent. With the format
/// known to the compiler a thread needs fewer registers, so more threads wait for memory at once.
__global__ void __launch_bounds__(block_size) expand_four_groups(Launch launch) {
  launch.parents.format = {4, 2};
  CudaWarp warp;
  expand(launch, blockIdx.x * block_size + threadIdx.x, warp);
}

__global__ void __launch_bounds__(block_size) expand_any(const Launch launch) {
  CudaWarp warp;
  expand(launch, blockIdx.x * block_size + threadIdx.x, warp);
}

/// Uses the default stream, which runs its calls in order.
class CudaCard final : public Card {
 public:
  Failure count(Presence& presence, int& cards) override {
    int version = 0;
    if (const cudaError_t error = cudaDriverGetVersion(&version)) return describe(error);
    const cudaError_t error = cudaGetDeviceCount(&cards);
    presence = version == 0 || error == cudaErrorStubLibrary ? Presence::no_driver
               : error == cudaErrorInsufficientDriver        ? Presence::old_driver
               : error == cudaErrorNoDevice                  ? Presence::no_card
                                                             : Presence::present;
    return presence == Presence::present ? describe(error) : nullptr;
  }

  Failure select(int index, CardInfo& info) override {
    cudaDeviceProp properties{};
    if (const cudaError_t error = cudaGetDeviceProperties(&properties, index)) {
      return describe(error);
    }
    static_assert(sizeof info.name == sizeof properties.name);
    std::memcpy(info.name, properties.name, sizeof info.name);
    info.compute_capability = 10 * properties.major + properties.minor;
    index_ = index;
    return nullptr;
  }

  /// The first call that starts the card, for which a full card has no room.
  Failure free_bytes(std::uint64_t& bytes) override {
    std::size_t free = 0;
    std::size_t total = 0;
    const cudaError_t error = call([&] { return cudaMemGetInfo(&free, &total); });
    bytes = free;
    return unless_out_of_memory(error);
  }

  Failure allocate(std::size_t bytes, void*& block) override {
    const cudaError_t error = call([&] { return cudaMalloc(&block, bytes); });
    if (error != cudaSuccess) block = nullptr;
    return unless_out_of_memory(error);
  }

  void release(void* block) override {
    call([&] { return cudaFree(block); });
  }

  Failure clear(void* block, std::size_t bytes) override {
    return describe(call([&] { return cudaMemsetAsync(block, 0, bytes); }));
  }

  Failure upload(void* to, const void* host, std::size_t bytes) override {
    return describe(call([&] { return cudaMemcpy(to, host, bytes, cudaMemcpyHostToDevice); }));
  }

  Failure download(void* host, const void* from, std::size_t bytes) override {
    return describe(call([&] { return cudaMemcpy(host, from, bytes, cudaMemcpyDeviceToHost); }));
  }

  Failure launch(const Launch& launch) override {
    const std::uint32_t blocks = (launch.parents.count + block_size - 1) / block_size;
    const auto [groups, symmetries] = launch.parents.format;
    const auto kernel = groups == 4 && symmetries == 2 ? expand_four_groups : expand_any;
    return describe(call([&] {
      cudaGetLastError();  // Forgets an earlier call's, such as an allocation that was refused.
      kernel<<<blocks, block_size>>>(launch);
      return cudaGetLastError();
    }));
  }

 private:
  static Failure describe(cudaError_t error) {
    return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
  }

  static Failure unless_out_of_memory(cudaError_t error) {
    return error == cudaErrorMemoryAllocation ? nullptr : describe(error);
  }

  /// CUDA's current device belongs to the thread, so the caller's is put back after each call.
  template <class Work>
  cudaError_t call(const Work& work) const {
    int callers = index_;
    if (const cudaError_t error = cudaGetDevice(&callers)) return error;
    if (const cudaError_t error = cudaSetDevice(index_)) return error;
    const cudaError_t error = work();
    if (callers != index_) cudaSetDevice(callers);
    return error;
  }

  int index_ = 0;
};

Card* new_cuda_card() { return new CudaCard; }

}  // namespace wend::detail::gpu
