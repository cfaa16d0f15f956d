// Tests a problem on random walks: its calls of `add`, and its optional members against its plain
// ones. A search tries only some of them, on a few states.
//
//   for (const auto& fault : wend::check_problem(problem, start, heuristic)) std::cerr << fault;
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "wend/core/claims.hpp"
#include "wend/core/diagnose.hpp"
#include "wend/core/random.hpp"
#include "wend/core/successors.hpp"
#include "wend/system/text.hpp"

namespace wend {

struct CheckOptions {
  std::size_t walks = 20;
  std::size_t steps = 100;  ///< Of each walk. Every action of every state on it is tested.
  std::uint64_t seed = 0;
};

template <class Action>
struct Fault {
  std::string member;  ///< Such as `undo`.
  std::string reason;
  std::vector<Action> actions;  ///< From the start. The last shows the fault, or leads to it.
};

inline std::string to_string(const CheckOptions& options) {
  return std::to_string(options.walks) + " walks of " + std::to_string(options.steps) +
         " steps, seed " + std::to_string(options.seed);
}

template <class Action>
std::string to_string(const Fault<Action>& fault) {
  return fault.member + " " + fault.reason + ", " + std::to_string(fault.actions.size()) +
         " actions from the start";
}

namespace detail {

template <>
inline constexpr bool printable<CheckOptions> = true;
template <class Action>
inline constexpr bool printable<Fault<Action>> = true;

template <class P, class H>
class ProblemChecker {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Real = long double;

 public:
  ProblemChecker(const P& problem, const H& heuristic) : problem_(problem), heuristic_(heuristic) {}

  /// An `Error` from `add` is a fault like any other.
  void try_walk(const State& start, std::size_t steps, Random& random) {
#if WEND_DETAIL_EXCEPTIONS
    try {
      walk(start, steps, random);
    } catch (const SlipError& error) {
      expect(error.slip);
    } catch (const Error& error) {
      expect(false, lister, std::string("fails: ") + error.what());
    }
#else
    walk(start, steps, random);
#endif
  }

  [[nodiscard]] std::vector<Fault<Action>> faults() && {
    path_.clear();
    expect(!first_children_ || children_vary_ || !actions_vary_, lister,
           "gives every state the same children; in a struct, add(a, b) is an action and a child");
    return std::move(faults_);
  }

 private:
  static constexpr const char* lister = InPlace<P> ? "actions" : "successors";

  void walk(State state, std::size_t steps, Random& random) {
    path_.clear();
    Claims claims;
    check_state(state, claims);
    for (std::size_t step = 0; step < steps; ++step) {
      const std::vector<Child> children = children_of(state);
      if (children.empty()) return;
      check_forms_agree(state, children);
      check_list(state, children);
      for (const Child& child : children) {
        path_.push_back(child.action);
        check_action(state, child);
        Claims further = claims.after(child.cost);
        check_state(child.state, further);
        path_.pop_back();
      }
      const Child& next = children[random.below(static_cast<std::uint32_t>(children.size()))];
      path_.push_back(next.action);
      state = next.state;
      claims = claims.after(next.cost);
      check_state(state, claims);
    }
  }

  struct Child {
    Action action;
    State state;
    Cost cost;
    bool operator==(const Child&) const = default;
  };

  /// What was said of the walk's earlier states, which meeting a goal can refute.
  struct Claims {
    Real spent = 0;
    Real least_to_goal = 0;  // No goal is met before so much is spent.
    Real last_goal = -1;     // What was spent there, if the walk has met one.
    bool hopeless = false;

    [[nodiscard]] Claims after(Cost cost) const {
      return {spent + static_cast<Real>(cost), least_to_goal, last_goal, hopeless};
    }
  };

  /// Keeps, for each member, the fault that is nearest to the start.
  void expect(bool holds, const char* member, std::string_view reason) {
    if (holds) return;
    for (Fault<Action>& fault : faults_) {
      if (fault.member != member) continue;
      if (path_.size() < fault.actions.size()) fault = {member, std::string(reason), path_};
      return;
    }
    faults_.push_back({member, std::string(reason), path_});
  }

