// Hashes of states, so that standard types and plain structs need none written.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "wend/core/parts.hpp"
#include "wend/core/random.hpp"
#include "wend/system/error.hpp"

namespace wend::detail {

template <class T>
concept HasStdHash = requires(const T& value) {
  { std::hash<T>{}(value) } -> std::convertible_to<std::size_t>;
};

/// Has a `std::hash` that does not just pass on to the types within.
template <class T>
concept HashedWhole = HasStdHash<T> && !OptionalLike<T> && !VariantLike<T>;

/// Whether the type has a `std::hash`, or is a container or tuple of types that have.
template <class T>
constexpr bool has_hash() {
  if constexpr (HasStdHash<T>) {
    return true;
  } else if constexpr (Sequence<T> || TupleLike<T>) {
    return []<class... Parts>(TypeList<Parts...>) {
      return (has_hash<Parts>() && ...);
    }(PartTypes<T>{});
  } else {
    return false;
  }
}

/// Whether a hash can be put together from the parts of a type that lies within the types `Outer`.
/// Not for a pointer, since nothing tells whether `==` compares it or what it points to.
template <class T, class... Outer>
constexpr bool can_derive_hash() {
  if constexpr (std::is_pointer_v<T> || requires { typename T::element_type; }) {
    return false;
  } else if constexpr ((std::is_same_v<T, Outer> || ...) || HashedWhole<T>) {
    return true;
  } else if constexpr (std::is_void_v<PartTypes<T>>) {
    return false;
  } else {
    return []<class... Parts>(TypeList<Parts...>) {
      return (can_derive_hash<Parts, T, Outer...>() && ...);
    }(PartTypes<T>{});
  }
}

template <class T>
constexpr bool is_hashable() {
  if constexpr (has_hash<T>()) {
    return true;
  } else {
    return std::equality_comparable<T> && can_derive_hash<T>();
  }
}

/// A container claims to have `==` even where its elements have none.
template <class T>
constexpr bool is_deeply_comparable() {
  if constexpr (std::is_array_v<T> || !std::equality_comparable<T>) {
    return false;
  } else if constexpr (PlainStruct<T> || std::is_void_v<PartTypes<T>> || HashedWhole<T>) {
    return true;
  } else {
    return []<class... Parts>(TypeList<Parts...>) {
      return (is_deeply_comparable<Parts>() && ...);
    }(PartTypes<T>{});
  }
}

/// Whole numbers side by side, whose bytes can be hashed eight at a time.
template <class T>
concept IntegerRun = requires(const T& value) {
  requires std::integral<std::remove_cvref_t<decltype(*std::data(value))>>;
  requires std::contiguous_iterator<decltype(std::begin(value))>;
  std::size(value);
};

inline std::uint64_t hash_bytes(const void* data, std::size_t size) {
  const auto* bytes = static_cast<const unsigned char*>(data);
  std::uint64_t hash = size;
  for (; size >= 8; bytes += 8, size -= 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, 8);
    hash = mix(hash ^ word) + 1;
  }
  std::uint64_t rest = 0;
  for (; size > 0; --size) rest = rest << 8 | bytes[size - 1];
  return mix(hash ^ rest);
}

inline constexpr std::uint64_t hash_factor = 0x9e3779b97f4a7c15;

template <class T>
std::uint64_t hash_of(const T& value);

/// Hashes just the parts of a struct that its `operator==` looks at, so that a member which that
/// ignores, such as a count of moves, cannot set equal states apart. C++ does not tell whether
/// `operator==` is defaulted, so each part is changed in a copy, and the two are compared. For
/// plain numbers the compiler works that out, and only the hash is left.
///
/// An ignored part gives 0, which adds nothing to the hash of what holds it.
template <class Struct>
class ComparedPartsHash {
 public:
  explicit ComparedPartsHash(const Struct& value) : original_(&value), copy_(value) {}

  std::uint64_t operator()() && {
    if constexpr (holds_only_scalars(MemberTypes<Struct>{})) {
      return visit_members(*original_, [this](auto... members) {
        return this->of_scalars(std::index_sequence_for<decltype(members)...>{}, members...);
      });
    } else {
      return of(copy_);
    }
  }

