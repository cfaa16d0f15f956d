// A solver's pattern tables, and the choice of when better ones are worth their set-up.
//
// How hard a board is cannot be known beforehand. So a search keeps to the tables that it has until
// the work done, with that expected of the boards to come, would have paid for the next size.
// Work is counted in nodes, which makes the choice repeat on any machine.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <system_error>
#include <vector>

#include "wend/core/error.hpp"
#include "wend/tiles/solver/attempt.hpp"
#include "wend/tiles/solver/options.hpp"
#include "wend/tiles/solver/plan.hpp"
#include "wend/tiles/tables/file_header.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace wend::detail {

class TableStock {
  using Size = tiles::TableSize;

 public:
  /// Announces a board to be proved, by its goal.
  void expect(const tiles::Board<>& goal) {
    if (goal.cells() <= pattern::most_cells) ++shelf_for(goal).boards_to_come;
  }

  /// Loads or builds them, as the attempt's set-up. Nothing if it was cancelled, or if they would
  /// pass its memory limit; that is an `Error` where the user asked for them.
  std::optional<tiles::PatternTables> tables(Attempt& attempt, Size size) {
    Slot& slot = shelf_for(attempt.puzzle().goal())[size];
    const tiles::SolverOptions& options = attempt.options();
    const std::uint64_t limit = attempt.limits().max_bytes;
    if (slot.tables || limit <= slot.refused_at) return slot.tables;
    if (bytes() + static_cast<std::uint64_t>(entries(slot.fit.patterns)) / 2 > limit)
      empty_shelves();
    const tiles::TableOptions wanted{options.cache_folder,  options.threads,
                                     options.simd,          limit - std::min(limit, bytes()),
                                     attempt.limits().stop, options.on_build_progress,
                                     options.on_message};
    try {
      const auto make = [&] {
        return pattern::load_tables(attempt.puzzle().goal(), slot.fit, wanted);
      };
      const bool builds = !is_stored(slot.fit.patterns, options);
      auto set = attempt.set_up(make);
      // The ranks of a host share the file's pages, so the one that built it gives up its copy.
      if (set && builds && options.cluster != nullptr && is_stored(slot.fit.patterns, options)) {
        set.reset();
        set = attempt.set_up(make);
      }
      if (set) slot.tables = TableAccess::wrap(set, options.simd);
    } catch (const Error& refusal) {
      if (options.tables) throw;
      if (size == Size::small && options.heuristic == tiles::HeuristicChoice::tables) throw;
      if (options.on_message) options.on_message(std::string(refusal.what()) + "; going without");
      slot.refused_at = limit;
    }
    return slot.tables;
  }

  /// For a board that will take so many seconds: the large tables once the batch's time would pay
  /// for them, and else the small. Nothing if the attempt has ended.
  std::optional<tiles::PatternTables> tables_for_beams(Attempt& attempt, double seconds) {
    constexpr double nodes_a_second = 4e7;
    const tiles::SolverOptions& options = attempt.options();
    Shelf& shelf = shelf_for(attempt.puzzle().goal());
    const auto boards = static_cast<double>(std::max<std::uint64_t>(shelf.boards_to_come, 1));
    shelf.boards_to_come -= std::min<std::uint64_t>(shelf.boards_to_come, 1);
    if (!attempt.is_open()) return std::nullopt;
    if (options.tables) return tables(attempt, *options.tables);
    // Up to 16 cells, the small tables give a proof in moments.
    const bool pays = attempt.board().cells() > most_cells_for_quick_proof &&
                      boards * seconds * nodes_a_second >= price_of(shelf[Size::large], options);
    const auto large = pays ? tables(attempt, Size::large) : std::nullopt;
    return large ? large : tables(attempt, Size::small);
  }

