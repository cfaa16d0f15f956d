#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/containers/ring.hpp"
#include "wend/containers/vector.hpp"
#include "wend/core/random.hpp"
#include "wend/strategies/walk/on_stuck.hpp"
#include "wend/strategies/walk/tabu_list.hpp"

namespace wend::detail {

/// `onward_actions(state, last)` is what `actions` would add, without the one that undoes `*last`,
/// in memory that stays. Taking it from a table spares branches that nothing could predict.
template <class P>
concept ListsOnwardActions = IncrementallyHashed<P> && !HasActionCost<P> &&
                             requires(const P& problem, const typename P::State& state) {
                               {
                                 problem.onward_actions(state, nullptr)
                               } -> std::same_as<std::span<const typename P::Action>>;
                             };

/// `stopped` means that a limit was reached.
enum class WalkEvent : std::uint8_t { moved, stepped_back, restarted, stuck, stopped };

/// A random walk, one event at a time. The problem, the start and the budget must outlive it, and
/// it must not go on once the budget is stopped. Aligned so that no two threads write to one cache
/// line.
template <class P>
class alignas(128) Walker {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Choice = typename TabuList<P>::Choice;

 public:
  Walker(const P& problem, const State& start, std::size_t tabu, OnStuck on_stuck, Random random,
         Budget& budget)
      : problem_(&problem),
        start_(&start),
        budget_(&budget),
        on_stuck_(on_stuck),
        random_(random),
        tabu_(problem, start, tabu, budget),
        // A step back is only ever forced onto a tabu state, unless there are one-way dead ends.
        ways_back_(Reversible<P> ? tabu : std::numeric_limits<std::size_t>::max(), budget),
        choices_(budget) {}

  /// Starts another walk in the same memory.
  void begin(Random random) {
    return_to_start();
    random_ = random;
    cut_short_ = false;
    steps_ = times_stuck_ = first_stuck_ = 0;
  }

  [[nodiscard]] const State& state() const { return tabu_.state(); }
  /// Moves, steps back included. A restart is not one.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  /// A run of steps back counts once.
  [[nodiscard]] std::uint64_t times_stuck() const { return times_stuck_; }
  /// The steps made before it was first stuck.
  [[nodiscard]] std::uint64_t first_stuck() const { return first_stuck_; }
  /// These two describe the move, after `moved`.
  [[nodiscard]] const Action& last_action() const { return *last_; }
  [[nodiscard]] Cost last_cost() const { return last_cost_; }

  WalkEvent advance() {
    if (const Choice* choice = draw()) [[likely]] {
      return move(*choice);
    }
    return get_unstuck();
  }

 private:
  /// One of the free choices, each as likely as another; null if there is none. Most draws are
  /// free, so only the one drawn is looked up.
  const Choice* draw() {
    const std::span<const Choice> choices = list_choices();
    if (choices.empty()) return nullptr;
    const std::size_t drawn = random_.below(static_cast<std::uint32_t>(choices.size()));
    if (tabu_.age_of(choices[drawn]) == 0) [[likely]] {
      return &choices[drawn];
    }
    return draw_again(choices, drawn);
  }

  [[gnu::noinline]] const Choice* draw_again(std::span<const Choice> choices, std::size_t drawn) {
    if constexpr (ListsOnwardActions<P>) onward_.assign(choices.begin(), choices.end());
    Choice* const left = ListsOnwardActions<P> ? onward_.data() : choices_.data();
    for (std::size_t count = choices.size() - 1; count > 0; --count) {
      std::swap(left[drawn], left[count]);
      drawn = random_.below(static_cast<std::uint32_t>(count));
      if (tabu_.age_of(left[drawn]) == 0) return &left[drawn];
    }
    return nullptr;
  }

  /// All but the move back where that is tabu: the problem's list, or the front of `choices_`.
  std::span<const Choice> list_choices() {
    const Action* last = tabu_.size() > 0 ? &*last_ : nullptr;
    if constexpr (ListsOnwardActions<P>) {
      return problem_->onward_actions(state(), last);
    } else {
      return list_all_but_back(last);
    }
  }

  /// None if a limit is reached.
  std::span<const Choice> list_all_but_back(const Action* last) {
    std::size_t count = 0;
    tabu_.choices([&](const Choice& choice) {
      if (budget_->interrupted()) [[unlikely]] {
        cut_short_ = true;
        return;
      }
      if (count == choices_.size()) [[unlikely]] {
        add_slot(choice);
      }
      // Stored either way: a branch on the move back could not be predicted.
      choices_[count] = choice;
      count += static_cast<std::size_t>(!undoes(*problem_, TabuList<P>::action_of(choice), last));
    });
    return {choices_.data(), cut_short_ ? 0 : count};
  }

  [[gnu::noinline]] void add_slot(const Choice& choice) { choices_.push_back(choice); }

  WalkEvent move(const Choice& choice) {
    if (on_stuck_ == OnStuck::backtrack) ways_back_.push(tabu_.way_back(choice));
    last_cost_ = tabu_.cost_of(choice);
    retreating_ = false;
    take(choice);
    return WalkEvent::moved;
  }

  void take(const Choice& choice) {
    last_ = TabuList<P>::action_of(choice);
    tabu_.take(choice);
    ++steps_;
  }

  [[gnu::noinline]] WalkEvent get_unstuck() {
    if (cut_short_) return WalkEvent::stopped;
    if (!retreating_ && times_stuck_++ == 0) first_stuck_ = steps_;
    switch (on_stuck_) {
      case OnStuck::stop: break;
      case OnStuck::forget: return forget();
      case OnStuck::backtrack: return ways_back_.size() > 0 ? step_back() : forget();
      case OnStuck::restart:
        if (!last_) break;  // The start itself has no moves.
        return_to_start();
        return WalkEvent::restarted;
    }
    return WalkEvent::stuck;
  }

  WalkEvent forget() {
    std::size_t oldest = 1;
    const std::span<const Choice> all = list_all_but_back(nullptr);
    for (const Choice& choice : all) oldest = std::max(oldest, tabu_.age_of(choice));
    if (all.empty()) return cut_short_ ? WalkEvent::stopped : WalkEvent::stuck;
    tabu_.keep_newest(oldest - 1);
    const Choice* choice = draw();
    if (choice != nullptr) return move(*choice);
    return cut_short_ ? WalkEvent::stopped : WalkEvent::stuck;
  }

  WalkEvent step_back() {
    take(ways_back_[1]);
    ways_back_.drop_newest();
    retreating_ = true;
    return WalkEvent::stepped_back;
  }

  void return_to_start() {
    tabu_.reset(*start_);
    ways_back_.keep_newest(0);
    last_.reset();
    retreating_ = false;
  }

  const P* problem_;
  const State* start_;
  Budget* budget_;
  bool cut_short_ = false;  // A limit was reached while choices were listed.
  OnStuck on_stuck_;
  bool retreating_ = false;
  Random random_;
  TabuList<P> tabu_;
  Ring<Choice> ways_back_;
  Vector<Choice> choices_;
  std::vector<Choice> onward_;  // A copy of the problem's own list, to draw from.
  std::optional<Action> last_;
  Cost last_cost_{};
  std::uint64_t steps_ = 0;
  std::uint64_t times_stuck_ = 0;
  std::uint64_t first_stuck_ = 0;
};

}  // namespace wend::detail
