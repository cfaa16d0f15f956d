// The stack that IDA* runs on a card: see `DeviceStack`.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/cuda/card_search.hpp"
#include "wend/strategies/ida/stack.hpp"
#include "wend/tiles/puzzle.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace wend::detail::gpu {

// step.hpp writes these as numbers, since nvcc should not have to read their headers.
static_assert(pattern::link_shift_bits == 11 && pattern::links_per_placement == 32);
static_assert(pattern::PatternIndex::value_at == 25 && pattern::PatternIndex::bit_at == 27);
static_assert(pattern::MappedMove::at(0) == 8 && pattern::MappedMove::at(1) == 20);
static_assert(pattern::blank_state_bits == 7);

using TileStep = StepOf<tiles::Puzzle<>>;

class CardStack final : public DeviceStack<TileStep> {
 public:
  /// `is_busy` is set from its first round on, so that no other search uses the card meanwhile.
  CardStack(Card& card, CardMemory& memory, SearchTuning tuning, const tiles::PatternTables& tables,
            std::span<const tiles::Board<>> starts, std::atomic<bool>& is_busy)
      : DeviceStack(tuning.least_nodes),
        is_busy_(&is_busy),
        card_(&card),
        memory_(&memory),
        tuning_(tuning),
        set_(TableAccess::set(tables)),
        boards_(starts) {}
  ~CardStack() override {
    if (has_card_) *is_busy_ = false;
  }

  Appetite begin_round(Cost bound, std::uint32_t /*round*/) override {
    constexpr std::uint32_t most_roots = 1U << 14;  // A few megabytes of the host's memory.
    has_card_ = has_card_ || !is_busy_->exchange(true);
    if (!has_card_) throw DeviceError("another search has the GPU; give each thread its own Gpu");
    starts_.clear();
    for (const tiles::Board<>& start : boards_) starts_.push_back(set_->node(start));
    bound_ = std::min<Cost>(bound, most_moves);
    search_.emplace(new_search(true));
    constexpr std::uint64_t any_quota = 1U << 30;  // It returns in a few milliseconds anyway.
    return {std::min(search_->most_roots(), most_roots), any_quota};
  }

  void reset(std::span<const Root<TileStep>> roots) override {
    roots_.clear();
    for (const Root<TileStep>& root : roots) {
      Path& path = roots_.emplace_back();
      path.start = root.start;
      for (const TileStep* step : root.steps) path.actions.push_back(step->action);
    }
    goal_root_.reset();
    std::vector<Node> nodes;
    for (std::uint32_t index = 0; index < roots_.size(); ++index) {
      const Branch root = branch_of(roots_[index]);
      if (root.node.estimate() == 0) goal_root_ = index;
      if (root.node.estimate() != 0 && is_within_bound(root)) nodes.push_back(node_of(root, index));
    }
    search_->reset(nodes);
  }

  Advance<Cost> advance(std::uint64_t quota) override {
    Advance<Cost> done;
    if (!goal_root_) {
      const CardSearch::Step step = search_->advance(quota);
      done = {step.expanded, step.generated};
      goal_root_ = step.goal_root;
    }
    // A move changes the estimate by one, so every total has the parity of a start's estimate.
    for (const TableNode& start : starts_) {
      done.next_bound = std::min(done.next_bound, bound_ + 2 - ((bound_ - start.estimate()) & 1));
    }
    done.found = goal_root_.has_value();
    done.finished = !done.found && search_->finished();
    return done;
  }

  /// A node knows only its root. So the host lists the nodes some way below that root, and the card
  /// searches them again to tell which has the goal below it, until the host meets the goal itself.
  /// No duplicate is dropped now: the node that it would be left to may not be among them.
  Path take_solution() override {
    Path path = roots_.at(goal_root_.value());
    CardSearch search = new_search(false);
    Branch branch = branch_of(path);
    while (branch.node.estimate() != 0) {
      std::deque<Branch> below =
          spread(std::move(branch), std::min(tuning_.recovery_roots, search.most_roots()));
      const bool is_met = !below.empty() && below.front().node.estimate() == 0;
      branch = std::move(below.at(is_met ? 0 : above_goal(search, below)));
    }
    path.actions = std::move(branch.moves);
    path.cost = std::ssize(path.actions);
    if (!is_solution(path)) throw DeviceError("the device's solution is wrong");
    return path;
  }

 private:
  /// A node on the host, and the moves to it from its start.
  struct Branch {
    TableNode node;
    std::vector<tiles::Move> moves;
  };