  /// Calls `run(tables, allowance)` with ever better tables, until the attempt ends. Null tables
  /// stand for a heuristic that needs none.
  template <class Run>
  void prove(Attempt& attempt, const Run& run) {
    const tiles::SolverOptions& options = attempt.options();
    Shelf& shelf = shelf_for(attempt.puzzle().goal());
    shelf.boards_to_come -= std::min<std::uint64_t>(shelf.boards_to_come, 1);
    std::optional<tiles::PatternTables> best;
    const auto stage = [&](Size next, double price) {
      Slot& slot = shelf[next];
      const std::uint64_t before = attempt.answer().stats.expanded;
      const double allowed = price / shelf.work_ahead(slot) - static_cast<double>(slot.waited);
      if (allowed >= 1)
        run(best ? &*best : nullptr, Allowance{static_cast<std::uint64_t>(allowed)});
      slot.waited += attempt.answer().stats.expanded - before;
      ++slot.boards_waited;
      if (!attempt.is_open()) return;
      if (auto better = tables(attempt, next)) best = std::move(better);
    };

    if (options.tables) {
      stage(*options.tables, 0);
    } else {
      const double small = price_of(shelf[Size::small], options);
      const double large = price_of(shelf[Size::large], options);
      // Without tables a node is worth little, and most boards need them: do not wait long.
      const double patience = options.heuristic == tiles::HeuristicChoice::tables ? 0 : 1.0 / 16;
      if (small < large) stage(Size::small, small * patience);
      if (attempt.is_open()) stage(Size::large, best ? large : large * patience);
      if (attempt.is_open() && !best) stage(Size::small, 0);
    }
    if (attempt.is_open()) run(best ? &*best : nullptr, Allowance{});
  }

  /// The memory that the loaded tables take.
  [[nodiscard]] std::uint64_t bytes() const {
    std::uint64_t sum = 0;
    for (const Shelf& shelf : shelves_) {
      for (const Slot& slot : shelf.by_size) sum += slot.tables ? slot.tables->bytes() : 0;
    }
    return sum;
  }

 private:
  struct Slot {
    pattern::GoalMapping fit;
    std::optional<tiles::PatternTables> tables{};
    std::uint64_t waited = 0;  ///< Nodes expanded for want of these tables.
    std::uint64_t boards_waited = 0;
    std::uint64_t refused_at = 0;  ///< A memory limit that they did not fit.
  };

  /// Everything for one goal.
  struct Shelf {
    tiles::Board<> goal;
    std::array<Slot, 2> by_size;
    std::uint64_t boards_to_come = 0;

    Slot& operator[](Size size) { return by_size[static_cast<std::size_t>(size)]; }

    /// All the work, as a multiple of that done. A few boards are weak evidence of the rest.
    [[nodiscard]] double work_ahead(const Slot& slot) const {
      return 1 + static_cast<double>(boards_to_come) / static_cast<double>(slot.boards_waited + 10);
    }
  };

  Shelf& shelf_for(const tiles::Board<>& goal) {
    for (Shelf& shelf : shelves_) {
      if (shelf.goal == goal) return shelf;
    }
    constexpr std::size_t most_goals = 16;
    if (shelves_.size() == most_goals) shelves_.erase(shelves_.begin());
    return shelves_.emplace_back(Shelf{
        goal,
        {Slot{pattern::map_goal(goal, Size::small)}, Slot{pattern::map_goal(goal, Size::large)}}});
  }

  void empty_shelves() {
    for (Shelf& shelf : shelves_) {
      for (Slot& slot : shelf.by_size) slot.tables.reset();
    }
  }

  static bool is_stored(const pattern::PatternCollection& plan,
                        const tiles::SolverOptions& options) {
    std::error_code ignored;
    return std::filesystem::exists(pattern::cache_path(plan, options.cache_folder), ignored);
  }

  /// Roughly: the blank has about two regions for each placing of a group.
  static double entries(const pattern::PatternCollection& plan) {
    double sum = 0;
    for (const pattern::Cells group : plan.groups) {
      double placings = 2;
      for (int i = 0; i < pattern::ones(group); ++i) placings *= plan.shape.cells() - i;
      sum += placings;
    }
    return sum;
  }

  /// The nodes that a search expands in the time that the set-up takes.
  static double price_of(const Slot& slot, const tiles::SolverOptions& options) {
    constexpr double to_build_an_entry = 0.25;
    constexpr double to_load_an_entry = 0.001;
    if (slot.tables) return 0;
    return entries(slot.fit.patterns) *
           (is_stored(slot.fit.patterns, options) ? to_load_an_entry : to_build_an_entry);
  }

  std::vector<Shelf> shelves_;
};

}  // namespace wend::detail
