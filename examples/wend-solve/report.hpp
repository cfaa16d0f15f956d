// What wend-solve says about a board.
#pragma once

#include <string>

#include "support/program.hpp"
#include "wend-solve/request.hpp"

namespace solving {

/// Prints the answer, and gives the exit code that it calls for.
cli::Exit report(const cli::PlacedBoard& given, const wend::tiles::Answer& answer,
                 const Request& request);
/// For a board that could not be read or tried.
cli::Exit report_invalid(const std::string& cause, const Request& request);

/// For the progress line.
std::string describe(const wend::Progress& progress);

}  // namespace solving
