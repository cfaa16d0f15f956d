// --device, and the options of a GPU.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "support/options.hpp"
#include "wend/tiles/solver/options.hpp"

namespace solving {

enum class DeviceChoice : std::uint8_t { cpu, gpu };

inline std::string to_string(DeviceChoice choice) {
  return choice == DeviceChoice::cpu ? "cpu" : "gpu";
}

class DeviceOptions {
 public:
  void add_to(cli::Options& options);
  /// Null for the CPU. It lives as long as this object. Throws `wend::Error` in a build without
  /// CUDA.
  wend::tiles::Device* make(cli::GivenOptions& given);

 private:
  DeviceChoice choice_ = DeviceChoice::cpu;
  std::uint64_t max_bytes_ = UINT64_MAX;
  std::shared_ptr<wend::tiles::Device> device_;
};

}  // namespace solving
