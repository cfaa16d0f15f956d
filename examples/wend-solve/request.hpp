// What the command line asks for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "support/boards.hpp"
#include "support/common_options.hpp"
#include "support/moves.hpp"
#include "support/pictures.hpp"
#include "support/table.hpp"
#include "wend-solve/device.hpp"
#include "wend/core/limits.hpp"
#include "wend/tiles/solver/options.hpp"

namespace solving {

struct Request {
  cli::BoardOptions boards;
  cli::Seed seed;
  /// One for each strategy and heuristic that is to run on every board. Never empty.
  std::vector<wend::tiles::SolverOptions> methods;
  DeviceOptions device;
  wend::Limits limits;
  bool all = false;
  bool stops_after_one = false;

  cli::Format format = cli::Format::text;
  cli::Notation notation;
  bool show = false;
  bool queue = false;
  std::uint64_t queue_steps = 100;
  cli::Pictures pictures;
  std::string tree_file;
  std::size_t tree_levels = 3;
  cli::GivenOptions given;

  [[nodiscard]] bool compares() const { return methods.size() > 1; }
};

constexpr bool is_breadth_first(wend::tiles::StrategyChoice strategy) {
  using enum wend::tiles::StrategyChoice;
  return strategy == bfs || strategy == bfs_tree;
}

/// Throws `wend::Error` for bad usage, such as an output that would replace an input.
void parse(const std::string& program, int argc, char** argv, Request& request);

/// Notes the options that none of these strategies uses. `where` ends each note.
void note_ignored(Request& request, const std::vector<wend::tiles::StrategyChoice>& strategies,
                  const std::string& where);

/// For a terminal with no board: asks whether to jumble one or to type one.
void ask_for_board(Request& request);

}  // namespace solving