 private:
  template <class... Members>
  static constexpr bool holds_only_scalars(TypeList<Members...> /*members*/) {
    return count_bases<Struct>().empty == 0 && (std::is_scalar_v<Members> && ...);
  }

  /// Towards zero, so that an index stays in its range.
  template <class T>
  static T other_than(T value) {
    if constexpr (std::is_enum_v<T>) {
      return static_cast<T>(other_than(static_cast<std::underlying_type_t<T>>(value)));
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(value > T{0} ? value - 1 : value + 1);
    } else {
      return value == T{0} ? T{1} : T{0};
    }
  }

  /// The hash of a part, given whether a change to it showed.
  template <class T>
  std::uint64_t counted_if(bool compared, const T& part) {
    if (!compared) {
      ++ignored_;
      return 0;
    }
    if constexpr ((std::is_integral_v<T> || std::is_enum_v<T>) && sizeof(T) <= 4) {
      return static_cast<std::uint64_t>(part) + hash_factor;
    } else {
      return hash_of(part) + hash_factor;
    }
  }

  template <class... Hashes>
  static std::uint64_t combined(Hashes... hashes) {
    std::uint64_t hash = 0;
    ((hash = hash * hash_factor + hashes), ...);
    return mix(hash);
  }

  static void refuse_symmetry(bool found) {
    if (found) {
      reject("the State's operator== ignores the order of its parts, so it needs a std::hash");
    }
  }

  [[nodiscard]] bool differs() const { return !(copy_ == *original_); }

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"  // A bit-field's value goes back to that field.
  /// Makes each changed copy anew, which also serves bit-fields.
  template <std::size_t... i, class... Members>
  [[gnu::flatten]] std::uint64_t of_scalars(std::index_sequence<i...> indices, Members... members) {
    // Seeing where both sides come from lets the compiler fold the comparisons.
    [[maybe_unused]] const Struct original{members...};
    [[maybe_unused]] const auto is_compared = [&](std::size_t index) {
      return !(Struct{(i == index ? other_than(members) : members)...} == original);
    };
    refuse_symmetry(
        ((is_compared(i) && swaps_unseen<i>(original, indices, std::tuple(members...))) || ...));
    return combined(counted_if(is_compared(i), members)...);
  }

  /// Whether a member differs from the next, and yet the two can change places.
  template <std::size_t at, std::size_t... i, class... Members>
  static bool swaps_unseen([[maybe_unused]] const Struct& original,
                           std::index_sequence<i...> /*indices*/,
                           [[maybe_unused]] const std::tuple<Members...>& all) {
    constexpr std::size_t next = at + 1 < sizeof...(i) ? at + 1 : at;
    if constexpr (std::is_same_v<decltype(std::get<at>(all)), decltype(std::get<next>(all))>) {
      return std::get<at>(all) != std::get<next>(all) &&
             Struct{std::get<(i == at     ? next
                              : i == next ? at
                                          : i)>(all)...} == original;
    } else {
      return false;
    }
  }
#pragma GCC diagnostic pop

  /// `part` lies in the copy, and is as it was on return.
  template <class T>
  std::uint64_t of(T& part) {
    // Without a use of its own, g++ 12 leaves out an `==` that a local struct's defaulted one
    // calls.
    if constexpr (is_deeply_comparable<T>()) static_cast<void>(false && part == part);  // NOLINT
    if constexpr (std::is_scalar_v<T>) {
      const T kept = std::exchange(part, other_than(part));
      const bool compared = differs();
      return counted_if(compared, part = kept);
    } else if constexpr (requires { part.flip(); }) {
      part.flip();
      const bool compared = differs();
      part.flip();
      return counted_if(compared, part);
    } else if constexpr (OptionalLike<T>) {
      return part.has_value() ? of(*part) : counted_if(false, 0);
    } else if constexpr (has_open_elements<T>()) {
      return of_elements(part);
    } else if constexpr (TupleLike<T> && !HasStdHash<T>) {
      return std::apply([this](auto&... all) { return combined(this->of(all)...); }, part);
    } else if constexpr (PlainStruct<T> && !HasStdHash<T> && !Sequence<T>) {
      return visit_members(part, [&](const auto&... all) {
        return this->of_members(part, std::index_sequence_for<decltype(all)...>{}, all...);
      });
    } else if constexpr (std::default_initializable<T>) {
      T kept = std::exchange(part, T{});
      const bool compared = differs();
      part = std::move(kept);
      return counted_if(compared, part);
    } else {
      return counted_if(true, part);
    }
  }

