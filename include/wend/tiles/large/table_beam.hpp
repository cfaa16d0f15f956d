// One beam on all threads, which expands its nodes with the kernel of the pattern tables.
//
// It ranks a board by the values of both symmetries, which tell more than the greater of them, and
// by a `PlacingScore`, which sees what passes between the groups. Together they do as well as the
// tables alone with a beam ten times as wide.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/tiles/large/histogram.hpp"
#include "wend/tiles/large/pace.hpp"
#include "wend/tiles/large/placing_score.hpp"
#include "wend/tiles/large/window_beam.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace wend::detail::pattern {

class TableBeam {
  using Moves = std::vector<tiles::Move>;

 public:
  /// The board is not the goal.
  TableBeam(const tiles::PatternTables& tables, const tiles::Board<>& board, SharedBudget& shared)
      : set_(TableAccess::set(tables).get()),
        kernel_(kernel_for(TableAccess::simd(tables))),
        root_(set_->node(board)),
        score_(score_of(Grid(board, set_->goal()))),
        shared_(&shared),
        memory_(&shared.whole()),
        seen_(shared.whole()),
        workspaces_(static_cast<std::size_t>(shared.threads())),
        parents_(shared.whole()),
        chosen_(shared.whole()) {}

  /// A solution of fewer than `bound` moves, if it finds one. Call it once.
  std::optional<Moves> run(std::int64_t bound, Allowance allowance) {
    constexpr int easy_layers = 20;  // Near the goal, a narrower beam will do.
    const int room = usable_room(root_, bound - 1);
    const int length = std::min(room, root_.estimate() * 4 / 3);
    const Pace pace(shared_->whole(), allowance, likely_beam_rate * shared_->threads());
    Children& first = workspace(0).made;
    const std::uint64_t widest =
        std::min(shared_->whole().free_bytes(), most_bytes) /
        (20 * first.bytes_a_node() + 3 * sizeof(Chosen) + 5 * static_cast<std::uint64_t>(length));
    if (widest < narrowest || room < root_.estimate()) return std::nullopt;

    reset_to(first.nodes, root_, room, blank_state(root_.blank));
    base_ = priority(*first.nodes[slack_field], 0);
    first.scores = {0};
    first.ranks = {workspace(0).histogram.count(0)};
    for (int depth = 0; goal_ == 0; ++depth) {
      const std::size_t paced = pace.width(std::max(length - depth - easy_layers, 8));
      const std::uint64_t width = std::clamp<std::uint64_t>(paced, narrowest, widest);
      if (!advance(static_cast<std::size_t>(width))) return std::nullopt;
    }
    Moves moves;
    for (std::uint32_t link = link_of(goal_); !links_.empty(); links_.pop_back()) {
      moves.push_back(static_cast<tiles::Move>(link & 3));
      link = links_.back()[link >> 2];
    }
    std::reverse(moves.begin(), moves.end());
    return moves;
  }

 private:
  static constexpr std::uint64_t most_bytes = std::uint64_t{3} << 29;
  static constexpr std::uint64_t narrowest = 16;
  static constexpr std::size_t job_nodes = 4096;
  static constexpr int rank_bits = 6;  // A rank is a sixteenth of a step.

  struct Children {
    NodeStack nodes;
    std::vector<std::int32_t> scores{};
    std::vector<ScoreHistogram::Bucket> ranks{};

    [[nodiscard]] std::uint64_t bytes_a_node() const { return 4 * nodes.fields() + 6; }
  };
  /// One thread's children: those of the last layer, and those that it has made since.
  struct alignas(128) Workspace {
    explicit Workspace(const TableSet& set) : held{empty_stack(set)}, made{empty_stack(set)} {}

    Children held;
    Children made;
    ScoreHistogram histogram{};
    Batch batch{};
  };
  /// A node that was chosen, as the score sees it.
  struct Chosen {
    std::array<PlacingScore::Tile, most_cells> tiles;
    std::uint16_t blank;
    std::int32_t score;
  };

