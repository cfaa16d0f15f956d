// The library of the target wend::compiled. wend/tiles/linkage.hpp says how it works.
#ifndef WEND_COMPILED
#define WEND_COMPILED
#endif
#define WEND_DETAIL_BUILDS_LIBRARY

#include "wend/tiles/solver.hpp"

namespace wend::tiles {

template Answer Solver::run(const Board<>&, const Goal&, Limits, std::span<const Move>);
template void Solver::solve_all<Task>(std::span<const Task>, const OnAnswer&);
template bool Solver::serve(const Limits&);

}  // namespace wend::tiles
