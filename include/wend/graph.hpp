// Graphs that are given as edges, in one include, with the generic library.
#pragma once

#include "wend/system/hide_macros.inc"

#include "wend/graph/dimacs.hpp"
#include "wend/graph/graph.hpp"
#include "wend/graph/hierarchy.hpp"
#include "wend/wend.hpp"

#include "wend/system/restore_macros.inc"