  static PlacingScore score_of(const Grid& grid) {
    const Rect all = grid.whole();
    return {
        Window::of(grid, all), {all, all, grid.point(grid.blank_home())}, beside_tables_weights};
  }

  /// Lower is better. A layer's nodes have made equally many moves, so more slack means lower
  /// values.
  static int priority(std::uint32_t slacks, std::int32_t score) {
    const auto slack = [&](std::size_t symmetry) {
      return static_cast<int>(slacks >> slack_at(symmetry) & (slack_guard - 1));
    };
    return score - 3450 * (slack(0) + slack(1)) + 1200 * std::abs(slack(0) - slack(1));
  }
  /// Here a path holds the parent's number in its layer. A link is that number above the move.
  static std::uint32_t link_of(std::uint32_t path) {
    return (path & ~full_path) >> blank_state_bits << 2 | (path & 3);
  }
  static std::uint16_t blank_of(std::uint32_t path) { return path >> 2 & 31; }

  Workspace& workspace(std::size_t index) {
    if (!workspaces_[index]) workspaces_[index] = std::make_unique<Workspace>(*set_);
    return *workspaces_[index];
  }

  /// False if the beam has died out, or a limit is reached.
  bool advance(std::size_t width) {
    std::vector<std::pair<Children*, std::size_t>> jobs;
    ScoreHistogram histogram;
    std::size_t nodes = 0;
    std::uint64_t bytes = 0;
    for (const auto& one : workspaces_) {
      if (!one) continue;
      std::swap(one->held, one->made);
      one->made.nodes.resize(0);
      histogram.merge(one->histogram);
      const std::size_t size = one->held.nodes.size();
      for (std::size_t at = 0; at < size; at += job_nodes) jobs.emplace_back(&one->held, at);
      nodes += size;
      bytes += (one->held.nodes.stride() + one->made.nodes.stride()) * one->held.bytes_a_node();
    }
    const std::size_t most = std::min(nodes, width + jobs.size());
    std::swap(parents_, chosen_);
    if (nodes == 0 || !seen_.fit(most) || !chosen_.enlarge(most) ||
        !memory_.add(most * sizeof(std::uint32_t) + bytes - children_bytes_)) {
      return false;
    }
    children_bytes_ = bytes;
    links_.emplace_back(most);
    numbered_ = 0;
    // Leaves room below for children that are better than any parent.
    base_ += (histogram.best() - ScoreHistogram::buckets / 3) * (1 << rank_bits);

    const ScoreHistogram::Cut cut = histogram.cut(width);
    const auto work = [&](std::size_t job, WorkerBudget& worker) {
      if (goal_ == 0) expand(*jobs[job].first, jobs[job].second, cut, worker);
    };
    return shared_->for_each(jobs.size(), work) || goal_ != 0;
  }

  void expand(Children& from, std::size_t first, ScoreHistogram::Cut cut, WorkerBudget& worker) {
    std::array<std::uint32_t, job_nodes> room;  // NOLINT(*-member-init): filled as needed
    const auto ranks =
        std::span(from.ranks).subspan(first, std::min(job_nodes, from.nodes.size() - first));
    std::span chosen = std::span(room).first(cut.apply(ranks, room));
    for (std::uint32_t& index : chosen) index += static_cast<std::uint32_t>(first);
    chosen = chosen.first(drop_seen(from.nodes, chosen));
    if (!worker.afford(chosen.size())) return;

    Workspace& own = workspace(worker.index());
    const Lookup lookup = lookup_of(*set_);
    const std::size_t number = numbered_.fetch_add(chosen.size());
    for (std::size_t at = 0; at < chosen.size(); at += batch_nodes) {
      const auto batch = chosen.subspan(at, std::min(batch_nodes, chosen.size() - at));
      const std::size_t top = own.made.nodes.size();
      take(from, batch, static_cast<std::uint32_t>(number + at), own.made.nodes);
      const Expansion done = kernel_(lookup, own.made.nodes, own.batch, batch.size());
      worker.count(batch.size(), done.generated);
      if (done.goal_path != 0) goal_ = done.goal_path;
      rank(own, top);
    }
  }

