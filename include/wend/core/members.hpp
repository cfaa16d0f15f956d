// The members of a plain struct, found by aggregate initialisation and reached by a structured
// binding, as in Boost.PFR.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace wend::detail {

inline constexpr std::size_t most_members = 32;

/// Knows the aggregates with `count` initialisers, or `count` members.
template <std::size_t count>
struct Arity;

// clang-format off
#define WEND_DETAIL_1(each) each(m1)
#define WEND_DETAIL_2(each) WEND_DETAIL_1(each), each(m2)
#define WEND_DETAIL_3(each) WEND_DETAIL_2(each), each(m3)
#define WEND_DETAIL_4(each) WEND_DETAIL_3(each), each(m4)
#define WEND_DETAIL_5(each) WEND_DETAIL_4(each), each(m5)
#define WEND_DETAIL_6(each) WEND_DETAIL_5(each), each(m6)
#define WEND_DETAIL_7(each) WEND_DETAIL_6(each), each(m7)
#define WEND_DETAIL_8(each) WEND_DETAIL_7(each), each(m8)
#define WEND_DETAIL_9(each) WEND_DETAIL_8(each), each(m9)
#define WEND_DETAIL_10(each) WEND_DETAIL_9(each), each(m10)
#define WEND_DETAIL_11(each) WEND_DETAIL_10(each), each(m11)
#define WEND_DETAIL_12(each) WEND_DETAIL_11(each), each(m12)
#define WEND_DETAIL_13(each) WEND_DETAIL_12(each), each(m13)
#define WEND_DETAIL_14(each) WEND_DETAIL_13(each), each(m14)
#define WEND_DETAIL_15(each) WEND_DETAIL_14(each), each(m15)
#define WEND_DETAIL_16(each) WEND_DETAIL_15(each), each(m16)
#define WEND_DETAIL_17(each) WEND_DETAIL_16(each), each(m17)
#define WEND_DETAIL_18(each) WEND_DETAIL_17(each), each(m18)
#define WEND_DETAIL_19(each) WEND_DETAIL_18(each), each(m19)
#define WEND_DETAIL_20(each) WEND_DETAIL_19(each), each(m20)
#define WEND_DETAIL_21(each) WEND_DETAIL_20(each), each(m21)
#define WEND_DETAIL_22(each) WEND_DETAIL_21(each), each(m22)
#define WEND_DETAIL_23(each) WEND_DETAIL_22(each), each(m23)
#define WEND_DETAIL_24(each) WEND_DETAIL_23(each), each(m24)
#define WEND_DETAIL_25(each) WEND_DETAIL_24(each), each(m25)
#define WEND_DETAIL_26(each) WEND_DETAIL_25(each), each(m26)
#define WEND_DETAIL_27(each) WEND_DETAIL_26(each), each(m27)
#define WEND_DETAIL_28(each) WEND_DETAIL_27(each), each(m28)
#define WEND_DETAIL_29(each) WEND_DETAIL_28(each), each(m29)
#define WEND_DETAIL_30(each) WEND_DETAIL_29(each), each(m30)
#define WEND_DETAIL_31(each) WEND_DETAIL_30(each), each(m31)
#define WEND_DETAIL_32(each) WEND_DETAIL_31(each), each(m32)
#define WEND_DETAIL_33(each) WEND_DETAIL_32(each), each(m33)
#define WEND_DETAIL_NAME(member) member
#define WEND_DETAIL_BRACES(member) {}
#define WEND_DETAIL_ARITY(count)                                                          \
  template <>                                                                             \
  struct Arity<count> {                                                                   \
    template <class T>                                                                    \
    static constexpr bool takes = requires { T{WEND_DETAIL_##count(WEND_DETAIL_BRACES)}; }; \
    template <class T, class Visit>                                                       \
    static auto visit(const T& value, const Visit& visitor) {                             \
      const auto& [WEND_DETAIL_##count(WEND_DETAIL_NAME)] = value;                        \
      return visitor(WEND_DETAIL_##count(WEND_DETAIL_NAME));                              \
    }                                                                                     \
  };
WEND_DETAIL_ARITY(1) WEND_DETAIL_ARITY(2) WEND_DETAIL_ARITY(3) WEND_DETAIL_ARITY(4)
WEND_DETAIL_ARITY(5) WEND_DETAIL_ARITY(6) WEND_DETAIL_ARITY(7) WEND_DETAIL_ARITY(8)
WEND_DETAIL_ARITY(9) WEND_DETAIL_ARITY(10) WEND_DETAIL_ARITY(11) WEND_DETAIL_ARITY(12)
WEND_DETAIL_ARITY(13) WEND_DETAIL_ARITY(14) WEND_DETAIL_ARITY(15) WEND_DETAIL_ARITY(16)
WEND_DETAIL_ARITY(17) WEND_DETAIL_ARITY(18) WEND_DETAIL_ARITY(19) WEND_DETAIL_ARITY(20)
WEND_DETAIL_ARITY(21) WEND_DETAIL_ARITY(22) WEND_DETAIL_ARITY(23) WEND_DETAIL_ARITY(24)
WEND_DETAIL_ARITY(25) WEND_DETAIL_ARITY(26) WEND_DETAIL_ARITY(27) WEND_DETAIL_ARITY(28)
WEND_DETAIL_ARITY(29) WEND_DETAIL_ARITY(30) WEND_DETAIL_ARITY(31) WEND_DETAIL_ARITY(32)
WEND_DETAIL_ARITY(33)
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

}  // namespace wend::detail
