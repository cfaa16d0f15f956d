// The cheapest way to one goal from every cell, for any number of units. It takes 5 bytes a cell.
//
//   const grid::FlowField field(map, goal);
//   while (const auto next = field.next(unit)) unit = *next;
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "wend/grid/steps.hpp"
#include "wend/strategies/paths/outcome.hpp"
#include "wend/strategies/stepping/label_run.hpp"
#include "wend/strategies/stepping/slices.hpp"

namespace wend::detail {

/// A cost and a mark for each cell. The open list has the exact costs, so rounding these decides
/// nothing.
struct FlowTable {
  static constexpr std::uint8_t seen = 1;
  static constexpr std::uint8_t settled = 8;  // Plus the heading towards the goal.

  std::shared_ptr<Allocation> memory{};
  float* costs = nullptr;
  std::uint8_t* marks = nullptr;
};

/// For `LabelRun`, which goes backwards from the goal. A state is a cell's index times 8, plus the
/// heading towards the goal.
class FlowLabels {
 public:
  explicit FlowLabels(Search<grid::Steps>& search)
      : search_(&search), map_(&search.problem().map()) {
    const std::uint64_t cells = MapAccess::layout(*map_).size();
    const auto memory = std::make_shared<Allocation>(search, 5 * cells, Fill::zeros);
    memory->detach();
    if (*memory) table = {memory, memory->as<float>(), memory->as<std::uint8_t>() + 4 * cells};
  }

  [[nodiscard]] bool settle(NodeId state, double cost) const {
    if (table.marks[state / 8] >= FlowTable::settled) return false;
    if (cost > search_->max_cost()) return search_->drop(cost), false;
    table.marks[state / 8] = static_cast<std::uint8_t>(FlowTable::settled + state % 8);
    return true;
  }

  template <class Open>
  void expand(NodeId state, double cost, const Open& open) const {
    const GridLayout& layout = MapAccess::layout(*map_);
    const grid::Cell cell = layout.cell_at(state / 8);
    const double to_enter = layout.cost(cell);
    for_each_heading(layout.exits(cell), [&](Heading heading) {
      const std::size_t before = layout.index(moved(cell, heading));
      const double sum = cost + step_length<double>(heading) * to_enter;
      const std::uint8_t mark = table.marks[before];
      if (mark >= FlowTable::settled) return;
      if (mark == FlowTable::seen && static_cast<float>(sum) > table.costs[before]) return;
      table.marks[before] = FlowTable::seen;
      table.costs[before] = static_cast<float>(sum);
      open(static_cast<NodeId>(8 * before + turned(heading, 4)), sum);
    });
  }

  FlowTable table;

 private:
  Search<grid::Steps>* search_;
  const grid::Map* map_;
};

struct FlowJob;

}  // namespace wend::detail

namespace wend::grid {

/// It describes the map as it was, and does not need it. After a limit, or while it is built in
/// slices, it holds the cells that are nearest to the goal. Copies share one table.
class FlowField : public detail::Outcome {
 public:
  FlowField(const Map& map, Cell goal, Limits limits = {});

  /// The step to take. Nothing at the goal, or where no way to it is known.
  [[nodiscard]] std::optional<Cell> next(Cell cell) const {
    if (!knows(cell) || cell == goal_) return std::nullopt;
    return detail::moved(cell, table_.marks[shape_.index(cell)] % 8U);
  }
  /// What the way to the goal costs, to a `float`'s precision.
  [[nodiscard]] std::optional<double> cost(Cell cell) const {
    if (!knows(cell)) return std::nullopt;
    return table_.costs[shape_.index(cell)];
  }
  /// The map's `revision()` when it was built.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  friend detail::FlowJob;

  FlowField(Outcome outcome, const Steps& steps, detail::FlowTable table)
      : Outcome(outcome),
        table_(std::move(table)),
        shape_(steps.map().width(), steps.map().height()),
        goal_(steps.goal()),
        revision_(steps.revision()) {}

  [[nodiscard]] bool knows(Cell cell) const {
    const std::size_t index = shape_.index(shape_.checked(cell));
    return table_.memory && table_.marks[index] >= detail::FlowTable::settled;
  }

  detail::FlowTable table_;
  detail::GridShape shape_;
  Cell goal_;
  std::uint64_t revision_;
};

}  // namespace wend::grid

namespace wend::detail {

/// For `SlicesOf`.
struct FlowJob {
  using Search = wend::Search<grid::Steps>;
  struct Run : LabelRun<double, FlowLabels> {
    using LabelRun::LabelRun;
    [[nodiscard]] static Route<grid::Cell> partial() { return {}; }
  };

  static bool is_settled_at_once(const Search& /*search*/) { return false; }
  static Run begin(Search& search) {
    const GridLayout& layout = MapAccess::layout(search.problem().map());
    const std::size_t goal = layout.index(layout.checked(search.problem().goal()));
    return {search, static_cast<NodeId>(8 * goal), FlowLabels(search)};
  }
  static grid::FlowField answer(Search& search, const Run* run, Status /*ending*/) {
    return answer_so_far(search, run);
  }
  static grid::FlowField answer_so_far(Search& search, const Run* run) {
    const grid::Steps& steps = search.problem();
    const bool holds = run != nullptr && search.stopped_by() != Status::problem_changed &&
                       steps.map().is_open(steps.goal());
    return {outcome_of(search), steps, holds ? run->labels().table : FlowTable{}};
  }
};

}  // namespace wend::detail

namespace wend::grid {

/// Builds a `FlowField` in slices. The map must outlive the job. If it changes between two slices,
/// the job ends with an empty field, stopped by `problem_changed`.
inline Sliced<FlowField> start_flow_field(const Map& map, Cell goal, Limits limits = {}) {
  using Job = detail::SlicesOf<FlowField, Steps, detail::FlowJob, detail::NoObserver>;
  return Sliced<FlowField>(std::make_unique<Job>(nullptr, Steps(map, goal), std::span(&goal, 1),
                                                 detail::FlowJob{}, std::move(limits),
                                                 detail::NoObserver{}));
}
Sliced<FlowField> start_flow_field(const Map&& map, Cell goal, Limits limits = {}) = delete;

inline FlowField::FlowField(const Map& map, Cell goal, Limits limits)
    : FlowField([&] {
        auto job = start_flow_field(map, goal, std::move(limits));
        job.advance(~std::uint64_t{0});
        return job.result();
      }()) {}

}  // namespace wend::grid