  /// Moves the new nodes to the front, and gives their number.
  std::size_t drop_seen(NodeStack& from, std::span<std::uint32_t> nodes) {
    std::array<std::uint64_t, job_nodes> hashes;  // NOLINT(*-member-init): filled as needed
    for (std::size_t i = 0; i < nodes.size(); ++i) hashes[i] = blank_of(from[path_field][nodes[i]]);
    for (std::size_t field = index_fields; field < index_fields + 2 * set_->groups(); field += 2) {
      const std::uint32_t* occupancy = from[field];
      const std::uint32_t* addresses = from[field + 1];
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        const std::uint64_t part = std::uint64_t{occupancy[nodes[i]]} << 32 | addresses[nodes[i]];
        hashes[i] = (std::rotl(hashes[i], 29) + part) * 0x9e3779b97f4a7c15;
      }
    }
    constexpr std::size_t ahead = 16;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      prefetch(seen_.slot(hashes[std::min(i + ahead, nodes.size() - 1)]));
      nodes[kept] = nodes[i];
      kept += static_cast<std::size_t>(seen_.insert(hashes[i] ^ hashes[i] >> 24));
    }
    return kept;
  }

  /// Numbers the chosen nodes, makes their boards and pushes them for the kernel.
  void take(Children& from, std::span<const std::uint32_t> chosen, std::uint32_t number,
            NodeStack& stack) {
    stack.make_room();
    for (std::size_t field = slack_field; field < stack.fields(); ++field) {
      const std::uint32_t* source = from.nodes[field];
      std::uint32_t* target = stack[field] + stack.size();
      for (const std::uint32_t index : chosen) *target++ = source[index];
    }
    std::uint32_t* paths = stack[path_field] + stack.size();
    stack.resize(stack.size() + chosen.size());
    for (const std::uint32_t index : chosen) {
      const std::uint32_t path = from.nodes[path_field][index];
      Chosen& node = chosen_[number];
      if (links_.size() == 1) {
        std::copy(score_.tiles().begin(), score_.tiles().end(), node.tiles.begin());
        node.blank = static_cast<std::uint16_t>(root_.blank);
      } else {
        node = parents_[link_of(path) >> 2];
        std::swap(node.tiles[std::exchange(node.blank, blank_of(path))],
                  node.tiles[blank_of(path)]);
      }
      node.score = from.scores[index];
      links_.back()[number] = link_of(path);
      *paths++ = full_path | number++ << blank_state_bits | (path & (blank_states - 1));
    }
  }

  /// Ranks the children that the kernel has pushed from `first` on.
  void rank(Workspace& own, std::size_t first) const {
    Children& made = own.made;
    made.scores.resize(made.nodes.size());
    made.ranks.resize(made.nodes.size());
    for (std::size_t i = first; i < made.nodes.size(); ++i) {
      const std::uint32_t path = made.nodes[path_field][i];
      const Chosen& parent = chosen_[link_of(path) >> 2];
      made.scores[i] =
          parent.score + score_.change(parent.tiles.data(), parent.blank, blank_of(path),
                                       static_cast<tiles::Move>(path & 3));
      made.ranks[i] = own.histogram.count(
          (priority(made.nodes[slack_field][i], made.scores[i]) - base_) >> rank_bits);
    }
  }

  const TableSet* set_;
  Kernel kernel_;
  TableNode root_;
  PlacingScore score_;
  SharedBudget* shared_;
  HeapTally memory_;
  SeenFilter seen_;
  std::vector<std::unique_ptr<Workspace>> workspaces_;
  Vector<Chosen> parents_;
  Vector<Chosen> chosen_;
  std::vector<std::vector<std::uint32_t>> links_;  // By layer and number.
  int base_ = 0;                                   // The priority of rank 0.
  std::uint64_t children_bytes_ = 0;
  std::atomic<std::size_t> numbered_ = 0;
  std::atomic<std::uint32_t> goal_ = 0;  // Its path.
};

}  // namespace wend::detail::pattern
