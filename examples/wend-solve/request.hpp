// What the command line asks for.
#pragma once

#include <cstddef>
#include <string>

#include "support/boards.hpp"
#include "support/common_options.hpp"
#include "support/pictures.hpp"
#include "wend/core/limits.hpp"
#include "wend/tiles/solver/options.hpp"

namespace solving {

struct Request {
  cli::BoardOptions boards;
  cli::Seed seed;
  wend::tiles::SolverOptions solver;
  wend::Limits limits;
  bool stops_after_one = false;

  wend::tiles::MovesOf moves_of = wend::tiles::MovesOf::tile;
  bool runs = false;
  bool json = false;
  bool show = false;
  cli::Pictures pictures;
  std::string tree_file;
  std::size_t tree_levels = 3;
};

/// Throws `wend::Error` for bad usage. Reads no file.
void parse(const std::string& program, int argc, char** argv, Request& request);

/// For a terminal with no board: asks whether to jumble one or to type one.
void ask_for_board(Request& request);

}  // namespace solving