  void expect(Slip slip) {
    if (slip) expect(false, slip.member, slip.reason());
  }

  /// Whether `a` is more than `b` by more than rounding can explain.
  template <class Number = Cost>
  static bool exceeds(Real a, Real b) {
    const auto slack = static_cast<Real>(std::numeric_limits<Number>::epsilon()) * 1024;
    return !(a <= b + slack * std::max<Real>({b, -b, 1}));
  }

  [[nodiscard]] std::vector<Child> children_of(const State& state) const {
    std::vector<Child> children;
    for_each_transition<P>(problem_, state, [&](const Transition<P>& step) {
      children.push_back({step.action, step.to, step.cost});
    });
    return children;
  }

  [[nodiscard]] std::vector<Child> listed_children(const State& state) const {
    std::vector<Child> children;
    for_each_child(problem_, state, [&](const Action& action, const State& child, Cost cost) {
      children.push_back({action, child, cost});
    });
    return children;
  }

  void check_forms_agree([[maybe_unused]] const State& state,
                         [[maybe_unused]] const std::vector<Child>& children) {
    if constexpr (InPlace<P> && HasSuccessors<P>) {
      const std::vector<Child> listed = listed_children(state);
      expect(std::is_permutation(listed.begin(), listed.end(), children.begin(), children.end()),
             "successors", "differs from what actions, apply and cost give");
    }
  }

  void check_list(const State& state, const std::vector<Child>& children) {
    const auto same_step = [](const Child& a, const Child& b) {
      return a.state == b.state && a.cost == b.cost;
    };
    const std::vector<Child> again = children_of(state);
    expect(std::is_permutation(again.begin(), again.end(), children.begin(), children.end(),
                               same_step),
           lister, "gives other children when it is called again");
    if constexpr (std::equality_comparable<Action>) {
      const std::size_t count = std::min(children.size(), most_compared);
      for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t k = 0; k < i; ++k) {
          expect(
              !(children[i].action == children[k].action) || children[i].state == children[k].state,
              lister, "gives one action two different children, so a path cannot be replayed");
        }
      }
    }
    // The signs of add(child, cost) where a number second is read as the child.
    if constexpr (std::is_arithmetic_v<State> && std::is_arithmetic_v<Action> &&
                  form_of<P>() == AddForm::members) {
      if (!first_children_) first_children_ = children;
      const std::size_t shared = std::min(children.size(), first_children_->size());
      for (std::size_t i = 0; i < shared; ++i) {
        children_vary_ |= children[i].state != (*first_children_)[i].state || children[i].cost != 1;
        actions_vary_ |= children[i].action != (*first_children_)[i].action;
      }
    }
  }

  void check_action([[maybe_unused]] const State& state, [[maybe_unused]] const Child& child) {
    [[maybe_unused]] const Transition<P> step{state, child.action, child.state, child.cost};
    [[maybe_unused]] std::uint64_t work = 0;
    expect(slip_in_undo(problem_, step));
    if constexpr (InPlace<P>) {
      State undone = child.state;
      problem_.undo(undone, child.action);
      check_alike(undone, state);
    }
    if constexpr (Reversible<P>) expect(slip_in_inverse(problem_, step, work));
    if constexpr (HasPredecessors<P>) {
      const auto parents = [this](const State& to, const auto& visit) {
        auto listed = [&](const State& parent, const State& /*same*/, Cost cost) {
          visit(parent, cost);
        };
        problem_.predecessors(
            to, Add<Signature<State, State, Cost, AddForm::children>, decltype(listed)>(listed));
      };
      if (!problem_.is_goal(state))
        expect(slip_in_parents(problem_, parents, ParentSource::priced, step, work));
    }
    if constexpr (Incremental<H, P>) {
      using Value = std::remove_cvref_t<decltype(heuristic_(state))>;
      const auto updated =
          static_cast<Real>(heuristic_.after(state, child.action, heuristic_(state)));
      const auto fresh = static_cast<Real>(heuristic_(child.state));
      expect(!exceeds<Value>(updated, fresh) && !exceeds<Value>(fresh, updated), "after",
             "differs from the heuristic's value for the child");
    }
  }

