// The host's side of a search on the card: one launch after another, until the stack is empty.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wend/cuda/card_memory.hpp"
#include "wend/cuda/two_stacks.hpp"

namespace wend::detail::gpu {

struct SearchTuning {
  /// Nodes in a launch: enough to hide what a launch costs, and still done in milliseconds.
  std::uint32_t width = 1U << 22;
  /// Under one node in a hundred has four moves to spare, but those carry the large subtrees.
  std::uint32_t least_spare_moves = 4;
  /// See `DeviceStack::least_nodes`. The next iteration is then some tenths of a second for one
  /// core.
  std::uint64_t least_nodes = 1U << 20;
  /// The nodes that the host lists for each pass that recovers a solution's moves.
  std::uint32_t recovery_roots = 2048;
};

class CardSearch {
 public:
  struct Step {
    std::uint64_t expanded;
    std::uint64_t generated;
    std::optional<std::uint32_t> goal_root;
  };

  /// One round, of paths up to `depth` moves long. `tables` are in `memory`.
  CardSearch(Card& card, CardMemory& memory, const Tables& tables, NodeFormat format,
             std::uint32_t depth, SearchTuning tuning, bool drops_duplicates)
      : card_(&card),
        memory_(&memory),
        width_(std::min(tuning.width, 1U << thread_bits)),
        stacks_(capacity(memory, format), depth) {
    const std::span<Entry> entries = memory.transpositions();
    launch_.tables = tables;
    launch_.parents.format = format;
    launch_.parents.stack = launch_.stack = memory.stack().data();
    launch_.counts = memory.counts();
    launch_.transpositions = {drops_duplicates && !entries.empty() ? entries.data() : nullptr,
                              static_cast<std::uint32_t>(entries.size()), tuning.least_spare_moves,
                              0, memory.next_launch()};
  }

  [[nodiscard]] std::uint32_t most_roots() const { return stacks_.most_roots(); }
  [[nodiscard]] bool finished() const { return stacks_.empty(); }

  /// No root is a goal, or is beyond the bound. The roots before must have been finished.
  void reset(std::span<const Node> roots) {
    const NodeFormat& format = launch_.parents.format;
    const auto count = static_cast<std::uint32_t>(roots.size());
    std::vector<std::uint32_t> words(format.offset((count / warp_size + 1) * warp_size));
    for (std::uint32_t slot = 0; slot < count; ++slot) {
      store_node(format, words.data(), slot, roots[slot]);
    }
    check(card_->upload(launch_.stack, words.data(), words.size() * sizeof(std::uint32_t)));
    stacks_.reset(count);
  }

  /// One launch, unless it has finished.
  Step advance(std::uint64_t quota) {
    if (finished()) return {};
    const TwoStacks::Move move = stacks_.pop(std::min<std::uint64_t>(quota, width_));
    launch_.parents.places = move.parents;
    launch_.parents.count = move.count;
    launch_.children = move.children;
    launch_.transpositions.launch = memory_->next_launch();

    Counts counts{};
    check(card_->clear(launch_.counts, sizeof counts));
    check(card_->launch(launch_));
    check(card_->download(&counts, launch_.counts, sizeof counts));

    stacks_.push(static_cast<std::uint32_t>(counts.children));
    Step step{move.count - counts.duplicates, counts.children >> 32, std::nullopt};
    if (counts.goal != 0) step.goal_root = static_cast<std::uint32_t>(counts.goal - 1);
    return step;
  }

 private:
  /// In whole blocks.
  static std::uint32_t capacity(const CardMemory& memory, NodeFormat format) {
    const std::size_t nodes =
        std::min<std::size_t>(memory.stack().size() / format.words(), 1U << 31);
    return static_cast<std::uint32_t>(nodes) / warp_size * warp_size;
  }

  Card* card_;
  CardMemory* memory_;
  std::uint32_t width_;
  TwoStacks stacks_;
  Launch launch_{};
};

}  // namespace wend::detail::gpu
