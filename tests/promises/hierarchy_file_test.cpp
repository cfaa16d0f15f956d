// stored/roads-1.wend-ch was written by version 1.2, from stored/roads.gr. It is never remade.
#include <doctest/doctest.h>

#include <fstream>
#include <optional>
#include <wend/graph.hpp>

namespace hierarchy_file_promises {

TEST_CASE("a hierarchy's file of format 1 is used as it is") {
  std::ifstream file(WEND_SOURCE_DIR "/tests/promises/stored/roads.gr");
  const auto roads = wend::graph::read_dimacs(file);
  const auto hierarchy = wend::graph::Hierarchy<int>::load(
      roads, WEND_SOURCE_DIR "/tests/promises/stored/roads-1.wend-ch");
  CHECK(hierarchy.core_size() == 5);
  CHECK(hierarchy.stopped_by() == wend::Status::node_limit);
  wend::Workspace workspace;
  for (int source = 0; source < roads.node_count(); source += 4) {
    const auto truth = wend::distances(roads, source);
    for (int target = 0; target < roads.node_count(); ++target) {
      const auto route = hierarchy.route(workspace, source, target);
      REQUIRE((route ? std::optional(route.cost) : std::nullopt) == truth.cost(target));
      if (route) REQUIRE(route.actions == truth.actions_to(target));
    }
  }
}

}  // namespace hierarchy_file_promises
