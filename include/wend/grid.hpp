// Paths over game maps: see docs/grids.md.
//
//   wend::grid::Map map(512, 512);
//   wend::grid::Pathfinder finder(map);
//   const auto path = finder.find({0, 0}, {99, 7});
#pragma once

#include "wend/system/hide_macros.inc"

#include "wend/grid/any_angle.hpp"
#include "wend/grid/flow_field.hpp"
#include "wend/grid/jumps.hpp"
#include "wend/grid/lines.hpp"
#include "wend/grid/map.hpp"
#include "wend/grid/pathfinder.hpp"
#include "wend/grid/read_map.hpp"
#include "wend/grid/steps.hpp"

#include "wend/system/restore_macros.inc"