  template <class T>
  static constexpr bool has_open_elements() {
    if constexpr (Sequence<T> && (!HasStdHash<T> || requires(T& text) { text.c_str(); })) {
      using Iterator = decltype(std::begin(std::declval<T&>()));
      return std::bidirectional_iterator<Iterator> &&
             std::is_same_v<std::iter_reference_t<Iterator>, std::iter_value_t<Iterator>&> &&
             !requires { typename T::key_type; };
    } else {
      return false;
    }
  }

  template <class Owner, std::size_t... i, class... Members>
  std::uint64_t of_members([[maybe_unused]] Owner& owner, std::index_sequence<i...> /*indices*/,
                           const Members&... members) {
    return combined(of_member<i>(owner, members)...);
  }

  /// A whole number may be a bit-field, and `member` then only a copy of it.
  template <std::size_t index, class Owner, class Member>
  std::uint64_t of_member([[maybe_unused]] Owner& owner, const Member& member) {
    if constexpr (std::is_integral_v<Member> || std::is_enum_v<Member>) {
      const Member kept = member;
      set_member<index>(owner, other_than(kept));
      const bool compared = differs();
      set_member<index>(owner, kept);
      return counted_if(compared, kept);
    } else {
      return of(const_cast<Member&>(member));
    }
  }

  /// If all of the first and the last element is compared, those between are taken to be too.
  template <class T>
  std::uint64_t of_elements(T& elements) {
    if (std::begin(elements) == std::end(elements)) return counted_if(false, 0);
    auto& first = *std::begin(elements);
    auto& last = *std::prev(std::end(elements));
    const std::size_t before = ignored_;
    const std::uint64_t first_hash = of(first);
    const bool ends_differ = first_hash != of(last);
    if (ignored_ == before) {
      if (ends_differ) {
        std::swap(first, last);
        refuse_symmetry(!differs());
        std::swap(first, last);
      }
      return counted_if(true, elements);
    }
    std::uint64_t hash = 0;
    std::uint64_t weight = 1;
    for (auto& element : elements) hash += of(element) * (weight *= hash_factor);
    return mix(hash);
  }

  const Struct* original_;
  Struct copy_;
  std::size_t ignored_ = 0;
};

/// `std::hash` where there is one, else the parts' hashes combined; all 64 bits are well mixed.
template <class T>
std::uint64_t hash_of(const T& value) {
  [[maybe_unused]] const auto of_all = [](const auto&... all) {
    std::uint64_t hash = 1;
    ((hash = hash * hash_factor + hash_of(all)), ...);
    return mix(hash);
  };
  if constexpr (HasStdHash<T>) {
    return mix(std::hash<T>{}(value));
  } else if constexpr (IntegerRun<T>) {
    return hash_bytes(std::data(value), std::size(value) * sizeof(*std::data(value)));
  } else if constexpr (Sequence<T>) {
    // Equal unordered containers may list their elements in different orders.
    constexpr std::uint64_t factor = requires { typename T::hasher; } ? 1 : hash_factor;
    std::uint64_t hash = 1;
    for (const auto& element : value) hash = hash * factor + hash_of(element);
    return mix(hash);
  } else if constexpr (TupleLike<T>) {
    return std::apply(of_all, value);
  } else if constexpr (OptionalLike<T>) {
    return value.has_value() ? of_all(*value) : 0;
  } else if constexpr (VariantLike<T>) {
    return of_all(value.index(), visit(of_all, value));
  } else if constexpr (Adaptor<T>) {
    return hash_of(container_of(value));
  } else if constexpr (PlainStruct<T> && std::equality_comparable<T>) {
    return ComparedPartsHash<T>(value)();
  } else {
    static_assert(PlainStruct<T>, "wend: the State needs a specialisation of std::hash");
    if constexpr (PlainStruct<T>) return visit_members(value, of_all);
  }
}

}  // namespace wend::detail
