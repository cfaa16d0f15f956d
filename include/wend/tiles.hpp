// The sliding-tile puzzle in one include.
#pragma once

#include "wend/tiles/board.hpp"
#include "wend/tiles/erase_loops.hpp"
#include "wend/tiles/goal.hpp"
#include "wend/tiles/heuristics/linear_conflict.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/jumble.hpp"
#include "wend/tiles/large/instant.hpp"
#include "wend/tiles/move.hpp"
#include "wend/tiles/pictures/html_page.hpp"
#include "wend/tiles/puzzle.hpp"
#include "wend/tiles/shape.hpp"
#include "wend/tiles/solvable.hpp"
#include "wend/tiles/solver.hpp"
#include "wend/tiles/state.hpp"
#include "wend/tiles/state_count.hpp"