  /// Equal states, reached by different paths, must be stored alike.
  void check_alike(const State& a, const State& b) {
    if (!(a == b)) return;
    if constexpr (Packable<P> && std::equality_comparable<KeyOf<P>>) {
      expect(problem_.pack(a) == problem_.pack(b), "pack", "differs between equal states");
    }
    if constexpr (Rankable<P>) {
      expect(problem_.rank(a) == problem_.rank(b), "rank", "differs between equal states");
    }
    if constexpr (is_hashable<State>()) {
      if (hash_of(a) != hash_of(b)) expect(slip_in_hashes(problem_, a, b));
    }
  }

  void check_state(const State& state, Claims& claims) {
    const auto known = std::find(met_.begin(), met_.end(), state);
    if (known != met_.end()) {
      check_alike(*known, state);
    } else if (met_.size() < most_compared) {
      met_.push_back(state);
      expect(met_.back() == state, "operator==", "is false for a state and its copy");
    }
    expect(slip_in_storing(problem_, state));
    if constexpr (Rankable<P>) {
      const auto rank = static_cast<std::uint64_t>(problem_.rank(state));
      expect(slip_in_range(problem_, rank));
      expect(slip_in_shared_rank(problem_, ranked_.try_emplace(rank, state).first->second, state));
    }
    check_claims(state, claims);
  }

  void check_claims(const State& state, Claims& claims) {
    const auto estimate = static_cast<Real>(heuristic_(state));
    const bool hopeless = is_hopeless(problem_, state);
    expect(!is_nan(estimate), "heuristic", "is not a number");
    expect(!Incremental<H, P> || estimate >= 0, "heuristic", "is incremental, and negative");
    claims.least_to_goal = std::max(claims.least_to_goal, claims.spent + estimate);
    claims.hopeless = claims.hopeless || hopeless;

    constexpr const char* too_high = "overestimates the cost to a goal";
    constexpr const char* too_gloomy = "is false where a goal can be reached";
    if (problem_.is_goal(state)) {
      claims.last_goal = claims.spent;
      expect(!exceeds(estimate, 0), "heuristic", "is not 0 at a goal");
      expect(!exceeds(claims.least_to_goal, claims.spent), "heuristic", too_high);
      expect(!claims.hopeless, "is_solvable", too_gloomy);
    } else if (Reversible<P> && claims.last_goal >= 0) {
      expect(!exceeds(claims.last_goal + estimate, claims.spent), "heuristic", too_high);
      expect(!hopeless, "is_solvable", too_gloomy);
    }
  }

  static constexpr std::size_t most_compared = 200;  // Each with each.

  const P& problem_;
  const H& heuristic_;
  std::vector<Action> path_;
  std::unordered_map<std::uint64_t, State> ranked_;
  std::vector<State> met_;
  std::optional<std::vector<Child>> first_children_;
  bool children_vary_ = false;
  bool actions_vary_ = false;
  std::vector<Fault<Action>> faults_;
};

}  // namespace detail

/// At most one fault for each member; none if the walks met nothing wrong. The heuristic and
/// `is_solvable` are refuted only by walks that meet a goal, so for a `Reversible` problem a goal
/// is the best start.
template <class P, class H>
  requires(!std::same_as<H, CheckOptions>)
std::vector<Fault<typename detail::TypesOf<P>::Action>> check_problem(
    const P& problem, const detail::StateOf<P>& start, const H& heuristic,
    const CheckOptions& options = {}) {
  if constexpr (detail::diagnose_problem<P>()) {
    constexpr bool compared = std::equality_comparable<typename P::State>;
    static_assert(compared, "wend: check_problem needs `operator==` on the State");
    if constexpr (compared && detail::diagnose_heuristic<H, P>()) {
      detail::ProblemChecker<P, H> checker(problem, heuristic);
      Random random(options.seed);
      for (std::size_t i = 0; i < options.walks; ++i)
        checker.try_walk(start, options.steps, random);
      return std::move(checker).faults();
    }
  }
  return {};
}

template <class P>
auto check_problem(const P& problem, const detail::StateOf<P>& start,
                   const CheckOptions& options = {}) {
  return check_problem(problem, start, detail::no_estimate, options);
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
