// Reads a graph in the format of the 9th DIMACS challenge:
//
//   c a comment
//   p sp NODES EDGES     the nodes are then 1 to NODES; without this line, any numbers from 0
//   a FROM TO COST
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/graph/graph.hpp"

namespace wend::graph {

/// A few bytes of a file could ask for any amount of memory, so larger graphs need consent.
struct DimacsLimits {
  int max_nodes = 100'000'000;
  int max_edges = 250'000'000;
};

}  // namespace wend::graph

namespace wend::detail {

template <class Cost>
class DimacsReader {
 public:
  explicit DimacsReader(graph::DimacsLimits limits) : limits_(limits) {
    reals_.imbue(std::locale::classic());
  }

  graph::Graph<Cost> read(std::istream& in) {
    if (!in) reject("the graph's file cannot be read");
    for (std::string text; std::getline(in, text);) {
      // A line ends in LF, CR LF or CR.
      std::size_t begin = line_ == 0 && text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
      do {
        const std::size_t end = std::min(text.find('\r', begin), text.size());
        read_line(std::string_view(text).substr(begin, end - begin));
        begin = end + 1;
      } while (begin < text.size());
    }
    if (in.bad()) refuse("the file cannot be read past here");
    if (!promised_ && edges_.empty()) reject("the file has no line that begins with p or a");
    if (promised_ && edges_.size() < *promised_) {
      refuse("the file ends after " + std::to_string(edges_.size()) + " of the " +
             std::to_string(*promised_) + " edges that its p line gives");
    }
    return {last_node_ + 1, edges_};
  }

 private:
  [[noreturn]] void refuse(const std::string& fault) const {
    fail(Error("line " + std::to_string(line_) + ": " + fault));
  }

  /// Short and printable, whatever the file holds.
  static std::string quoted(std::string_view word) {
    constexpr std::size_t most = 24;
    std::string text(word.substr(0, most));
    std::replace_if(text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
    return '"' + text + (word.size() > most ? "...\"" : "\"");
  }

  /// Empty at the end of the line.
  std::string_view next_word() {
    const auto is_space = [](char c) { return c == ' ' || c == '\t'; };
    const auto begin = std::find_if_not(rest_.begin(), rest_.end(), is_space);
    const auto end = std::find_if(begin, rest_.end(), is_space);
    rest_ = {end, rest_.end()};
    return {begin, end};
  }
  std::string_view needed_word(const char* what) {
    const std::string_view word = next_word();
    if (word.empty()) refuse(std::string("it ends before the ") + what);
    return word;
  }

  void read_line(std::string_view line) {
    ++line_;
    if (line.find('\0') != line.npos) refuse("it has zero bytes, as UTF-16 has: save it as UTF-8");
    rest_ = line;
    const std::string_view kind = next_word();
    if (kind.empty() || kind[0] == 'c') return;
    if (kind == "a") {
      read_edge();
    } else if (kind == "p") {
      read_header();
    } else {
      refuse("a line begins with the word c, p or a, not " + quoted(kind));
    }
    if (const auto more = next_word(); !more.empty())
      refuse(quoted(more) + " is one word too many");
  }

  void read_header() {
    if (promised_ || !edges_.empty()) refuse("there can be one p line, before the first edge");
    if (next_word() != "sp") refuse("the p line must read: p sp NODES EDGES");
    last_node_ = read_node_within_limit("number of nodes");
    promised_ = read_whole("number of edges");
    check_edge_count(*promised_);
  }

  void read_edge() {
    if (edges_.size() == promised_) {
      refuse("the p line gives " + std::to_string(*promised_) + " edges, and this is one more");
    }
    check_edge_count(edges_.size() + 1);
    const int from = read_node("first node");
    const int to = read_node("second node");
    edges_.push_back({from, to, read_cost()});
  }

  void check_edge_count(std::uint64_t count) const {
    if (std::cmp_greater(count, limits_.max_edges)) {
      refuse(std::to_string(count) + " edges pass max_edges, " + std::to_string(limits_.max_edges));
    }
  }

  int read_node_within_limit(const char* what) {
    const std::uint64_t node = read_whole(what);
    const int most = std::min(limits_.max_nodes, graph::max_size - 1);
    if (std::cmp_greater(node, most)) {
      refuse(std::string("the ") + what + ", " + std::to_string(node) + ", passes max_nodes, " +
             std::to_string(most));
    }
    return static_cast<int>(node);
  }

  int read_node(const char* what) {
    const int node = read_node_within_limit(what);
    if (promised_ && (node == 0 || node > last_node_)) {
      refuse("there is no node " + std::to_string(node) + ": the p line gives nodes 1 to " +
             std::to_string(last_node_));
    }
    last_node_ = std::max(last_node_, node);
    return node;
  }

  std::uint64_t read_whole(const char* what, const char* remedy = "") {
    const std::string_view word = needed_word(what);
    std::uint64_t number = 0;
    const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (failure == std::errc() && end == word.data() + word.size()) return number;
    std::string fault =
        word[0] == '-' ? " is negative" : std::string(" is not a whole number") + remedy;
    if (failure == std::errc::result_out_of_range) fault = " is too large";
    refuse(std::string("the ") + what + " " + quoted(word) + fault);
  }

  Cost read_cost() {
    if constexpr (std::is_integral_v<Cost>) {
      const std::uint64_t cost = read_whole("cost", "; read_dimacs<double> reads real costs");
      if (std::cmp_greater(cost, +cost_ceiling<Cost>)) {
        refuse("the cost " + std::to_string(cost) + " does not fit the graph's Cost type");
      }
      return static_cast<Cost>(cost);
    } else {
      // Not every standard library has `from_chars` for reals.
      const std::string word(needed_word("cost"));
      reals_.clear();
      reals_.str(word);
      Cost cost = 0;
      const bool is_decimal = word.find_first_not_of("0123456789.eE+-") == word.npos;
      if (!is_decimal || !(reals_ >> cost) || !reals_.eof()) {
        refuse("the cost " + quoted(word) + " is not a number that the graph's Cost type holds");
      }
      if (cost < 0) refuse("the cost " + quoted(word) + " is negative");
      return cost;
    }
  }

  graph::DimacsLimits limits_;
  std::uint64_t line_ = 0;
  std::string_view rest_;  // Of this line.
  std::istringstream reals_;
  std::optional<std::uint64_t> promised_;  // The p line's number of edges.
  int last_node_ = 0;
  std::vector<graph::Edge<Cost>> edges_;
};

}  // namespace wend::detail

namespace wend::graph {

/// A node keeps its number, so node 0 has no edges if the file counts from 1. Throws an `Error`
/// that names the line.
template <class Cost = int>
Graph<Cost> read_dimacs(std::istream& in, DimacsLimits limits = {}) {
  return detail::DimacsReader<Cost>(limits).read(in);
}

}  // namespace wend::graph
