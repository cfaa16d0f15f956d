// The kinds of value that hold other values, and their parts. The members of a plain struct are
// found by aggregate initialisation and reached by a structured binding, as in Boost.PFR.
#pragma once

#include <cstddef>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>

namespace wend::detail {

inline constexpr std::size_t most_members = 32;

/// Knows the aggregates with `count` initialisers, or `count` members.
template <std::size_t count>
struct Arity;

// clang-format off
#define WEND_DETAIL_1(first, next) first(1)
#define WEND_DETAIL_2(first, next) WEND_DETAIL_1(first, next) next(2)
#define WEND_DETAIL_3(first, next) WEND_DETAIL_2(first, next) next(3)
#define WEND_DETAIL_4(first, next) WEND_DETAIL_3(first, next) next(4)
#define WEND_DETAIL_5(first, next) WEND_DETAIL_4(first, next) next(5)
#define WEND_DETAIL_6(first, next) WEND_DETAIL_5(first, next) next(6)
#define WEND_DETAIL_7(first, next) WEND_DETAIL_6(first, next) next(7)
#define WEND_DETAIL_8(first, next) WEND_DETAIL_7(first, next) next(8)
#define WEND_DETAIL_9(first, next) WEND_DETAIL_8(first, next) next(9)
#define WEND_DETAIL_10(first, next) WEND_DETAIL_9(first, next) next(10)
#define WEND_DETAIL_11(first, next) WEND_DETAIL_10(first, next) next(11)
#define WEND_DETAIL_12(first, next) WEND_DETAIL_11(first, next) next(12)
#define WEND_DETAIL_13(first, next) WEND_DETAIL_12(first, next) next(13)
#define WEND_DETAIL_14(first, next) WEND_DETAIL_13(first, next) next(14)
#define WEND_DETAIL_15(first, next) WEND_DETAIL_14(first, next) next(15)
#define WEND_DETAIL_16(first, next) WEND_DETAIL_15(first, next) next(16)
#define WEND_DETAIL_17(first, next) WEND_DETAIL_16(first, next) next(17)
#define WEND_DETAIL_18(first, next) WEND_DETAIL_17(first, next) next(18)
#define WEND_DETAIL_19(first, next) WEND_DETAIL_18(first, next) next(19)
#define WEND_DETAIL_20(first, next) WEND_DETAIL_19(first, next) next(20)
#define WEND_DETAIL_21(first, next) WEND_DETAIL_20(first, next) next(21)
#define WEND_DETAIL_22(first, next) WEND_DETAIL_21(first, next) next(22)
#define WEND_DETAIL_23(first, next) WEND_DETAIL_22(first, next) next(23)
#define WEND_DETAIL_24(first, next) WEND_DETAIL_23(first, next) next(24)
#define WEND_DETAIL_25(first, next) WEND_DETAIL_24(first, next) next(25)
#define WEND_DETAIL_26(first, next) WEND_DETAIL_25(first, next) next(26)
#define WEND_DETAIL_27(first, next) WEND_DETAIL_26(first, next) next(27)
#define WEND_DETAIL_28(first, next) WEND_DETAIL_27(first, next) next(28)
#define WEND_DETAIL_29(first, next) WEND_DETAIL_28(first, next) next(29)
#define WEND_DETAIL_30(first, next) WEND_DETAIL_29(first, next) next(30)
#define WEND_DETAIL_31(first, next) WEND_DETAIL_30(first, next) next(31)
#define WEND_DETAIL_32(first, next) WEND_DETAIL_31(first, next) next(32)
#define WEND_DETAIL_33(first, next) WEND_DETAIL_32(first, next) next(33)
#define WEND_DETAIL_NAME(n) m##n
#define WEND_DETAIL_NEXT_NAME(n) , m##n
#define WEND_DETAIL_NAMES(count) WEND_DETAIL_##count(WEND_DETAIL_NAME, WEND_DETAIL_NEXT_NAME)
#define WEND_DETAIL_BRACES(n) {}
#define WEND_DETAIL_NEXT_BRACES(n) , {}
#define WEND_DETAIL_SET(n) if constexpr (place == (n)) m##n = member;
#define WEND_DETAIL_ARITY(count)                                                           \
  template <>                                                                              \
  struct Arity<count> {                                                                    \
    template <class T>                                                                     \
    static constexpr bool takes =                                                          \
        requires { T{WEND_DETAIL_##count(WEND_DETAIL_BRACES, WEND_DETAIL_NEXT_BRACES)}; }; \
    template <class T, class Visit>                                                        \
    static auto visit(const T& value, const Visit& visitor) {                              \
      const auto& [WEND_DETAIL_NAMES(count)] = value;                                      \
      return visitor(WEND_DETAIL_NAMES(count));                                            \
    }                                                                                      \
    template <std::size_t place, class T, class Member>                                    \
    static void set(T& value, Member member) {                                             \
      auto& [WEND_DETAIL_NAMES(count)] = value;                                            \
      WEND_DETAIL_##count(WEND_DETAIL_SET, WEND_DETAIL_SET)                                \
    }                                                                                      \
  };
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"  // The member may be a bit-field.
WEND_DETAIL_ARITY(1) WEND_DETAIL_ARITY(2) WEND_DETAIL_ARITY(3) WEND_DETAIL_ARITY(4)
WEND_DETAIL_ARITY(5) WEND_DETAIL_ARITY(6) WEND_DETAIL_ARITY(7) WEND_DETAIL_ARITY(8)
WEND_DETAIL_ARITY(9) WEND_DETAIL_ARITY(10) WEND_DETAIL_ARITY(11) WEND_DETAIL_ARITY(12)
WEND_DETAIL_ARITY(13) WEND_DETAIL_ARITY(14) WEND_DETAIL_ARITY(15) WEND_DETAIL_ARITY(16)
WEND_DETAIL_ARITY(17) WEND_DETAIL_ARITY(18) WEND_DETAIL_ARITY(19) WEND_DETAIL_ARITY(20)
WEND_DETAIL_ARITY(21) WEND_DETAIL_ARITY(22) WEND_DETAIL_ARITY(23) WEND_DETAIL_ARITY(24)
WEND_DETAIL_ARITY(25) WEND_DETAIL_ARITY(26) WEND_DETAIL_ARITY(27) WEND_DETAIL_ARITY(28)
WEND_DETAIL_ARITY(29) WEND_DETAIL_ARITY(30) WEND_DETAIL_ARITY(31) WEND_DETAIL_ARITY(32)
WEND_DETAIL_ARITY(33)
#pragma GCC diagnostic pop
    // clang-format on

    template <>
    struct Arity<0> {
  template <class T>
  static constexpr bool takes = requires { T{}; };
  template <class T, class Visit>
  static auto visit(const T& /*value*/, const Visit& visitor) {
    return visitor();
  }
};

template <std::size_t>
struct AnyMember {
  template <class Member>
  operator Member() const;
};

/// Converts to any base of `T` that is empty, or to any that is not.
template <class T, bool empty>
struct AnyBase {
  template <class Base>
    requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T> &&
             std::is_empty_v<Base> == empty)
  operator Base() const;
};

/// What comes after the empty bases that `Bases` stand for: a base with members, or none.
struct BaseCount {
  std::size_t empty = 0;
  bool with_members = false;
};

template <class T, class... Empty>
constexpr BaseCount count_bases() {
  if constexpr (requires { T{Empty{}..., AnyBase<T, true>{}}; }) {
    return count_bases<T, Empty..., AnyBase<T, true>>();
  } else {
    return {sizeof...(Empty), requires {T{Empty{}..., AnyBase<T, false>{}};
  }
};
}  // namespace wend::detail
}

template <class T, std::size_t... i>
constexpr bool takes_values(std::index_sequence<i...> /*count*/) {
  return requires { T{AnyMember<i>{}...}; };
}

/// How many bases and members an aggregate has; over `most_members` if that is not known.
template <class T, std::size_t count = 0>
constexpr std::size_t count_initialisers() {
  if constexpr (count > most_members) {
    return count;
  } else if constexpr (Arity<0>::takes<T>) {
    // Empty braces fill a whole array, where a value would fill one element.
    if constexpr (Arity<count + 1>::template takes<T>) {
      return count_initialisers<T, count + 1>();
    } else {
      return count;
    }
  } else if constexpr (takes_values<T>(std::make_index_sequence<count>{}) &&
                       !takes_values<T>(std::make_index_sequence<count + 1>{})) {
    return count;  // Some member has no default constructor.
  } else {
    return count_initialisers<T, count + 1>();
  }
}

/// A struct with public members and no constructor, whose bases have no members.
template <class T>
concept PlainStruct = std::is_class_v<T> && std::is_aggregate_v<T> && !requires {
  std::tuple_size<T>::value;
} && !count_bases<T>().with_members && (count_initialisers<T>() <= most_members);

struct AnyUnion {
  template <class Union>
    requires std::is_union_v<Union>
  operator Union() const;
};

/// Whether a union is among a plain struct's first values. It may be an anonymous one, and then
/// `visit_members` would not compile.
template <class T, class... Before>
constexpr bool has_union() {
  if constexpr (requires { T{Before{}..., AnyUnion{}}; }) {
    return true;
  } else if constexpr (sizeof...(Before) < 8 * most_members &&
                       requires { T{Before{}..., AnyMember<0>{}}; }) {
    return has_union<T, Before..., AnyMember<0>>();
  } else {
    return false;
  }
}

/// Gives `visit(members...)`.
template <PlainStruct T, class Visit>
auto visit_members(const T& value, const Visit& visit) {
  return Arity<count_initialisers<T>() - count_bases<T>().empty>::visit(value, visit);
}

/// Assigns to the member of this index, which may be a bit-field: no reference binds to one.
template <std::size_t index, PlainStruct T, class Member>
void set_member(T& value, Member member) {
  Arity<count_initialisers<T>() - count_bases<T>().empty>::template set<index + 1>(value, member);
}

template <class... Types>
struct TypeList {};

struct ListTypes {
  template <class... Types>
  TypeList<Types...> operator()(const Types&... /*values*/) const {
    return {};
  }
};

template <PlainStruct T>
using MemberTypes = decltype(visit_members(std::declval<const T&>(), ListTypes{}));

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
