// Plays moves on a board in the terminal.
#pragma once

#include <span>

#include "wend/system/stop_token.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/goal.hpp"
#include "wend/tiles/pictures/replay_step.hpp"

namespace cli {

struct AnimationOptions {
  double moves_per_second = 0;  ///< 0 means 4, or as many more as end the play in 20 seconds.
  wend::tiles::MovesOf moves_of = wend::tiles::MovesOf::tile;
  wend::StopToken stop{};
};

/// Whether standard output is a terminal that can move its cursor.
bool can_animate();

/// Draws in place on standard output, and leaves the last board there. False if it was stopped.
/// Uses no colour if NO_COLOR is set.
/// Each frame leaves the terminal as it found it, so no signal can catch it in another state.
/// Throws `Error` for an illegal move, before it draws.
bool animate(const wend::tiles::Board<>& start, std::span<const wend::tiles::Move> moves,
             const wend::tiles::Goal& goal, const AnimationOptions& options);

/// The same for steps with notes, which play at 4 a second unless the options say otherwise.
bool animate(const wend::tiles::Board<>& start, std::span<const wend::tiles::ReplayStep> steps,
             const wend::tiles::Goal& goal, const AnimationOptions& options);

}  // namespace cli
