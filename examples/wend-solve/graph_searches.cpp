#include "wend-solve/graph_searches.hpp"

namespace wend::detail {

template void search_graph(Attempt&, const Plan&, const tiles::PatternTables*, SharedTrees&);

}  // namespace wend::detail
