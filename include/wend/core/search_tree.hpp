// An observer that records the first levels of any search and writes them for Graphviz.
//
//   wend::SearchTree<int, int> tree(start, 3);
//   tree.mark(wend::solve(problem, start, wend::Bfs{}, {}, tree).actions);
//   std::string text = tree.dot();
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cstddef>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "wend/core/hash.hpp"

namespace wend {
namespace detail {

/// A value as its `to_string` or `operator<<` gives it, or else element by element.
struct DefaultLabel {
  template <class T>
  std::string operator()(const T& value) const {
    if constexpr (requires { to_string(value); }) {
      return std::string(to_string(value));
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, char>) {
      return std::to_string(value);
    } else if constexpr (requires(std::ostream& out) { out << value; }) {
      std::ostringstream out;
      out << value;
      return out.str();
    } else if constexpr (std::is_enum_v<T>) {
      return std::to_string(static_cast<std::underlying_type_t<T>>(value));
    } else {
      std::string text;
      const auto add = [&](const auto& part) { text += (text.empty() ? "" : " ") + (*this)(part); };
      if constexpr (Sequence<T>) {
        for (const auto& element : value) add(element);
      } else {
        static_assert(TupleLike<T>, "wend: give dot() a label, or the type a to_string");
        std::apply([&](const auto&... all) { (add(all), ...); }, value);
      }
      return text;
    }
  }
};

/// A Graphviz string that shows exactly this text.
inline std::string dot_string(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::string quoted = "\"";
  std::size_t piece = 0;
  for (const char c : text) {
    switch (c) {
      case '\n': quoted += "\\n"; break;
      case '&': quoted += "&amp;"; break;
      case '"': quoted += "\\\""; break;
      case '\\': quoted += "\\\\"; break;
      default: quoted += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    // Graphviz reads at most 16 KiB between two quotes, and joins such pieces.
    if (++piece % 2048 == 0) quoted += "\" + \"";
  }
  return quoted + '"';
}

}  // namespace detail

/// Holds each child that the search looks at within `levels` actions of a root, once, however often
/// the search returns to it. States must be comparable and hashable, and actions comparable.
template <class State, class Action = State>
class SearchTree {
 public:
  explicit SearchTree(const State& start, std::size_t levels = 3, std::size_t max_nodes = 1000)
      : levels_(levels), max_nodes_(max_nodes) {
    add_root(start);
  }

  /// Another start, or the goal of a search from both ends. Call it before the search.
  void add_root(const State& state) {
    if (shallowest_.emplace(state, nodes_.size()).second) nodes_.push_back({state, 0, {}});
  }

  void on_generate(const State& parent, const Action& action, const State& child) {
    if (cut_short_) return;
    const auto found = shallowest_.find(parent);
    if (found == shallowest_.end()) return;
    const std::size_t from = found->second;
    const std::size_t level = nodes_[from].level + 1;
    const auto is_known = [&](const Arrow& arrow) {
      return arrow.action == action && nodes_[arrow.to].state == child;
    };
    std::vector<Arrow>& arrows = nodes_[from].arrows;
    if (level > levels_ || std::any_of(arrows.begin(), arrows.end(), is_known)) return;
    cut_short_ = nodes_.size() >= max_nodes_;
    if (cut_short_) return;

    arrows.push_back({action, nodes_.size(), false});
    // A depth-first search may meet a state deep down before it meets it near the root.
    std::size_t& shallowest = shallowest_.emplace(child, nodes_.size()).first->second;
    nodes_.push_back({child, level, {}});
    if (level < nodes_[shallowest].level) shallowest = nodes_.size() - 1;
  }

  /// Draws these actions bold, from the first root and as far as the tree goes.
  void mark(std::span<const Action> actions) {
    std::size_t at = 0;
    for (const Action& action : actions) {
      std::vector<Arrow>& arrows = nodes_[at].arrows;
      const auto arrow = std::find_if(arrows.begin(), arrows.end(),
                                      [&](const Arrow& other) { return other.action == action; });
      if (arrow == arrows.end()) return;
      arrow->marked = true;
      at = shallowest_.at(nodes_[arrow->to].state);
    }
  }

  /// The tree in Graphviz's language. A state that also stands elsewhere in it is dashed.
  template <class StateLabel = detail::DefaultLabel, class ActionLabel = detail::DefaultLabel>
  [[nodiscard]] std::string dot(const StateLabel& state_label = {},
                                const ActionLabel& action_label = {}) const {
    std::string text =
        "digraph search {\n"
        "  ordering=out\n"
        "  node [shape=box, style=rounded, fontname=monospace]\n"
        "  edge [fontname=monospace]\n";
    if (cut_short_) {
      text += "  label=\"only the first " + std::to_string(nodes_.size()) + " nodes\"\n";
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const Node& node = nodes_[i];
      const std::string name = "  n" + std::to_string(i);
      text += name + " [label=" + detail::dot_string(state_label(node.state));
      text += shallowest_.at(node.state) == i ? "]\n" : ", style=\"rounded,dashed\"]\n";
      for (const Arrow& arrow : node.arrows) {
        text += name + " -> n" + std::to_string(arrow.to);
        text += " [label=" + detail::dot_string(action_label(arrow.action));
        text += arrow.marked ? ", penwidth=3, color=\"#d1495b\"]\n" : "]\n";
      }
    }
    return text + "}\n";
  }

 private:
  struct Arrow {
    Action action;
    std::size_t to = 0;
    bool marked = false;
  };
  struct Node {
    State state;
    std::size_t level = 0;
    std::vector<Arrow> arrows;
  };
  struct Hash {
    std::size_t operator()(const State& state) const {
      return static_cast<std::size_t>(detail::hash_of(state));
    }
  };

  std::size_t levels_;
  std::size_t max_nodes_;
  bool cut_short_ = false;
  std::vector<Node> nodes_;
  std::unordered_map<State, std::size_t, Hash> shallowest_;
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
