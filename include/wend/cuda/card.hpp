// All that wend asks of a GPU. cuda_card.cuh does it with CUDA, and the tests on the host.
#pragma once

#include <cstddef>
#include <cstdint>

#include "wend/cuda/step.hpp"

namespace wend::detail::gpu {

/// A failure is given back as its description, and success as null. So the one file that nvcc
/// compiles needs nothing of the standard library, which takes nvcc seconds to read.
using Failure = const char*;

struct CardInfo {
  char name[256];
  int compute_capability;  ///< 75 for 7.5.
};

enum class Presence : std::uint8_t { present, no_driver, old_driver, no_card };

/// Addresses are the card's unless they are named `host`.
class Card {
 public:
  Card() = default;
  Card(const Card&) = delete;
  Card& operator=(const Card&) = delete;
  virtual ~Card() = default;

  /// Counts the machine's cards.
  virtual Failure count(Presence& presence, int& cards) = 0;
  /// Chooses the one that the other calls go to.
  virtual Failure select(int index, CardInfo& info) = 0;

  virtual Failure free_bytes(std::uint64_t& bytes) = 0;
  /// Gives null, and no failure, if there is too little memory.
  virtual Failure allocate(std::size_t bytes, void*& block) = 0;
  virtual void release(void* block) = 0;

  // Each of these begins after the one before has ended. A failure may be an earlier call's.
  virtual Failure clear(void* block, std::size_t bytes) = 0;
  virtual Failure upload(void* to, const void* host, std::size_t bytes) = 0;
  virtual Failure download(void* host, const void* from, std::size_t bytes) = 0;
  /// Runs `expand` for each parent.
  virtual Failure launch(const Launch& launch) = 0;
};

/// The caller owns it. Defined by the target wend::cuda.
Card* new_cuda_card();

}  // namespace wend::detail::gpu
