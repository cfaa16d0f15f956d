// A contraction hierarchy: shortcuts, added once, that let a query pass over most of a graph.
//
//   Guarantees  the cheapest path, whatever the graph. Threads may share it, each with its own
//               workspace.
//   Needs       a `Graph`. It gains most on roads. What contracts badly, or what a limit left
//               undone, stays as a core, which queries search from both ends.
//   Costs       on roads, a few hundred plain searches to build, and about 45 bytes an edge.
//
//   const wend::graph::Hierarchy hierarchy(roads);
//   auto result = hierarchy.route(workspace, source, target);
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/solve.hpp"
#include "wend/graph/hierarchy/contraction.hpp"
#include "wend/graph/hierarchy/matrix.hpp"
#include "wend/graph/hierarchy/route.hpp"

namespace wend::graph {

/// Copies share one hierarchy, which keeps its graph alive.
template <class Cost>
class Hierarchy {
  using Nodes = detail::Starts<Graph<Cost>>;

 public:
  /// Each node that it contracts counts as expanded, for the limits and for `on_progress`.
  template <class Observer = detail::NoObserver>
  explicit Hierarchy(const Graph<Cost>& graph, Limits limits = {}, Observer&& observer = {})
      : Hierarchy(std::make_shared<Arcs>(graph), graph) {
    detail::Pool pool;  // The searches for witnesses share their memory.
    Search<Graph<Cost>, std::remove_reference_t<Observer>> search(graph, {}, std::move(limits),
                                                                  observer);
    search.use_pool(&pool);
    const detail::Outcome outcome = detail::run_to_outcome(search, [&] {
      detail::Contraction contraction(search);
      if (contraction.contract_all()) contraction.lay_out(*arcs_);
    });
    arcs_->header.stopped_by = static_cast<std::uint32_t>(outcome.stopped_by.value_or(Status{}));
    stats_ = outcome.stats;
  }

  /// Maps a saved hierarchy. Throws `Error` if the file is missing, damaged or another graph's.
  [[nodiscard]] static Hierarchy load(const Graph<Cost>& graph, const std::string& path) {
    Hierarchy hierarchy(std::make_shared<Arcs>(graph), graph);
    hierarchy.arcs_->load(path);
    return hierarchy;
  }
  /// Replaces the file whole, or throws `Error` and leaves it as it was.
  void save(const std::string& path) const { arcs_->save(path); }

  /// As `solve(workspace, graph.to(target), source, Dijkstra{})`, but with no partial path.
  [[nodiscard]] Result<int, Cost> route(Workspace& workspace, int source, int target,
                                        Limits limits = {}) const {
    graph_.check_node(source);
    graph_.check_node(target);
    return query(workspace, {&source, 1}, std::move(limits),
                 [&](Query& search) { detail::RouteQuery(*arcs_, search).run(source, target); });
  }

  /// The cost from each source to each target.
  [[nodiscard]] Matrix<Cost> matrix(Workspace& workspace, const Nodes& sources,
                                    const Nodes& targets, Limits limits = {}) const {
    for (const Nodes* nodes : {&sources, &targets}) {
      if (!nodes->costs().empty()) detail::reject("a matrix takes nodes, without starting costs");
      for (const int node : nodes->states()) graph_.check_node(node);
    }
    std::vector<Cost> costs;
    const auto end = query(workspace, sources.states(), std::move(limits), [&](Query& search) {
      detail::MatrixQuery(*arcs_, search).run(targets.states(), costs);
    });
    detail::Outcome outcome{.stats = end.stats};
    if (end.status != Status::unsolvable) outcome.stopped_by = end.status;
    return {outcome, sources.states().size(), targets.states().size(), std::move(costs)};
  }
  [[nodiscard]] Matrix<Cost> matrix(const Nodes& sources, const Nodes& targets,
                                    Limits limits = {}) const {
    Workspace workspace;
    return matrix(workspace, sources, targets, std::move(limits));
  }

  /// The limit that cut the build short.
  [[nodiscard]] std::optional<Status> stopped_by() const {
    const auto status = static_cast<Status>(arcs_->header.stopped_by);
    return status == Status{} ? std::nullopt : std::optional(status);
  }
  /// Whether the build was stopped with nothing to keep. Every query then ends as the build did.
  [[nodiscard]] bool empty() const { return !arcs_->memory; }
  /// The nodes that were not contracted.
  [[nodiscard]] int core_size() const {
    return graph_.node_count() - (empty() ? 0 : static_cast<int>(arcs_->header.core_begin));
  }
  [[nodiscard]] std::uint64_t bytes() const { return empty() ? 0 : arcs_->bytes(); }
  /// Of the build.
  [[nodiscard]] const Statistics& stats() const { return stats_; }

 private:
  using Arcs = detail::HierarchyArcs<Cost>;
  using Query = detail::GraphSearch<Cost>;

  Hierarchy(std::shared_ptr<Arcs> arcs, Graph<Cost> graph)
      : graph_(std::move(graph)), arcs_(std::move(arcs)) {}

  /// `work(search)` offers the cheapest path, if it wants one and there is one.
  template <class Work>
  Result<int, Cost> query(Workspace& workspace, std::span<const int> sources, Limits&& limits,
                          const Work& work) const {
    const detail::WorkspaceClaim claim(&workspace);
    detail::NoObserver observer;
    Query search(graph_, sources, std::move(limits), observer);
    search.use_pool(claim.pool());
    if (empty()) {
      search.stop(static_cast<Status>(arcs_->header.stopped_by));
    } else {
      detail::run_work(search, [&] { work(search); });
    }
    return std::move(search).finish(Status::unsolvable);
  }

  Graph<Cost> graph_;
  std::shared_ptr<Arcs> arcs_;
  Statistics stats_;
};

}  // namespace wend::graph
