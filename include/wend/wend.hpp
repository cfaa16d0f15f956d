// The core, the containers and every strategy. The sliding-tile puzzle is in wend/tiles.hpp.
#pragma once

#include "wend/containers/arena.hpp"
#include "wend/containers/intrusive_queue.hpp"
#include "wend/containers/node.hpp"
#include "wend/core/make_problem.hpp"
#include "wend/core/random.hpp"
#include "wend/core/replay.hpp"
#include "wend/core/solve.hpp"
#include "wend/core/version.hpp"
#include "wend/strategies/a_star.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/strategies/bidirectional.hpp"
#include "wend/strategies/dijkstra.hpp"
#include "wend/strategies/greedy.hpp"
#include "wend/strategies/layers.hpp"
#include "wend/strategies/random_walk.hpp"
#include "wend/strategies/weighted_a_star.hpp"
