// Several strategies, one after another, on one search. Each begins with the best solution and the
// bound of those before it, and the search ends as soon as one has a proof.
//
//   Guarantees  those of the last stage that runs to its end.
//   Needs       what each stage needs.
//   Costs       each stage its allowance at most, and all of them the limits.
//
//   const wend::Stages plan{wend::Stage{wend::Beam{h, 100}, {.seconds = 0.1}}, wend::IdaStar{h}};
//   auto result = wend::solve(problem, start, plan);
#pragma once

#include "wend/system/hide_macros.inc"

#include <tuple>
#include <utility>

#include "wend/core/search.hpp"
#include "wend/core/solve.hpp"

namespace wend {

/// A strategy with an allowance.
template <class Strategy>
struct Stage {
  Strategy strategy;
  Allowance allowance{};

  template <class Search>
  Status search(Search& search) const {
    return search.run(strategy, allowance);
  }
};

template <class Strategy>
Stage(Strategy, Allowance) -> Stage<Strategy>;

template <class... Strategies>
class Stages {
 public:
  explicit Stages(Strategies... strategies) : strategies_(std::move(strategies)...) {}

  template <class Search>
  Status search(Search& search) const {
    Status ending = Status::gave_up;
    std::apply([&](const auto&... each) { ((ending = search.run(each)), ...); }, strategies_);
    return ending;
  }

 private:
  std::tuple<Strategies...> strategies_;
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
