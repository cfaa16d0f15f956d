// Fills a table of distances by a search back from the goals.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wend/heuristics/patterns/distance_table.hpp"
#include "wend/heuristics/patterns/level_sweep.hpp"
#include "wend/strategies/compact/layer_sweep.hpp"

namespace wend::detail {

/// At every moment `levels[0]` is a bound for the states without a label, and every label in use
/// has a level that does not overestimate. So whatever ends the build leaves a sound table.
template <class P, class Moves>
class DistanceBuilder {
  using Cost = typename P::Cost;

 public:
  DistanceBuilder(Search<P>& search, std::span<const typename P::State> goals, const Moves& moves,
                  RankLabels& labels, DistanceTable<Cost>& table)
      : search_(&search),
        goals_(goals),
        moves_(&moves),
        labels_(&labels),
        table_(&table),
        memory_(&search) {}
  DistanceBuilder(const DistanceBuilder&) = delete;
  DistanceBuilder& operator=(const DistanceBuilder&) = delete;
  ~DistanceBuilder() { table_->labels = labels_->release(); }

  /// Most problems have one cost for all actions without saying so. So it goes breadth first, and
  /// begins again if it meets a second cost.
  void run() {
    [[maybe_unused]] const bool is_even = by_layers();
    if constexpr (!UnitCost<P>) {
      if (!is_even) by_levels();
    }
    if (!search_->stopped_by()) narrow();
  }

 private:
  /// Enough for 14 actions, which spares most wide problems a widening.
  static constexpr unsigned first_bits = 4;

  [[nodiscard]] std::vector<Cost>& levels() const { return table_->levels; }

  /// Repacks the labels into the fewest bits, if there is room to. Where every state has a label, 0
  /// is spare, and a last label that alone needs another bit wraps round to it.
  void narrow() {
    const std::size_t last = levels().size() - 1;
    const bool wraps = last > 1 && std::has_single_bit(last) && labels_->are_all_set();
    const auto bits = static_cast<unsigned>(std::bit_width((wraps ? last - 1 : last) | 1));
    if (bits >= labels_->array().bits() ||
        PackedArray::bytes_for(labels_->count(), bits) > search_->free_bytes()) {
      return;
    }
    if (labels_->repack(bits) && wraps) {
      levels()[0] = levels().back();
      levels().pop_back();
    }
  }

  bool add_level(Cost cost) {
    if (!memory_.make_room(levels())) return false;
    levels().push_back(cost);
    return true;
  }

  /// Notes that no state without a label is nearer than this. False if that passes `max_cost()`.
  bool reach(Cost cost) {
    levels()[0] = is_dead_end(cost) ? search_->max_cost() : cost;
    return !drop_if_too_dear(*search_, cost);
  }

  /// False if the costs are uneven.
  bool by_layers() {
    if (!labels_->reset(first_bits) || !add_level(0)) return true;
    LayerSweep<P, const Moves> sweep(search_->problem(), *moves_, *labels_, Depths::exact);
    if (!sweep.start(goals_, [](const auto& /*goal*/) { return true; })) return true;
    while (true) {
      // Until the layer is whole, an action of no cost may yet turn up.
      if (!add_level(levels().back()) || !sweep.advance()) return true;
      if (sweep.cheapest() < sweep.dearest()) return false;
      if (sweep.size() == 0) break;
      const bool is_within = reach(saturating_add(levels().back(), sweep.cheapest()));
      levels().back() = levels()[0];
      if (!is_within) return true;
    }
    levels().pop_back();
    levels()[0] = cost_ceiling<Cost>;
    return true;
  }

  void by_levels() {
    levels().assign(1, 0);
    if (!labels_->reset(first_bits)) return;
    LevelSweep<P, Moves> sweep(search_->problem(), *moves_, *labels_);
    if (!sweep.start(goals_)) return;
    while (const auto cost = sweep.least()) {
      if (!reach(*cost)) return;
      const bool is_new = levels().size() == 1 || levels().back() < *cost;
      if (is_new && (!labels_->fit(levels().size()) || !add_level(*cost))) return;
      const std::uint64_t before = search_->stats().expanded;
      if (!sweep.settle(*cost, levels().size() - 1)) return;
      if (is_new && search_->stats().expanded == before) levels().pop_back();
    }
    levels()[0] = cost_ceiling<Cost>;
  }

  Search<P>* search_;
  std::span<const typename P::State> goals_;
  const Moves* moves_;
  RankLabels* labels_;
  DistanceTable<Cost>* table_;
  HeapTally memory_;  // Of the levels.
};

}  // namespace wend::detail
