// What the command line asks for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "support/boards.hpp"
#include "support/common_options.hpp"
#include "support/pictures.hpp"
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
  std::vector<wend::OnStuck> remedies{wend::OnStuck::forget};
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
  bool shows = false;
  cli::Pictures pictures;
  std::optional<std::uint64_t> watch_steps;

  [[nodiscard]] bool is_sweep() const { return tabu_lengths.size() > 1 || remedies.size() > 1; }
  [[nodiscard]] bool is_one_walk() const { return trials == 1 && !is_sweep(); }
  [[nodiscard]] bool is_watched() const { return shows || pictures.is_wanted(); }
};

/// Throws `wend::Error` for bad usage.
void parse(int argc, char** argv, Request& request);

}  // namespace walk
