// The solver takes long to compile, so this part of it is kept out of job.cpp.
#pragma once

#include "wend/tiles/solver/search_graph.hpp"

namespace wend::detail {

extern template void search_graph(Attempt&, const Plan&, const tiles::PatternTables*, SharedTrees&);

}  // namespace wend::detail
