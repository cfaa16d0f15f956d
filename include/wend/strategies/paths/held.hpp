#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace wend::detail {

/// A problem for an answer that needs it to look up states: a temporary moved, or else a copy.
template <class Given, class P = std::remove_cvref_t<Given>>
std::shared_ptr<const P> own_problem(Given&& problem) {
  constexpr bool can_own = std::is_constructible_v<P, Given>;
  static_assert(can_own,
                "wend: the answer keeps the problem, which cannot be copied: pass it with "
                "std::move, or let it point to its data");
  if constexpr (can_own) {
    return std::make_shared<const P>(std::forward<Given>(problem));
  } else {
    return nullptr;
  }
}

}  // namespace wend::detail
