// What the command line asks for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/boards.hpp"
#include "support/common_options.hpp"
#include "support/table.hpp"
#include "wend/core/limits.hpp"
#include "wend/strategies/random_walk.hpp"
#include "wend/tiles/move.hpp"

namespace walk {

using cli::Format;

struct Request {
  cli::BoardOptions boards;
  cli::Seed seed;
  wend::RandomWalk walk;
  std::vector<std::size_t> tabu_lengths;  ///< Never empty.
  std::uint64_t trials = 1;
  int threads = 0;
  wend::Limits limits;

  Format format = Format::text;
  wend::tiles::MovesOf moves_of = wend::tiles::MovesOf::tile;
  bool moves = false;
  bool erase_loops = false;
  bool each = false;
  bool drift = false;
  bool states = false;
  bool layers = false;

  [[nodiscard]] bool is_one_walk() const { return trials == 1 && tabu_lengths.size() == 1; }
};

/// Throws `wend::Error` for bad usage.
void parse(int argc, char** argv, Request& request);

}  // namespace walk
