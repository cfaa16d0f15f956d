// The kinds of value that hold other values, and the types of those parts.
#pragma once

#include <cstddef>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>

#include "wend/core/members.hpp"

namespace wend::detail {

template <class T>
concept Sequence = requires(const T& value) {
  std::begin(value);
  std::end(value);
};

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

template <class T>
concept OptionalLike = requires(const T& value) {
  typename T::value_type;
  value.has_value();
  *value;
};

template <class T>
concept VariantLike = requires(const T& value) { value.valueless_by_exception(); };

/// `std::stack` or `std::queue`.
template <class T>
concept Adaptor = requires(T& value) {
  typename T::container_type;
  value.pop();
};

/// The container within, which is a protected member.
template <Adaptor T>
const typename T::container_type& container_of(const T& adaptor) {
  struct Opened : T {
    static auto member() { return &Opened::c; }
  };
  return adaptor.*Opened::member();
}

template <template <class...> class Variant, class... Types>
TypeList<Types...> alternatives_of(const Variant<Types...>& variant);

/// The types of what a value holds, as a `TypeList`; `void` if they are not known.
template <class T>
auto part_types(const T& value) {
  if constexpr (Sequence<T>) {
    return TypeList<std::iter_value_t<decltype(std::begin(value))>>{};
  } else if constexpr (TupleLike<T>) {
    return []<std::size_t... i>(std::index_sequence<i...>) {
      return TypeList<std::remove_cvref_t<std::tuple_element_t<i, T>>...>{};
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else if constexpr (OptionalLike<T> || Adaptor<T>) {
    return TypeList<typename T::value_type>{};
  } else if constexpr (VariantLike<T>) {
    return decltype(alternatives_of(value)){};
  } else if constexpr (PlainStruct<T>) {
    return MemberTypes<T>{};
  }
}

template <class T>
using PartTypes = decltype(part_types(std::declval<const T&>()));

}  // namespace wend::detail
