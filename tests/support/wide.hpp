#pragma once

#include "wend/strategies/parallel_a_star.hpp"
#include "wend/strategies/parallel_bfs.hpp"

namespace wend_test {

/// No round is thin and each wakes every thread, so that small graphs are searched as large ones
/// are.
inline wend::detail::Sharding all_wide(int threads) {
  return {.threads = threads, .least_wide = 1, .seconds_a_thread = 0, .caution = 1};
}

struct WideBfs {
  template <class Search>
  wend::Status search(Search& search) const {
    return wend::detail::search_by_depth(search, all_wide(threads));
  }
  int threads = 1;
};

template <class H>
struct WideAStar {
  template <class Search>
  wend::Status search(Search& search) const {
    return wend::detail::search_by_total(search, heuristic, all_wide(threads));
  }
  H heuristic;
  int threads = 1;
};

}  // namespace wend_test
