// A graph whose edges are given at run time, as problems of many types and with every form of
// `add`.
//
// A form has the types `State` and `Cost`; `state(vertex, bulk)` and `vertex(state)`, which
// convert; `problem(space)`; and `is_edge(action, index, to)`, whether an action may stand for that
// edge.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "support/graphs.hpp"
#include "wend/core/make_problem.hpp"
#include "wend/system/function_ref.hpp"

namespace wend_test {

template <class C>
struct Space {
  /// Refers to any function of an edge. It is far quicker to compile than a `std::function`.
  using Edge = wend::detail::FunctionRef<void(std::size_t action, int vertex, C cost)>;

  std::function<void(int, const Edge&)> out;
  std::function<void(int, const Edge&)> in;
  std::function<C(int)> estimate = [](int /*vertex*/) { return C{0}; };
  int goal = 0;
  std::vector<int> starts{0};
  std::size_t bulk = 20;  ///< The memory that a state should own, if it can.
  /// In place of an `out` that counts, sleeps or throws, for reading a result.
  std::function<void(int, const Edge&)> quiet{};
};

/// The graph must outlive the space.
template <class Cost>
Space<Cost> space_of(const Graph<Cost>& graph) {
  const auto edges = [&graph](bool forward) {
    return [&graph, forward](int vertex, const typename Space<Cost>::Edge& add) {
      for (std::size_t i = 0; i < graph.edges.size(); ++i) {
        const auto& [from, to, cost] = graph.edges[i];
        if ((forward ? from : to) == vertex) add(i, forward ? to : from, cost);
      }
    };
  };
  return {.out = edges(true), .in = edges(false), .goal = graph.goals.front()};
}

/// What the forms that are structs share. An action is the index of an edge.
template <class Form, class S, class A, class C>
struct StructForm {  // NOLINT(bugprone-crtp-constructor-accessibility): it must stay an aggregate
  using State = S;
  using Action = A;
  using Cost = C;

  static Form problem(const Space<Cost>& edges) { return {{&edges}}; }
  static bool is_edge(const Action& action, std::size_t index, int /*to*/) {
    return static_cast<std::size_t>(action) == index;
  }
  [[nodiscard]] bool is_goal(const State& at) const { return Form::vertex(at) == space->goal; }

  const Space<Cost>* space;
};

struct Pairs : StructForm<Pairs, std::pair<int, int>, std::size_t, std::int64_t> {
  static State state(int vertex, std::size_t /*bulk*/) { return {vertex / 3, vertex % 3}; }
  static int vertex(const State& state) { return state.first * 3 + state.second; }

  void successors(const State& at, auto add) const {
    space->out(vertex(at), [&](Action edge, int to, Cost cost) { add(edge, state(to, 0), cost); });
  }
};

/// State, action and cost are of one type.
struct Alike : StructForm<Alike, int, int, int> {
  static int state(int vertex, std::size_t /*bulk*/) { return vertex; }
  static int vertex(int state) { return state; }

  void successors(int at, auto add) const {
    space->out(at, [&](std::size_t index, int to, int cost) {
      const auto edge = static_cast<int>(index);
      add(edge, to, cost);
    });
  }
  static int rank(int at) { return at; }
  static std::uint64_t state_count() { return std::uint64_t{1} << 31; }
};

/// In place, with a byte for each type. It cannot hold a large graph.
struct Bytes : StructForm<Bytes, std::uint8_t, std::uint8_t, std::uint8_t> {
  static State state(int vertex, std::size_t /*bulk*/) { return static_cast<State>(vertex); }
  static int vertex(State state) { return state; }

  void actions(State at, auto add) const {
    space->out(at, [&](std::size_t edge, int /*to*/, Cost /*cost*/) { add(edge); });
  }
  void apply(State& at, Action edge) const { at = follow(space->out, at, edge).first; }
  void undo(State& at, Action edge) const { at = follow(space->in, at, edge).first; }
  [[nodiscard]] int cost(State at, Action edge) const {
    return follow(space->out, at, edge).second;
  }

  static std::pair<State, Cost> follow(const auto& edges, State at, Action edge) {
    std::pair<State, Cost> step;
    edges(at, [&](std::size_t index, int to, Cost cost) {
      if (index == edge) step = {state(to, 0), cost};
    });
    return step;
  }
};

/// A user's own type, which owns memory, does not say how much, and counts its instances.
struct Own {
  Own(int vertex, std::size_t bulk) : id(vertex), ballast(bulk) { ++alive; }
  Own(const Own& other) : id(other.id), ballast(other.ballast) { ++alive; }
  Own& operator=(const Own&) = default;
  ~Own() { --alive; }
  bool operator==(const Own& other) const { return id == other.id; }

  int id;
  std::vector<char> ballast;
  static inline std::int64_t alive = 0;
};

/// An action with no `==` and no default.
struct Bare {
  explicit Bare(std::size_t edge) : index(edge) {}
  explicit operator std::size_t() const { return index; }
  std::size_t index;
};

struct Owning : StructForm<Owning, Own, Bare, unsigned> {
  static Own state(int vertex, std::size_t bulk) { return {vertex, bulk}; }
  static int vertex(const Own& state) { return state.id; }

  void successors(const Own& at, auto add) const {
    space->out(at.id, [&](std::size_t edge, int to, Cost cost) {
      add(Bare(edge), state(to, space->bulk), cost);
    });
  }
};

/// `make_problem_with_actions`, with strings for both states and actions.
struct Named {
  using State = std::string;
  using Cost = double;

  static State state(int vertex, std::size_t bulk) {
    return std::to_string(vertex).append(bulk, ' ');
  }
  static int vertex(const State& state) { return std::stoi(state); }
  static std::string name(std::size_t edge) {
    return "a name too long to be inline: " + std::to_string(edge);
  }
  static bool is_edge(const std::string& action, std::size_t index, int /*to*/) {
    return action == name(index);
  }

  static auto problem(const Space<Cost>& space) {
    return wend::make_problem_with_actions<State, std::string, Cost>(
        [&](const State& at, auto add) {
          space.out(vertex(at), [&](std::size_t edge, int to, Cost cost) {
            add(name(edge), state(to, space.bulk), cost);
          });
        },
        [&](const State& at) { return vertex(at) == space.goal; });
  }
};

/// `make_problem`, with a large plain struct that has padding and no hash of its own.
struct Large {
  struct State {
    char mark = 0;
    int id = 0;
    std::array<std::int64_t, 24> rest{};
    bool operator==(const State&) const = default;
  };
  using Cost = float;

  static State state(int vertex, std::size_t /*bulk*/) { return {.id = vertex}; }
  static int vertex(const State& state) { return state.id; }
  static bool is_edge(const State& action, std::size_t /*index*/, int to) {
    return action.id == to;
  }

  static auto problem(const Space<Cost>& space) {
    return wend::make_problem<State, Cost>(
        [&](const State& at, auto add) {
          space.out(at.id,
                    [&](std::size_t /*edge*/, int to, Cost cost) { add(state(to, 0), cost); });
        },
        [&](const State& at) { return at.id == space.goal; });
  }
};

}  // namespace wend_test

template <>
struct std::hash<wend_test::Own> {
  std::size_t operator()(const wend_test::Own& state) const {
    return static_cast<std::size_t>(state.id / 2);  // Collisions must not matter.
  }
};
