// A solver's pattern tables, and the choice of when better ones are worth their set-up.
//
// How hard a board is cannot be known beforehand. So a search keeps to the tables that it has until
// the work done, with that expected of the boards to come, would have paid for the next size: the
// rule of the ski-rental problem. Work is counted in nodes, so the choice repeats on any machine.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/solver/options.hpp"
#include "wend/tiles/tables/file_header.hpp"
#include "wend/tiles/tables/proof_tables.hpp"

namespace wend::detail {

class TableSelector {
  using Goal = tiles::Board<>;
  using Size = tiles::TableSize;

 public:
  /// The options must outlive it.
  explicit TableSelector(const tiles::SolverOptions& options) : options_(&options) {}
  /// One that shares the other's tables, and throws `Error` where it would set up more.
  TableSelector(const tiles::SolverOptions& options, const TableSelector& other)
      : options_(&options), goals_(other.goals_), may_set_up_(false) {}

  [[nodiscard]] bool expects_boards() const {
    return std::ranges::any_of(goals_, [](const auto& goal) { return goal.boards_to_come > 0; });
  }
  void expect_board(const Goal& goal) { ++tables_of(goal).boards_to_come; }
  void begin_board(const Goal& goal) {
    std::uint64_t& boards = tables_of(goal).boards_to_come;
    boards -= std::min<std::uint64_t>(boards, 1);
  }

  /// The sizes that a proof asks for in turn.
  std::vector<Size> sizes_to_try(const Goal& goal) {
    if (options_->tables) return {*options_->tables};
    if (price(slot_of(goal, Size::small)) < price(slot_of(goal, Size::large))) {
      return {Size::small, Size::large};
    }
    return {Size::large, Size::small};
  }

  /// How many nodes a proof should expand before it asks for this size.
  std::uint64_t nodes_before(const Goal& goal, Size size, bool has_tables) {
    // Without tables a node is worth little, and most boards need them: do not wait long.
    constexpr double share_without_tables = 1.0 / 16;
    const bool wants_tables = options_->heuristic == tiles::HeuristicChoice::tables;
    if (options_->tables || (wants_tables && !has_tables)) return 0;
    const Slot& slot = slot_of(goal, size);
    // All the work, as a multiple of that done. A few boards are weak evidence of the rest.
    const double work_ahead = 1 + static_cast<double>(tables_of(goal).boards_to_come) /
                                      static_cast<double>(slot.boards_waited + 10);
    const double nodes = price(slot) * (has_tables ? 1 : share_without_tables) / work_ahead;
    return static_cast<std::uint64_t>(std::max(nodes - static_cast<double>(slot.waited), 0.0));
  }

  /// Notes the nodes that one board expanded for want of this size.
  void note_wait(const Goal& goal, Size size, std::uint64_t nodes) {
    Slot& slot = slot_of(goal, size);
    slot.waited += nodes;
    ++slot.boards_waited;
  }

  /// Notes a whole board that was solved elsewhere, on the tables that are loaded here.
  void note_board(const Goal& goal, std::uint64_t nodes) {
    begin_board(goal);
    note_wait(goal, slot_of(goal, Size::small).tables ? Size::large : Size::small, nodes);
  }

  /// Whether the batch's time would pay for the large tables, at so many seconds a board.
  bool large_pays(const Goal& goal, double seconds) {
    const auto boards = static_cast<double>(tables_of(goal).boards_to_come + 1);
    return boards * seconds * nodes_a_second >= price(slot_of(goal, Size::large));
  }

  /// Whether the user asked for this size. It may then take any time, and must fit in the memory.
  [[nodiscard]] bool is_demanded(Size size) const {
    return options_->tables ||
           (size == Size::small && options_->heuristic == tiles::HeuristicChoice::tables);
  }

  /// Whether the set-up is demanded, or is likely to take under half the time that is left.
  bool has_time_for(const Goal& goal, Size size, const Budget& budget) {
    return is_demanded(size) || has_time_for(slot_of(goal, size), budget);
  }

  /// Loads or builds them. Nothing if that is cancelled or would pass a limit, but for tables that
  /// are demanded and would pass the memory limit: then it throws `Error` or `std::bad_alloc`.
  std::optional<tiles::PatternTables> load(const Goal& goal, Size size, const Budget& budget) {
    Slot& slot = slot_of(goal, size);
    if (slot.tables || budget.limits().max_bytes <= slot.too_few_bytes) return slot.tables;
    if (!may_set_up_ && slot.told_of_time) return std::nullopt;
    const std::string name = name_of(slot.mapping.patterns);
    if (!may_set_up_) throw Error(name + " are not loaded");
    if (!has_time_for(goal, size, budget)) {
      if (!is_stored(slot) && !std::exchange(slot.told_of_time, true)) {
        tell("building " + name + " would not fit in the time limit; going without");
      }
      return std::nullopt;
    }
    if (bytes() + bytes_to_build(slot) > budget.limits().max_bytes) unload_all();
    if (is_demanded(size)) {
      set_up(goal, slot, budget, true);
    } else {
      try_to_set_up(goal, slot, budget);
    }
    return slot.tables;
  }

