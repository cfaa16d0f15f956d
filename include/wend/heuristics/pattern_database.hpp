// A pattern database (Culberson and Schaeffer, 1998): the distance to the goal from every state of
// a small problem. Through a `Projection` it is a heuristic for a larger one.
//
//   Guarantees  exact distances, and a dead end where no goal can be reached. After a limit, the
//               states that were not reached get a bound instead. Threads may share it.
//   Needs       a `Rankable` problem that is `Reversible`, or a list of predecessors.
//   Costs       for every rank, the bits that number the different distances. To build, about what
//               `CompactBfs` takes; with uneven costs, a `Cost` more for every rank.
//
//   const wend::PatternDatabase table(smaller_hanoi, its_goal);
//   auto result = wend::solve(hanoi, start, wend::AStar{wend::Projection{table, largest_disks}});
#pragma once

#include "wend/system/hide_macros.inc"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/heuristics/combine.hpp"
#include "wend/heuristics/patterns/backward_moves.hpp"
#include "wend/heuristics/patterns/build.hpp"
#include "wend/strategies/compact_bfs.hpp"
#include "wend/strategies/paths/held.hpp"

namespace wend {

/// Where a pattern database is stored.
struct PatternFile {
  std::string path;
  /// Tells apart large problems that differ only far from the goal, which the library cannot.
  std::string name{};
};

namespace detail {

/// A parameter that takes one state, or a vector of them.
template <class State>
struct OneOrMore {
  template <std::convertible_to<State> One>
  OneOrMore(const One& state) : states(1, static_cast<State>(state)) {}
  OneOrMore(std::vector<State> all) : states(std::move(all)) {}

  std::vector<State> states;
};

template <class T>
concept ListsPredecessors =
    !std::is_arithmetic_v<T> && !std::same_as<T, PatternFile> && !std::same_as<T, Limits>;

}  // namespace detail

/// Copies share one table. The goals are those that are given: `is_goal` plays no part.
template <class P>
class PatternDatabase {
  using State = detail::StateOf<P>;
  using Cost = typename detail::TypesOf<P>::Cost;
  using Goals = detail::OneOrMore<State>;

 public:
  /// `threads` is 0 for every core.
  PatternDatabase(const P& problem, const Goals& goal, int threads = 1, Limits limits = {})
      : PatternDatabase(problem, goal, detail::SameBothWays{}, threads, std::move(limits)) {}
  PatternDatabase(const P& problem, const Goals& goal, Limits limits)
      : PatternDatabase(problem, goal, 1, std::move(limits)) {}

  /// `predecessors` is as for `Bidirectional`.
  template <detail::ListsPredecessors Predecessors>
  PatternDatabase(const P& problem, const Goals& goal, const Predecessors& predecessors,
                  int threads = 1, Limits limits = {}) {
    if constexpr (diagnose<Predecessors>()) {
      const auto data = std::make_shared<Data>(problem);
      detail::NoObserver observer;
      Search<P> search(problem, goal.states, std::move(limits), observer);
      const detail::BackwardMoves<P, Predecessors> moves{&problem, &predecessors};
      const detail::Outcome outcome = detail::run_to_outcome(search, [&] {
        detail::with_rank_labels(search, threads, [&](detail::RankLabels& labels) {
          data->fingerprint = detail::fingerprint_of(problem, moves, search.starts(), search);
          if (data->fingerprint) detail::DistanceBuilder(search, moves, labels, *data).run();
        });
      });
      data->stopped_by = outcome.stopped_by;
      data->stats = outcome.stats;
      data_ = data;
    }
  }

  template <detail::ListsPredecessors Predecessors>
  PatternDatabase(const P& problem, const Goals& goal, const Predecessors& predecessors,
                  Limits limits)
      : PatternDatabase(problem, goal, predecessors, 1, std::move(limits)) {}

  /// Maps a saved table. Throws `Error` if the file is missing, damaged or another table's.
  PatternDatabase(const P& problem, const Goals& goal, const PatternFile& file)
      : PatternDatabase(problem, goal, detail::SameBothWays{}, file) {}

  template <detail::ListsPredecessors Predecessors>
  PatternDatabase(const P& problem, const Goals& goal, const Predecessors& predecessors,
                  const PatternFile& file) {
    if constexpr (diagnose<Predecessors>()) {
      const auto data = std::make_shared<Data>(problem);
      const detail::BackwardMoves<P, Predecessors> moves{&problem, &predecessors};
      detail::Budget budget(Limits{});
      data->fingerprint = detail::fingerprint_of(problem, moves, std::span(goal.states), budget);
      data->load(file.path, file.name);
      if (data->state_count <= most_checked_whole) {
        data->expect_distances_of(*PatternDatabase(problem, goal, predecessors).data_, file.path);
      }
      data_ = data;
    }
  }

  /// Replaces the file whole, or throws `Error` and leaves it as it was.
  void save(const PatternFile& file) const { data_->save(file.path, file.name); }

  /// The distance to the nearest goal. The greatest `Cost` marks a dead end.
  Cost operator()(const State& state) const {
    return data_->at(detail::checked_rank(*data_->problem, state, data_->state_count));
  }

  [[nodiscard]] std::uint64_t bytes() const {
    return (data_->labels ? data_->labels->values().size() : 0) +
           data_->levels.size() * sizeof(Cost);
  }
  /// The limit that cut the build short.
  [[nodiscard]] std::optional<Status> stopped_by() const { return data_->stopped_by; }
  [[nodiscard]] const Statistics& stats() const { return data_->stats; }

 private:
  /// A saved table of so few ranks is built again, in milliseconds, and compared with its file.
  static constexpr std::uint64_t most_checked_whole = 1U << 18;

  struct Data : detail::DistanceTable<Cost> {
    explicit Data(const P& original) : problem(detail::own_problem(original)) {
      this->state_count = static_cast<std::uint64_t>(original.state_count());
    }
    std::shared_ptr<const P> problem;
    Statistics stats;
  };

  template <class Predecessors>
  static constexpr bool diagnose() {
    constexpr bool can_go_back = Reversible<P> || !std::same_as<Predecessors, detail::SameBothWays>;
    static_assert(can_go_back,
                  "wend: the problem needs `Action inverse(Action) const`, or else write "
                  "PatternDatabase(problem, goal, predecessors)");
    if constexpr (detail::diagnose_problem<P>() && detail::diagnose_ranks<P>() && can_go_back) {
      return detail::diagnose_way_back<P, State, Predecessors>();
    } else {
      return false;
    }
  }

  std::shared_ptr<const Data> data_;
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
