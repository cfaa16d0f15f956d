// Breadth-first search over a label for every rank, a layer at a time, on many threads.
//
// A layer is a list of states, in chunks that are freed as they are expanded. Where ranks can be
// turned back into states, a large layer needs no list: it is found by scanning the labels (Korf,
// 2008). Which labels a layer ends with does not depend on the threads.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/containers/vector.hpp"
#include "wend/strategies/compact/rank_labels.hpp"
#include "wend/strategies/compact/region_locks.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend::detail {

/// What a state's label says of its depth.
enum class Depths : std::uint8_t {
  none,    ///< 1 bit. With `unrank` 2: labels 1 and 2 for the layers in turn, and 3 once expanded.
  cyclic,  ///< 1 + the depth modulo the greatest label.
  exact,   ///< 1 + the depth. The labels widen as needed.
};

/// `Moves` has `operator()(state, worker, visit)`, which calls `visit(neighbour, cost)`, and says
/// in `is_symmetric` whether each neighbour has the state as a neighbour too.
template <class P, class Moves>
class LayerSweep {
  using State = typename P::State;
  using Cost = typename P::Cost;
  using Item = typename Waiting<P>::Item;

 public:
  /// The labels must all be 0.
  LayerSweep(const P& problem, Moves& moves, RankLabels& labels, Depths depths)
      : problem_(&problem),
        moves_(&moves),
        labels_(&labels),
        depths_(depths),
        outputs_(static_cast<std::size_t>(labels.workers().threads())),
        with_label_(whole()) {
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      Budget& own = labels.workers().worker(i);
      outputs_[i].budget = &own;
      outputs_[i].chunk = Chunk(own);
    }
  }

  /// Makes the first layer of the roots that pass `wanted`. False, here and below, at a limit.
  template <class Wanted>
  [[nodiscard]] bool start(std::span<const State> roots, const Wanted& wanted) {
    const bool done = labels_->workers().run(1, [&](WorkerBudget& own) {
      for (const State& root : roots) {
        if (!wanted(root) || own.interrupted()) continue;
        const std::uint64_t rank = checked_rank(*problem_, root, labels_->count());
        claim(outputs_[0], rank, Waiting<P>::item(*problem_, root, rank));
      }
    });
    return done && end_layer();
  }

  /// Expands the layer, and makes the next the present one.
  [[nodiscard]] bool advance() {
    const std::uint64_t label = next_label_;
    next_label_ = label_at(++depth_);
    if (depths_ == Depths::exact && !labels_->fit(next_label_)) return false;
    const bool listed = std::exchange(lists_, !should_scan_next());
    return (listed ? expand_list() : expand_by_scan(label)) && end_layer();
  }

  [[nodiscard]] std::uint64_t label_at(std::size_t depth) const {
    if (depths_ == Depths::exact) return 1 + std::uint64_t{depth};
    return 1 + depth % (closes() ? 2 : labels_->array().greatest());
  }

  [[nodiscard]] std::size_t depth() const { return depth_; }
  /// The states in the present layer.
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Of all the actions so far.
  [[nodiscard]] Cost cheapest() const { return costs_.cheapest; }
  [[nodiscard]] Cost dearest() const { return costs_.dearest; }

 private:
  static constexpr std::size_t chunk_bytes = 16'384;
  /// Small, plain children wait in a batch while their labels are fetched from memory.
  static constexpr bool batches = std::is_trivially_copy_constructible_v<Item> &&
                                  std::is_trivially_destructible_v<Item> && sizeof(Item) <= 64;
  static constexpr std::size_t batch_size = 64;

  /// How a batch's labels are kept from other threads. It is chosen for each layer.
  enum class Writes : std::uint8_t { alone, locked, atomic };

  struct Batch {
    union Uninitialised {
      Uninitialised() {}  // NOLINT(modernize-use-equals-default): that would be deleted
      std::conditional_t<batches, Item, char> item;
    };
    Batch() {}  // NOLINT(*-member-init, modernize-use-equals-default): only its used part is read

    std::array<std::uint64_t, batch_size> ranks;
    std::array<Uninitialised, batch_size> items;
  };

  using Chunk = Vector<Item>;

  struct CostRange {
    void include([[maybe_unused]] Cost low, [[maybe_unused]] Cost high) {
      if constexpr (!UnitCost<P>) {
        cheapest = std::min(cheapest, low);
        dearest = std::max(dearest, high);
      }
    }
    Cost cheapest = UnitCost<P> ? Cost{1} : cost_ceiling<Cost>;
    Cost dearest = UnitCost<P> ? Cost{1} : Cost{0};
  };

  /// A worker's part of the next layer.
  struct alignas(128) Output {
    Budget* budget = nullptr;
    std::vector<Chunk> full;  // Uncounted, as each is small beside its items.
    Chunk chunk;
    std::uint64_t size = 0;
    std::uint64_t runs = 0;              // Of claims in one region of `RegionLocks`.
    std::atomic<std::size_t> taken = 0;  // Chunks, of its stretch of the present layer.
    CostRange costs;
  };

  [[nodiscard]] Budget& whole() const { return labels_->workers().whole(); }
  [[nodiscard]] bool closes() const { return Unrankable<P> && depths_ == Depths::none; }

  /// A scan reads every label, and expands any older state that has the same one again. It pays if
  /// both are little beside the layer, whose size is guessed to be this one's.
  [[nodiscard]] bool should_scan_next() const {
    const std::uint64_t older =
        next_label_ <= with_label_.size() ? with_label_[next_label_ - 1] : 0;
    return Unrankable<P> && size_ >= labels_->count() / 1024 && older <= size_ / 2;
  }

  /// Each worker begins with its own stretch of the chunks, most of which it made, and then helps
  /// with the others. States that are close in the list tend to share cache lines of labels.
  bool expand_list() {
    const std::size_t stretches = std::min(outputs_.size(), layer_.size());
    const auto begin = [&](std::size_t stretch) { return layer_.size() * stretch / stretches; };
    for (Output& output : outputs_) output.taken = 0;
    return labels_->workers().run(stretches, [&](WorkerBudget& own) {
      for (std::size_t turn = 0; turn < stretches; ++turn) {
        const std::size_t stretch = (own.index() + turn) % stretches;
        while (!own.stopped()) {
          const std::size_t i = begin(stretch) + outputs_[stretch].taken++;
          if (i >= begin(stretch + 1)) break;
          expand_chunk(own, std::move(layer_[i]));
        }
      }
    });
  }

  void expand_chunk(WorkerBudget& own, const Chunk chunk) {
    expand<false>(own, 0, [&](const auto& visit) {
      for (const Item& item : chunk) {
        const auto& state = Waiting<P>::state(*problem_, item);
        if (!visit(state, 0)) return;
        if (closes()) labels_->view().merge(checked_rank(*problem_, state, labels_->count()), 3);
      }
    });
  }

  bool expand_by_scan([[maybe_unused]] std::uint64_t label) {
    if constexpr (Unrankable<P>) {
      const auto scan = [&](auto pulls) {
        return labels_->for_each_block([&](auto first, auto last, WorkerBudget& own) {
          expand<pulls>(own, pulls ? label : 0, [&](const auto& visit) {
            labels_->view().for_each_equal(
                first, last, pulls ? 0 : label, closes() ? 3 : 0, [&](std::uint64_t rank) {
                  return rank < labels_->count() && visit(problem_->unrank(rank), rank);
                });
          });
        });
      };
      // Once few states are left, it is quicker for those to look for a neighbour in the layer
      // (Beamer et al., 2012).
      if (labels_->count() - reached_ < size_) {
        return scan(std::bool_constant<Moves::is_symmetric>{});
      }
      return scan(std::false_type{});
    } else {
      return false;
    }
  }

  /// `list(visit)` calls `visit(state, rank)` for some states, until that gives false. Each new
  /// neighbour joins the next layer. If it `pulls`, the state itself joins once a neighbour has the
  /// wanted label.
  template <bool pulls, class List>
  void expand(WorkerBudget& own, [[maybe_unused]] std::uint64_t wanted, const List& list) {
    inline_all<P>([&] {
      Output& output = outputs_[own.index()];
      const P& problem = *problem_;
      const std::uint64_t count = labels_->count();
      const PackedView view = labels_->view();
      CostRange costs = output.costs;
      Batch batch;
      std::size_t size = 0;
      list([&](const State& state, std::uint64_t state_rank) {
        if (!own.afford(1)) return false;
        std::uint64_t children = 0;
        bool joins = false;
        (*moves_)(state, own, [&](const State& child, Cost cost) {
          ++children;
          costs.include(cost, cost);
          if constexpr (pulls) {
            joins = joins || view[checked_rank(problem, child, count)] == wanted;
          } else {
            const std::uint64_t rank = checked_rank(problem, child, count);
            if constexpr (batches) {
              view.prefetch(rank);
              batch.ranks[size] = rank;
              std::construct_at(&batch.items[size].item, Waiting<P>::item(problem, child, rank));
              if (++size == batch_size) flush(own, batch, std::exchange(size, 0));
            } else if (view[rank] == 0 && !own.interrupted()) {
              claim(output, rank, Waiting<P>::item(problem, child, rank));
            }
          }
        });
        if (joins) claim(output, state_rank, Waiting<P>::item(problem, state, state_rank));
        own.count(1, children);
        return true;
      });
      if constexpr (batches && !pulls) flush(own, batch, size);
      output.costs = costs;
    });
  }

  [[gnu::noinline]] void flush(WorkerBudget& own, const Batch& batch, std::size_t size) {
    if (size == 0 || own.stopped()) return;
    Output& output = outputs_[own.index()];
    if (lists_ && !make_room(output, size)) return;
    output.size += writes_ == Writes::alone    ? claim_batch<Writes::alone>(output, batch, size)
                   : writes_ == Writes::locked ? claim_batch<Writes::locked>(output, batch, size)
                                               : claim_batch<Writes::atomic>(output, batch, size);
  }

  /// Gives the number of states that were new.
  template <Writes writes>
  [[gnu::noinline, gnu::flatten]] std::size_t claim_batch(Output& output, const Batch& batch,
                                                          std::size_t size) {
    const PackedView labels(labels_->array(), writes != Writes::atomic);
    return labels.specialised([&, label = next_label_, lists = lists_](PackedView view) {
      // 1. Which states are new cannot be predicted, so all labels are read before any branch.
      std::uint64_t labelled = 0;
#pragma GCC unroll 4
      for (std::size_t i = 1; i <= size; ++i) {
        labelled = 2 * labelled + (view[batch.ranks[size - i]] != 0);
      }
      // 2. Claim the others. Two entries, or two threads, may claim one state.
      [[maybe_unused]] RegionLocks::Guard guard;
      [[maybe_unused]] std::uint64_t region = ~std::uint64_t{0};
      std::size_t count = 0;
      for (auto left = ~labelled & ~std::uint64_t{0} >> (batch_size - size); left != 0;
           left &= left - 1) {
        const auto i = static_cast<std::size_t>(std::countr_zero(left));
        if constexpr (writes != Writes::alone) {
          const std::uint64_t next = RegionLocks::region_of(batch.ranks[i]);
          if constexpr (writes == Writes::atomic) {
            output.runs += next != region;
          } else if (next != region) {
            ++output.runs;
            guard.move_to(*locks_.template as<RegionLocks>(), next);
          }
          region = next;
        }
        if (!view.claim(batch.ranks[i], label)) continue;
        ++count;
        if (lists) output.chunk.push_back(batch.items[i].item);
      }
      return count;
    });
  }

  /// Locks pay where a run of claims in one region gains two states or more, as in the last layer.
  /// They need every write to be such a claim, which closing a state is not.
  Writes choose_writes(std::uint64_t runs) {
    if (outputs_.size() == 1 || (lists_ && layer_.size() <= 1)) return Writes::alone;
    if (closes() || runs == 0 || runs > size_ / 2) return Writes::atomic;
    if (!locks_ && sizeof(RegionLocks) <= whole().free_bytes() / 8) {
      locks_ = Allocation(whole(), sizeof(RegionLocks));
      if (locks_) std::construct_at(locks_.template as<RegionLocks>());
    }
    return locks_ ? Writes::locked : Writes::atomic;
  }

  void claim(Output& output, std::uint64_t rank, const Item& item) {
    if (!labels_->view().claim(rank, next_label_)) return;
    ++output.size;
    if (lists_ && make_room(output, 1)) output.chunk.push_back(item);
  }

  bool make_room(Output& output, std::size_t count) {
    return output.chunk.size() + count <= output.chunk.capacity() || add_chunk(output);
  }
  /// A layer's chunks grow, so that a thin layer takes little.
  [[gnu::noinline]] bool add_chunk(Output& output) {
    constexpr std::size_t least = batches ? batch_size : 1;
    constexpr std::size_t most = std::max(chunk_bytes / sizeof(Item), least);
    const std::size_t room = std::clamp(2 * output.chunk.capacity(), least, most);
    close_chunk(output);
    return output.chunk.reserve(room);
  }
  static void close_chunk(Output& output) {
    Chunk chunk = std::exchange(output.chunk, Chunk(*output.budget));
    if (!chunk.empty()) output.full.push_back(std::move(chunk));
  }

  bool end_layer() {
    size_ = 0;
    std::uint64_t runs = 0;
    layer_.clear();
    for (Output& output : outputs_) {
      close_chunk(output);
      for (Chunk& chunk : output.full) layer_.push_back(std::move(chunk));
      output.full.clear();
      size_ += std::exchange(output.size, 0);
      runs += std::exchange(output.runs, 0);
      costs_.include(output.costs.cheapest, output.costs.dearest);
    }
    reached_ += size_;
    writes_ = choose_writes(runs);
    if (Unrankable<P> && depths_ == Depths::cyclic) {
      if (with_label_.size() < next_label_) with_label_.push_back(0);
      with_label_[static_cast<std::size_t>(next_label_ - 1)] += size_;
    }
    return !whole().stopped_by();
  }

  const P* problem_;
  Moves* moves_;
  RankLabels* labels_;
  Depths depths_;
  bool lists_ = true;  // Whether the layer that is being made, or was made last, has a list.
  Writes writes_ = Writes::atomic;
  std::uint64_t next_label_ = 1;
  std::size_t depth_ = 0;
  std::uint64_t size_ = 0;
  std::uint64_t reached_ = 0;
  CostRange costs_;
  Allocation locks_;  // `RegionLocks`.
  std::vector<Output> outputs_;
  std::vector<Chunk> layer_;
  Vector<std::uint64_t> with_label_;  // How many states have each.
};

}  // namespace wend::detail