  /// Notes an iteration of a proof on tables of this size. True if the work, with that of the next
  /// iteration, now pays for more extras.
  bool note_iteration(const Goal& goal, Size size, std::uint64_t expanded, const Budget& budget) {
    GoalTables& known = tables_of(goal);
    known.proof_nodes += static_cast<double>(expanded);
    known.next_iteration = pattern::iteration_growth * static_cast<double>(expanded);
    return may_set_up_ &&
           (next_automaton(known, budget) > 0 || next_partition(known, size, budget) != nullptr);
  }

  void load_extras(const Goal& goal, Size size, const Budget& budget) {
    GoalTables& known = tables_of(goal);
    if (const int longest = next_automaton(known, budget); longest > 0) {
      known.automaton = pattern::make_automaton(goal.shape(), longest);
      known.longest_duplicate = longest;
    }
    while (Slot* slot = next_partition(known, size, budget)) {
      try_to_set_up(goal, *slot, budget);
      if (!slot->tables) return;
    }
  }

  pattern::ProofExtras extras(const Goal& goal, Size size) {
    GoalTables& known = tables_of(goal);
    pattern::ProofExtras extras{known.automaton};
    for (const Slot& slot : known.further(size)) {
      if (slot.tables) extras.partitions.push_back(TableAccess::set(*slot.tables));
    }
    return extras;
  }

  /// The memory that the loaded tables take.
  [[nodiscard]] std::uint64_t bytes() const {
    std::uint64_t sum = 0;
    for (const GoalTables& goal : goals_) {
      for (const Slot& slot : goal.choices) sum += slot.tables ? slot.tables->bytes() : 0;
      sum += goal.automaton ? goal.automaton->bytes() : 0;
    }
    return sum;
  }

 private:
  static constexpr double nodes_a_second = 4e7;  // Of a search on two threads.

  struct Slot {
    pattern::GoalMapping mapping;
    std::optional<tiles::PatternTables> tables{};
    std::uint64_t waited = 0;  ///< Nodes expanded for want of these tables.
    std::uint64_t boards_waited = 0;
    std::uint64_t too_few_bytes = 0;  ///< Limits that their set-up did not fit.
    double too_few_seconds = 0;
    bool told_of_time = false;
  };
  struct GoalTables {
    Goal goal;
    std::vector<Slot> choices;  ///< The small tables, the large, and further large ones.
    std::uint64_t boards_to_come = 0;
    double proof_nodes = 0;     ///< Expanded in whole iterations on tables.
    double next_iteration = 0;  ///< Its likely nodes.
    std::shared_ptr<const MoveAutomaton> automaton{};
    int longest_duplicate = 0;

    [[nodiscard]] double work() const { return proof_nodes + next_iteration; }
    std::span<Slot> further(Size size) {
      return std::span(choices).subspan(size == Size::large ? 2 : choices.size());
    }
  };

  GoalTables& tables_of(const Goal& goal) {
    for (GoalTables& known : goals_) {
      if (known.goal == goal) return known;
    }
    constexpr std::size_t most_goals = 16;
    if (goals_.size() == most_goals) goals_.erase(goals_.begin());
    std::vector<Slot> choices{{pattern::map_goal(goal, Size::small)},
                              {pattern::map_goal(goal, Size::large)}};
    for (const auto& mapping : pattern::further_mappings(goal)) choices.push_back({mapping});
    return goals_.emplace_back(GoalTables{goal, std::move(choices)});
  }
  Slot& slot_of(const Goal& goal, Size size) {
    return tables_of(goal).choices[static_cast<std::size_t>(size)];
  }

  /// The longest duplicates that a better automaton should know, or 0 if none pays yet.
  static int next_automaton(const GoalTables& known, const Budget& budget) {
    constexpr std::uint64_t ample_bytes = 64 << 20;
    struct Step {
      int longest;
      double least_work;
      double ample_seconds;  // Its build cannot be interrupted, and takes about a tenth of this.
    };
    for (const Step step : {Step{14, 4e9, 10}, Step{12, 1e8, 1}, Step{10, 1e7, 1}}) {
      if (step.longest <= known.longest_duplicate || budget.free_bytes() < ample_bytes) break;
      if (known.work() >= step.least_work && budget.left().seconds >= step.ample_seconds) {
        return step.longest;
      }
    }
    return 0;
  }

