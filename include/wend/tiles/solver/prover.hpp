// IDA* as a solver runs it: on the tables that pay, with a checkpoint, or with other ranks.
#pragma once

#include <optional>
#include <utility>

#include "wend/tiles/solver/deepen_on.hpp"
#include "wend/tiles/solver/errand.hpp"
#include "wend/tiles/solver/plan.hpp"
#include "wend/tiles/solver/stock.hpp"

namespace wend::detail {

/// A template, so that only a file which solves a board pays for compiling the searches.
template <class = void>
class Prover {
  using Tables = std::optional<tiles::PatternTables>;

 public:
  Prover(Attempt& attempt, TableStock& stock, const Plan& plan)
      : attempt_(&attempt), stock_(&stock), plan_(plan) {}

  /// Changes to better tables as the work grows, each time beginning the iteration again.
  void prove_briskly() {
    if (plan_.heuristic != tiles::HeuristicChoice::tables) return deepen(nullptr, alone());
    stock_->prove(*attempt_, [&](const tiles::PatternTables* tables, Allowance allowance) {
      deepen(tables, alone(), allowance);
    });
  }

  /// Keeps to one heuristic, since a subtree's number means something only under that.
  void prove_at_length(ProofSetting setting) {
    constexpr Allowance for_an_easy_board{.expanded = 100'000};
    const bool wants_tables = plan_.heuristic == tiles::HeuristicChoice::tables;
    const tiles::SolverOptions& options = attempt_->options();
    if (wants_tables && options.heuristic == tiles::HeuristicChoice::automatic && !options.tables) {
      deepen(nullptr, alone(), for_an_easy_board);
    }
    if (!attempt_->is_open()) return;
    const Tables tables = wants_tables ? stock_->tables(*attempt_, plan_.tables) : Tables();
    if (attempt_->limits().stop.stop_requested() && !tables) return deepen(nullptr, alone());

    if (setting.team != nullptr) {
      const auto size = tables ? std::optional(plan_.tables) : std::nullopt;
      Errand{attempt_->board(), attempt_->puzzle().goal(), plan_.heuristic, size,
             setting.record->facts}
          .send(*setting.team);
    }
    deepen(tables ? &*tables : nullptr, setting);
  }

  /// The part of another rank in `prove_at_length`.
  static void run_errand(Errand errand, TableStock& stock, const tiles::SolverOptions& options,
                         const Limits& limits) {
    ProofRecord record;
    record.facts = std::move(errand.facts);
    const ProofSetting setting{&record, nullptr, options.cluster, options.threads};
    Attempt attempt(errand.board, errand.goal, {.max_bytes = limits.max_bytes, .stop = limits.stop},
                    options);
    const Tables tables = setting.prepare([&] {
      Tables found = errand.tables ? stock.tables(attempt, *errand.tables) : Tables();
      if (errand.tables && !found) throw Error("it could not get the tables that rank 0 uses");
      return found;
    });
    deepen_on(attempt, errand.heuristic, tables ? &*tables : nullptr, setting);
  }

 private:
  [[nodiscard]] ProofSetting alone() const { return {.threads = attempt_->options().threads}; }

  void deepen(const tiles::PatternTables* tables, ProofSetting setting, Allowance allowance = {}) {
    deepen_on(*attempt_, plan_.heuristic, tables, setting, allowance);
  }

  Attempt* attempt_;
  TableStock* stock_;
  Plan plan_;
};

}  // namespace wend::detail
