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

#include <algorithm>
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

#include "wend/core/revision.hpp"
#include "wend/heuristics/combine.hpp"
#include "wend/heuristics/patterns/backward_moves.hpp"
#include "wend/heuristics/patterns/build.hpp"
#include "wend/strategies/compact_bfs.hpp"

namespace wend {

/// Where a pattern database is stored.
struct PatternFile {
  std::string path;
  /// Names the problem's rules. A large table that has no name is checked whole as it loads, which
  /// takes as long as to build it.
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

/// It keeps its own copy of the problem. Copies share one table. The goals are those that are
/// given: `is_goal` plays no part.
template <class P>
class PatternDatabase {
  using State = detail::StateOf<P>;
  using Cost = typename detail::TypesOf<P>::Cost;
  using Goals = detail::OneOrMore<State>;

 public:
  /// `threads` is 0 for every core.
  PatternDatabase(P problem, const Goals& goal, int threads = 1, Limits limits = {})
      : PatternDatabase(std::move(problem), goal, detail::SameBothWays{}, threads,
                        std::move(limits)) {}
  PatternDatabase(P problem, const Goals& goal, Limits limits)
      : PatternDatabase(std::move(problem), goal, 1, std::move(limits)) {}

  /// `predecessors` is as for `Bidirectional`.
  template <detail::ListsPredecessors Predecessors>
  PatternDatabase(P problem, const Goals& goal, const Predecessors& predecessors, int threads = 1,
                  Limits limits = {}) {
    if constexpr (diagnose<Predecessors>()) {
      const auto data = std::make_shared<Data>(std::move(problem));
      const detail::Outcome outcome =
          build(*data, data->problem, goal.states, predecessors, threads, std::move(limits));
      data->stats = outcome.stats;
      data_ = data;
    }
  }

  template <detail::ListsPredecessors Predecessors>
  PatternDatabase(P problem, const Goals& goal, const Predecessors& predecessors, Limits limits)
      : PatternDatabase(std::move(problem), goal, predecessors, 1, std::move(limits)) {}

  /// Maps a saved table. Throws `Error` if the file is missing, damaged or another table's.
  PatternDatabase(P problem, const Goals& goal, const PatternFile& file)
      : PatternDatabase(std::move(problem), goal, detail::SameBothWays{}, file) {}

  template <detail::ListsPredecessors Predecessors>
  PatternDatabase(P problem, const Goals& goal, const Predecessors& predecessors,
                  const PatternFile& file) {
    if constexpr (diagnose<Predecessors>()) {
      const auto data = std::make_shared<Data>(std::move(problem));
      const detail::BackwardMoves<P, Predecessors> moves{&data->problem, &predecessors};
      detail::Budget budget(Limits{});
      data->fingerprint =
          detail::fingerprint_of(data->problem, moves, std::span(goal.states), budget);
      data->load(file.path, file.name);
      if (file.name.empty() || data->state_count <= always_checked_whole) {
        detail::DistanceTable<Cost> fresh;
        build(fresh, data->problem, goal.states, predecessors, 1, data->limits_to_cover());
        data->expect_distances_of(fresh, file.path);
      }
      data_ = data;
    }
  }

  /// Only to name the mistake.
  template <class Given, class... Rest>
    requires(std::same_as<const Given, const P> && !std::is_copy_constructible_v<P>)
  PatternDatabase(Given& /*problem*/, const Rest&... /*rest*/) {
    static_assert(sizeof(Given) == 0,
                  "wend: the table keeps the problem, which cannot be copied: pass it with "
                  "std::move, or let it point to its data");
  }

  /// Replaces the file whole, or throws `Error` and leaves it as it was.
  void save(const PatternFile& file) const { data_->save(file.path, file.name); }

  /// The distance to the nearest goal. The greatest `Cost` marks a dead end. It is 0 for every
  /// state once the problem's `revision()` has changed.
  Cost operator()(const State& state) const {
    if constexpr (Revised<P>) {
      if (is_stale_ || detail::revision_of(data_->problem) != data_->revision) return 0;
    }
    return std::min(data_->at(detail::checked_rank(data_->problem, state, data_->state_count)),
                    most_);
  }

  /// See core/revision.hpp.
  [[nodiscard]] PatternDatabase at_revision(std::uint64_t revision) const
    requires Revised<P>
  {
    PatternDatabase told = *this;
    told.is_stale_ = revision != data_->revision;
    return told;
  }
  /// A door may have opened since the build, so a dead end is only as far as the farthest state,
  /// and the search finds out whether it is one.
  [[nodiscard]] PatternDatabase at_revision(detail::NoRevision /*none*/) const {
    PatternDatabase told = *this;
    told.most_ = data_->farthest();
    return told;
  }
  /// Behind a `Projection`, only its own problem's revision can vouch for it.
  [[nodiscard]] PatternDatabase at_revision(detail::OtherProblem /*other*/) const
    requires(!Revised<P>)
  {
    return at_revision(detail::NoRevision{});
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
  static constexpr std::uint64_t always_checked_whole = 1U << 18;

  struct Data : detail::DistanceTable<Cost> {
    explicit Data(P&& given) : problem(std::move(given)), revision(detail::revision_of(problem)) {
      this->state_count = static_cast<std::uint64_t>(problem.state_count());
    }
    P problem;
    std::uint64_t revision;
    Statistics stats;
  };

  template <class Predecessors>
  static detail::Outcome build(detail::DistanceTable<Cost>& table, const P& problem,
                               std::span<const State> goals, const Predecessors& predecessors,
                               int threads, Limits limits) {
    detail::NoObserver observer;
    Search<P> search(problem, {}, std::move(limits), observer);
    const detail::BackwardMoves<P, Predecessors> moves{&problem, &predecessors};
    const detail::Outcome outcome = detail::run_to_outcome(search, [&] {
      detail::with_rank_labels(search, threads, [&](detail::RankLabels& labels) {
        table.fingerprint = detail::fingerprint_of(problem, moves, goals, search);
        if (table.fingerprint) detail::DistanceBuilder(search, goals, moves, labels, table).run();
      });
    });
    table.stopped_by = outcome.stopped_by;
    return outcome;
  }

  template <class Predecessors>
  static constexpr bool diagnose() {
    constexpr bool can_go_back =
        Reversible<P> || HasPredecessors<P> || !std::same_as<Predecessors, detail::SameBothWays>;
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
  bool is_stale_ = false;
  Cost most_ = detail::cost_ceiling<Cost>;
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
