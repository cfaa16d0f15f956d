// What the command line asks for.
#pragma once

#include <string>
#include <vector>

#include "support/boards.hpp"
#include "support/pictures.hpp"
#include "support/table.hpp"
#include "wend/core/limits.hpp"
#include "wend/tiles/solver/options.hpp"

namespace showme {

struct Request {
  cli::BoardOptions boards;
  std::string moves_file;  ///< `-` for standard input. Empty if the moves are in `moves_text`.
  std::string moves_text;
  wend::tiles::MovesOf moves_of = wend::tiles::MovesOf::tile;

  bool reviews = false;
  bool each = false;
  wend::tiles::SolverOptions solver;
  wend::Limits limits;

  cli::Format format = cli::Format::text;
  bool last_only = false;
  cli::Pictures pictures;
};

/// Throws `wend::Error` for bad usage.
void parse(int argc, char** argv, Request& request);

}  // namespace showme
