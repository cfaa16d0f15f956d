#pragma once

#include "support/program.hpp"
#include "wend-walk/request.hpp"
#include "wend/tiles/puzzle.hpp"

namespace walk {

/// For --show, --animate and --html: the first walk as it happened, or its beginning.
/// `limits_left` loses the time that this took, but for that of an animation.
cli::Exit watch(Request& request, const wend::tiles::Puzzle<>& puzzle,
                const cli::PlacedBoard& given, wend::Limits& limits_left);

}  // namespace walk
