// What a project that links with wend::cuda does. No machine has this card.

#include <iostream>
#include <wend/cuda/gpu.hpp>

int main() {
  try {
    wend::cuda::Gpu({.index = -1}).open(0);
  } catch (const wend::DeviceError& error) {
    std::cout << "refused: " << error.what() << '\n';
  }
}