  [[nodiscard]] CardSearch new_search(bool drops_duplicates) const {
    const pattern::Layout& layout = set_->layout();
    constexpr std::size_t word = sizeof(std::uint32_t);
    const std::array arrays{
        HostArray{set_, set_->transitions(), word * 4 * pattern::blank_states},
        HostArray{set_, layout.links(),
                  word * layout.placements().size() * pattern::links_per_placement},
        HostArray{set_, layout.shifts().changes(), layout.shifts().bytes()},
        HostArray{set_, set_->words(), static_cast<std::size_t>(layout.value_bytes())}};
    const std::vector<const void*> places = memory_->place(arrays);
    const auto words_at = [&](std::size_t array) {
      return static_cast<const std::uint32_t*>(places[array]);
    };

    Tables tables{};
    tables.transitions = words_at(0);
    tables.links = words_at(1);
    tables.changes = static_cast<const std::uint16_t*>(places[2]);
    tables.row_bits = static_cast<std::uint32_t>(layout.shifts().row_bits());
    tables.words = words_at(3);
    for (std::size_t group = 0; group < set_->groups(); ++group) {
      tables.bases[group] = layout.tables()[group].base;
      tables.strides[group] = layout.tables()[group].stride;
    }
    const NodeFormat format{static_cast<std::uint32_t>(set_->groups()),
                            static_cast<std::uint32_t>(set_->symmetries())};
    return {*card_,  *memory_,        tables, format, static_cast<std::uint32_t>(bound_),
            tuning_, drops_duplicates};
  }

  [[nodiscard]] bool is_solution(const Path& path) const {
    tiles::Board<> board = boards_[path.start];
    for (const tiles::Move move : path.actions) {
      if (!board.can_move(move)) return false;
      board.move(move);
    }
    return path.cost <= bound_ && board == set_->goal();
  }

  [[nodiscard]] Branch branch_of(const Path& path) const {
    Branch branch{starts_[path.start], path.actions};
    for (const tiles::Move move : path.actions) set_->step(branch.node, move);
    return branch;
  }

  [[nodiscard]] bool is_within_bound(const Branch& branch) const {
    return std::ssize(branch.moves) + branch.node.estimate() <= bound_;
  }

  [[nodiscard]] Node node_of(const Branch& branch, std::uint32_t root) const {
    const auto& [from, moves] = branch;
    Node node{};
    node.blank_state = moves.empty() ? pattern::blank_state(from.blank)
                                     : pattern::blank_state(from.blank, moves.back());
    node.root = root;
    node.moves_left = static_cast<std::uint32_t>(bound_ - std::ssize(moves));
    for (std::size_t symmetry = 0; symmetry < set_->symmetries(); ++symmetry) {
      node.values[symmetry] = static_cast<std::uint32_t>(from.values[symmetry]);
      for (std::size_t group = 0; group < set_->groups(); ++group) {
        const pattern::PatternIndex index = from.indices[symmetry * set_->groups() + group];
        node.indices[symmetry][group] = {index.occupancy, index.address};
      }
    }
    return node;
  }

  /// Breadth-first, until there are about `most` nodes or the first is a goal.
  [[nodiscard]] std::deque<Branch> spread(Branch root, std::size_t most) const {
    std::deque<Branch> queue{std::move(root)};
    do {
      const Branch parent = std::move(queue.front());
      queue.pop_front();
      for (const tiles::Move move : tiles::all_moves) {
        if (!is_legal(set_->goal().shape(), parent.node.blank, move)) continue;
        if (!parent.moves.empty() && move == inverse(parent.moves.back())) continue;
        Branch child = parent;
        set_->step(child.node, move);
        child.moves.push_back(move);
        if (child.node.estimate() == 0) return {std::move(child)};
        if (is_within_bound(child)) queue.push_back(std::move(child));
      }
    } while (!queue.empty() && queue.size() + 3 <= most);
    return queue;
  }

  [[nodiscard]] std::size_t above_goal(CardSearch& search, const std::deque<Branch>& roots) const {
    std::vector<Node> nodes;
    nodes.reserve(roots.size());
    for (const Branch& root : roots) {
      nodes.push_back(node_of(root, static_cast<std::uint32_t>(nodes.size())));
    }
    for (search.reset(nodes); !search.finished();) {
      if (const auto root = search.advance(tuning_.width).goal_root) return *root;
    }
    throw DeviceError("the GPU reported a solution that is not there");
  }

  std::atomic<bool>* is_busy_;
  bool has_card_ = false;
  Card* card_;
  CardMemory* memory_;
  SearchTuning tuning_;
  std::shared_ptr<const TableSet> set_;
  std::span<const tiles::Board<>> boards_;
  std::vector<TableNode> starts_;
  Cost bound_ = 0;
  std::optional<CardSearch> search_;
  std::vector<Path> roots_;
  std::optional<std::uint32_t> goal_root_;
};

}  // namespace wend::detail::gpu
