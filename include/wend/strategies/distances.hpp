// The cost of the cheapest path, and that path, to every state that can be reached. Goals play no
// part.
//
//   Needs   states that can be compared and hashed, packed or ranked.
//   Costs   as `Dijkstra`, and the answer keeps its nodes.
//
//   auto near = wend::distances(problem, start, {.max_cost = 10});
//   for (const auto& [state, cost] : near) std::cout << near.actions_to(state).size();
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/starts.hpp"
#include "wend/strategies/paths/outcome.hpp"
#include "wend/strategies/paths/reachable.hpp"
#include "wend/system/error.hpp"

namespace wend {
namespace detail {

template <class P>
struct DistanceData : Reachable<P> {
  using State = typename P::State;
  using Reachable<P>::Reachable;

  void build(std::span<const State> starts) {
    for (std::size_t i = 0; i < starts.size() && lease.make_room(start_of_root); ++i) {
      if (i > 0 && this->search.interrupted()) return;
      if (this->tree.open_root(starts[i])) start_of_root.push_back(i);
    }
    const auto settled = [&](NodeId id) {
      if (!lease.make_room(order)) return this->tree[id].closed = false;
      order.push_back(id);
      return true;
    };
    this->explore(settled, [](NodeId /*to*/, auto /*cost*/) {});
  }

  /// A search that stops while its record of states grows is left without one. A new record takes
  /// the memory that the old one gave up.
  void restore_record() {
    const auto size = static_cast<NodeId>(this->tree.size());
    if (size == 0 || this->tree.find(this->tree.state(size - 1)) != no_node) return;
    Budget unlimited({.max_bytes = ~std::uint64_t{0}});
    Lease any(unlimited);
    spare_record.emplace().reset(any, size + size / 3 + std::size_t{1});
    for (const NodeId id : order) {
      spare_record->add(hash_of_key(*this->problem, this->tree[id].state), id);
    }
  }

  /// `no_node` unless the state's cost is final.
  [[nodiscard]] NodeId find(const State& state) const {
    if (spare_record) {
      const auto& key = key_of(*this->problem, state);
      const auto same = [&](NodeId id) {
        return same_key(*this->problem, this->tree[id].state, key);
      };
      return spare_record->find(hash_of_key(*this->problem, key), same).id;
    }
    const NodeId id = this->tree.find(state);
    return id != no_node && this->tree[id].closed ? id : no_node;
  }

  Lease lease{this->search};
  std::vector<NodeId> order;  // The nodes whose cost is final, cheapest first.
  std::vector<std::size_t> start_of_root;
  std::optional<HashIndex> spare_record;
};

}  // namespace detail

/// A range of (state, cost), cheapest first. After a limit it holds the nearest states, and their
/// costs are exact. Copies share one tree, and threads may read it at once.
template <class P>
class Distances : public detail::Outcome {
  using State = typename P::State;
  using Cost = typename P::Cost;
  using Data = detail::DistanceData<P>;

 public:
  class iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;
    using value_type = std::pair<State, Cost>;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = value_type;

    iterator() = default;
    value_type operator*() const {
      const detail::NodeId id = data_->order[place_];
      return {data_->tree.state(id), data_->tree[id].g};
    }
    iterator& operator++() {
      ++place_;
      return *this;
    }
    iterator operator++(int) { return {data_, place_++}; }
    bool operator==(const iterator&) const = default;

   private:
    friend Distances;
    iterator(const Data* data, std::size_t place) : data_(data), place_(place) {}

    const Data* data_ = nullptr;
    std::size_t place_ = 0;
  };

  /// Made by `distances`.
  Distances(std::shared_ptr<Data> data, std::span<const State> starts)
      : Outcome(detail::run_to_outcome(data->search, [&] { data->build(starts); })) {
    data->restore_record();
    data_ = std::move(data);
  }

  [[nodiscard]] std::size_t size() const { return data_->order.size(); }
  [[nodiscard]] iterator begin() const { return {data_.get(), 0}; }
  [[nodiscard]] iterator end() const { return {data_.get(), size()}; }

  /// Nothing if the state was not reached.
  [[nodiscard]] std::optional<Cost> cost(const State& state) const {
    const detail::NodeId id = data_->find(state);
    return id == detail::no_node ? std::nullopt : std::optional(data_->tree[id].g);
  }

  /// Throws `Error` if the state was not reached, as `start_of` does.
  [[nodiscard]] std::vector<typename P::Action> actions_to(const State& state) const {
    std::vector<typename P::Action> actions;
    climb(state, [&](detail::NodeId id) { actions.push_back(data_->tree.action(id)); });
    std::reverse(actions.begin(), actions.end());
    return actions;
  }

  /// Which of the starts the path to the state leaves from.
  [[nodiscard]] std::size_t start_of(const State& state) const {
    return data_->start_of_root[climb(state, [](detail::NodeId /*id*/) {})];
  }

 private:
  /// Visits the state's node and its ancestors, except the root, which it gives.
  template <class Visit>
  detail::NodeId climb(const State& state, const Visit& visit) const {
    detail::NodeId id = data_->find(state);
    if (id == detail::no_node) detail::fail(Error("the state was not reached"));
    for (; data_->tree.parent(id) != detail::no_node; id = data_->tree.parent(id)) visit(id);
    return id;
  }

  std::shared_ptr<const Data> data_;
};

/// To each state from the nearest of the starts. A problem that packs or ranks its states, and is
/// no temporary, must outlive the answer.
template <class Held, class P = std::remove_cvref_t<Held>>
auto distances_from_any(Held&& problem, detail::Starts<P> starts, Limits limits = {}) {
  if constexpr (detail::diagnose_problem<P>() && detail::diagnose_keys<P>()) {
    return Distances<P>(std::make_shared<detail::DistanceData<P>>(
                            detail::hold(std::forward<Held>(problem)), std::move(limits)),
                        starts.states);
  }
}

template <class Held, class P = std::remove_cvref_t<Held>>
auto distances(Held&& problem, const detail::StateOf<P>& start, Limits limits = {}) {
  return distances_from_any(std::forward<Held>(problem), std::span(&start, 1), std::move(limits));
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
