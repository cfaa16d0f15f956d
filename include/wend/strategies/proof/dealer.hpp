// IDA* with a schedule that is chosen at run time: one that keeps a record, or talks to other
// processes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "wend/core/budget.hpp"
#include "wend/core/result.hpp"
#include "wend/strategies/ida/deepen.hpp"
#include "wend/strategies/ida/schedule.hpp"
#include "wend/strategies/proof/record.hpp"
#include "wend/strategies/proof/standing.hpp"

namespace wend::detail {

/// A round of an iteration, once divided.
struct Deal {
  Iteration<Code> iteration;
  int round = 0;
  std::size_t subtrees = 0;
  std::uint64_t fingerprint = 0;
  Tally<Code> top;  ///< Of the nodes above the subtrees.
  Standing standing;
};

/// What `LocalSchedule` does, for any type of cost, between a beginning and an end.
class Dealer {
 public:
  Dealer() = default;
  Dealer(const Dealer&) = delete;
  Dealer& operator=(const Dealer&) = delete;
  virtual ~Dealer() = default;

  /// Adds what is known from elsewhere to the standing, and gives the first iteration's pieces.
  virtual std::uint32_t begin(Budget& budget, Standing& standing) = 0;
  /// The threads of every process, given those of this one. All ranks must say the same.
  [[nodiscard]] virtual std::uint64_t workers(int threads) const = 0;

  virtual void open(const Deal& deal) = 0;
  virtual std::optional<std::size_t> take() = 0;
  virtual void finish(std::size_t subtree, const Tally<Code>& tally) = 0;
  virtual bool tick() = 0;
  [[nodiscard]] virtual double progress() const = 0;
  /// Calls `waiting` now and then while others still work.
  virtual std::optional<RoundEnd<Code>> close(const std::function<void()>& waiting) = 0;
  /// Given how the search ended here, makes that how it ended everywhere.
  virtual void end(Standing& standing, Status& ending) = 0;
  /// In place of `end`, and perhaps of `begin`, after an exception.
  virtual void abandon(const std::string& cause) = 0;
};

/// Presents a dealer as a schedule.
template <class Cost>
class DealtSchedule {
 public:
  static constexpr bool always_divides = true;

  DealtSchedule(Dealer& dealer, std::uint32_t pieces, std::function<Standing()> standing)
      : dealer_(&dealer), pieces_(pieces), standing_(std::move(standing)) {}

  [[nodiscard]] std::uint64_t workers(int threads) const { return dealer_->workers(threads); }

  template <class Search>
  Iteration<Cost> first(Search& /*search*/, Iteration<Cost> proposed) {
    return {proposed.bound, pieces_};
  }
  template <class Division>
  void open(Iteration<Cost> iteration, const Division& division) {
    const Code bound = to_code(iteration.bound);
    dealer_->open({{bound, iteration.pieces},
                   division.round(),
                   division.size(),
                   division.fingerprint(bound, to_code<Cost>),
                   coded(division.top()),
                   standing_()});
  }
  std::optional<std::size_t> take() { return dealer_->take(); }
  void finish(std::size_t subtree, const Tally<Cost>& tally) {
    dealer_->finish(subtree, coded(tally));
  }
  template <class Search>
  bool tick(Search& /*search*/) {
    return dealer_->tick();
  }
  [[nodiscard]] double progress() const { return dealer_->progress(); }

  template <class Search>
  std::optional<RoundEnd<Cost>> close(Search& search) {
    if (search.best().optimal) return std::nullopt;
    const auto end = dealer_->close([&] { search.report_progress(); });
    if (!end) return std::nullopt;
    const Tally<Code>& sum = end->tally;
    return RoundEnd<Cost>{
        {sum.expanded, sum.generated, from_code<Cost>(sum.next_bound), sum.overflowed},
        end->stragglers};
  }

 private:
  static Tally<Code> coded(const Tally<Cost>& tally) {
    return {tally.expanded, tally.generated, to_code(tally.next_bound), tally.overflowed};
  }

  Dealer* dealer_;
  std::uint32_t pieces_;
  std::function<Standing()> standing_;
};

/// Calls `work`. If that throws, the dealer is told first, so that no other process waits for this.
template <class Work>
auto or_abandon(Dealer& dealer, const Work& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    dealer.abandon(error.what());
    throw;
  } catch (...) {
    dealer.abandon("an exception was thrown");
    throw;
  }
}

/// `is_shared` says whether a file or another process wants the solution, which takes a replay.
template <class Search, class H>
Status deepen_with(Dealer& dealer, Search& search, const H& heuristic, int threads,
                   bool is_shared) {
  const auto standing_now = [&] {
    return is_shared ? standing_of(search.problem(), search.starts(), search.best()) : Standing{};
  };
  Standing standing;
  Status ending = or_abandon(dealer, [&] {
    standing = standing_now();
    DealtSchedule<typename Search::Cost> schedule(dealer, dealer.begin(search, standing),
                                                  standing_now);
    adopt(search, standing);
    const Status here = deepen(search, heuristic, threads, schedule);
    standing = standing_now();
    return here;
  });
  dealer.end(standing, ending);
  adopt(search, standing);
  return ending;
}

}  // namespace wend::detail
