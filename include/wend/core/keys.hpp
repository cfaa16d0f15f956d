// The forms in which a node stores its state and its action.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

#include "wend/core/concepts.hpp"
#include "wend/core/hash.hpp"

namespace wend::detail {

/// The packed state where the problem packs, else the state itself.
template <class P>
decltype(auto) key_of([[maybe_unused]] const P& problem, const typename P::State& state) {
  if constexpr (Packable<P>) {
    return problem.pack(state);
  } else {
    return (state);
  }
}

template <class P>
using KeyOf = std::remove_cvref_t<decltype(key_of(std::declval<const P&>(),
                                                  std::declval<const typename P::State&>()))>;

template <class P>
decltype(auto) state_of([[maybe_unused]] const P& problem, const KeyOf<P>& key) {
  if constexpr (Packable<P>) {
    return static_cast<typename P::State>(problem.unpack(key));
  } else {
    return (key);
  }
}

template <class P>
bool same_key([[maybe_unused]] const P& problem, const KeyOf<P>& a, const KeyOf<P>& b) {
  if constexpr (std::equality_comparable<KeyOf<P>>) {
    return a == b;
  } else {
    return problem.rank(state_of(problem, a)) == problem.rank(state_of(problem, b));
  }
}

template <class P>
std::uint64_t hash_of_key([[maybe_unused]] const P& problem, const KeyOf<P>& key) {
  if constexpr (has_hash<KeyOf<P>>() || !Rankable<P>) {
    return hash_of(key);
  } else {
    return mix(static_cast<std::uint64_t>(problem.rank(state_of(problem, key))));
  }
}

/// Whether a strategy can keep a record of the problem's states; if not, says why.
template <class P>
constexpr bool diagnose_keys() {
  constexpr bool compared = Rankable<P> || std::equality_comparable<KeyOf<P>>;
  constexpr bool hashed = Rankable<P> || is_hashable<KeyOf<P>>();
  static_assert(compared, "wend: the State, or what `pack` gives, needs `operator==`");
  static_assert(
      !compared || hashed,
      "wend: the State, or what `pack` gives, needs a `std::hash`; none can be derived "
      "for a type with a pointer, a constructor, a private member or a base with members");
  return compared && hashed;
}

/// A value held at four-byte alignment, which spares a node of 32-bit fields its padding.
template <class T>
class Align4 {
 public:
  Align4(const T& value) : words_(std::bit_cast<Words>(value)) {}
  operator T() const { return std::bit_cast<T>(words_); }

 private:
  using Words = std::array<std::uint32_t, sizeof(T) / 4>;
  Words words_;
};

/// Only a packed key, since an unpacked one is handed out by reference.
template <class P>
using NodeKey = std::conditional_t<Packable<P> && !ActionIsChild<P> && (alignof(KeyOf<P>) > 4) &&
                                       std::has_unique_object_representations_v<KeyOf<P>>,
                                   Align4<KeyOf<P>>, KeyOf<P>>;

/// Stored in place of an action that is the node's own state.
struct ImpliedAction {
  ImpliedAction() = default;
  template <class State>
  explicit ImpliedAction(const State& /*child*/) {}
};

template <class P>
using StoredAction = std::conditional_t<ActionIsChild<P>, ImpliedAction, typename P::Action>;

/// A node's last action. A start has none, so an action that cannot be made from nothing is
/// optional.
template <class P>
using LastAction = std::conditional_t<std::default_initializable<StoredAction<P>>, StoredAction<P>,
                                      std::optional<StoredAction<P>>>;

/// The action that led to a node that is no start, from what the node stores.
template <class P>
const typename P::Action& action_of([[maybe_unused]] const KeyOf<P>& key,
                                    [[maybe_unused]] const LastAction<P>& stored) {
  if constexpr (ActionIsChild<P>) {
    return key;
  } else if constexpr (std::default_initializable<StoredAction<P>>) {
    return stored;
  } else {
    return *stored;
  }
}

/// Whether two values are the same in every part, whatever their `operator==` says.
/// A class whose parts cannot be seen is taken at its own word.
template <class T>
bool identical([[maybe_unused]] const T& a, [[maybe_unused]] const T& b) {
  [[maybe_unused]] const auto in_pairs = [](const auto&... first) {
    return [&](const auto&... second) { return (identical(first, second) && ...); };
  };
  if constexpr (std::has_unique_object_representations_v<T>) {
    return std::memcmp(&a, &b, sizeof(T)) == 0;
  } else if constexpr (Sequence<T> && !requires { typename T::hasher; }) {
    return std::equal(std::begin(a), std::end(a), std::begin(b), std::end(b),
                      [](const auto& x, const auto& y) { return identical(x, y); });
  } else if constexpr (TupleLike<T> && requires { std::get<0>(a); }) {
    return std::apply([&](const auto&... all) { return std::apply(in_pairs(all...), b); }, a);
  } else if constexpr (OptionalLike<T>) {
    return a.has_value() == b.has_value() && (!a.has_value() || identical(*a, *b));
  } else if constexpr (requires { requires PlainStruct<T> && !has_union<T>(); }) {
    return visit_members(a, [&](const auto&... all) { return visit_members(b, in_pairs(all...)); });
  } else if constexpr (std::equality_comparable<T>) {
    return a == b;
  } else {
    return true;
  }
}

}  // namespace wend::detail