  /// A further partition that pays and fits, or null. Each saves a part of the work, and a smaller
  /// part than the one before.
  Slot* next_partition(GoalTables& known, Size size, const Budget& budget) const {
    const std::uint64_t limit = budget.limits().max_bytes;
    double times_its_price = 0;
    for (Slot& slot : known.further(size)) {
      times_its_price += 4;
      if (slot.tables) continue;
      const bool fits =
          limit > slot.too_few_bytes && bytes() + bytes_to_build(slot) <= limit / 4 * 3;
      if (fits && known.work() >= times_its_price * price(slot) && has_time_for(slot, budget)) {
        return &slot;
      }
    }
    return nullptr;
  }

  [[nodiscard]] bool has_time_for(const Slot& slot, const Budget& budget) const {
    const double seconds = budget.left().seconds;
    return slot.tables ||
           (seconds > slot.too_few_seconds && price(slot) / nodes_a_second <= seconds / 2);
  }

  void try_to_set_up(const Goal& goal, Slot& slot, const Budget& budget) {
    try {
      return set_up(goal, slot, budget, false);
    } catch (const Error& refusal) {
      tell(std::string(refusal.what()) + "; going without");
    } catch (const std::bad_alloc&) {
      tell("the system has no memory for " + name_of(slot.mapping.patterns) + "; going without");
    }
    slot.too_few_bytes = budget.limits().max_bytes;
  }

  void set_up(const Goal& goal, Slot& slot, const Budget& budget, bool demanded) {
    const Limits& limits = budget.limits();
    const bool builds = !is_stored(slot);
    bool announces = demanded && limits.max_seconds < Limits().max_seconds;
    const auto on_build_progress = [&](double fraction) {
      if (std::exchange(announces, false)) {
        tell("building " + name_of(slot.mapping.patterns) + " first, outside the time limit");
      }
      if (options_->on_build_progress) options_->on_build_progress(fraction);
    };
    const tiles::TableOptions wanted{options_->cache_folder,
                                     options_->threads,
                                     options_->simd,
                                     limits.max_bytes - std::min(limits.max_bytes, bytes()),
                                     limits.stop,
                                     on_build_progress,
                                     options_->on_message};
    const double seconds = demanded ? Limits().max_seconds : budget.left().seconds;
    auto set = pattern::load_tables(goal, slot.mapping, wanted, seconds);
    // The ranks of a host share the file's pages, so the one that built it gives up its copy.
    if (set && builds && options_->cluster != nullptr && is_stored(slot)) {
      set.reset();
      set = pattern::load_tables(goal, slot.mapping, wanted);
    }
    if (set) slot.tables = TableAccess::wrap(set, options_->simd);
    if (!set && !limits.stop.stop_requested()) slot.too_few_seconds = limits.max_seconds;
  }

  void unload_all() {
    for (GoalTables& goal : goals_) {
      for (Slot& slot : goal.choices) slot.tables.reset();
    }
  }

  void tell(const std::string& message) const {
    if (options_->on_message) options_->on_message(message);
  }

  [[nodiscard]] bool is_stored(const Slot& slot) const {
    std::error_code ignored;
    return std::filesystem::exists(
        path_of(pattern::cache_path(slot.mapping.patterns, options_->cache_folder)), ignored);
  }

  /// Roughly: the blank has about two regions for each placing of a group.
  static double entries(const Slot& slot) {
    const pattern::PatternCollection& patterns = slot.mapping.patterns;
    double sum = 0;
    for (const pattern::Cells group : patterns.groups) {
      double placings = 2;
      for (int i = 0; i < pattern::ones(group); ++i) placings *= patterns.shape.cells() - i;
      sum += placings;
    }
    return sum;
  }

  static std::uint64_t bytes_to_build(const Slot& slot) {
    return static_cast<std::uint64_t>(entries(slot)) / 2;  // Roughly.
  }

  /// The nodes that a search expands in the time that the set-up takes.
  [[nodiscard]] double price(const Slot& slot) const {
    constexpr double to_build_an_entry = 0.25;
    constexpr double to_load_an_entry = 0.001;
    if (slot.tables) return 0;
    return entries(slot) * (is_stored(slot) ? to_load_an_entry : to_build_an_entry);
  }

  const tiles::SolverOptions* options_;
  std::vector<GoalTables> goals_;
  bool may_set_up_ = true;
};

}  // namespace wend::detail
