#include "wend/core/heap_bytes.hpp"

#include <doctest/doctest.h>

#include <array>
#include <memory>
#include <optional>
#include <stack>
#include <string>
#include <variant>
#include <vector>

#include "wend/core/make_problem.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/random_walk.hpp"

namespace heap_bytes_test {

using wend::detail::allocation_bytes;
using wend::detail::heap_bytes;
using wend::detail::hides_heap;
using Bytes = std::vector<char>;

struct Inner {
  int number : 3;
  Bytes pair[2];
};
struct Outer {
  Inner inner;
  std::optional<Bytes> maybe;
  std::variant<int, Bytes> either;
  std::array<Bytes, 1> array;
  std::stack<char, Bytes> stack;
};
struct Tree {
  std::vector<Tree> children;
};
struct Shares {
  std::shared_ptr<int> pointer;
};
struct Tagged {
  std::string name;
  char code[5];
  union {
    int whole;
    float real;
  };
};

TEST_CASE("the memory of a plain struct is that of its members") {
  const Bytes block(1000);
  const Outer outer{{1, {block, block}}, block, block, {block}, std::stack<char, Bytes>(block)};
  CHECK(heap_bytes(outer) == 6 * allocation_bytes(1000));
  CHECK(heap_bytes(Outer{}) == 0);
  const Tree leaves{std::vector<Tree>(10)};
  CHECK(heap_bytes(Tree{{leaves, leaves}}) ==
        allocation_bytes(2 * sizeof(Tree)) + 2 * allocation_bytes(10 * sizeof(Tree)));
  static_assert(!hides_heap<Outer>() && !hides_heap<Tree>());
}

TEST_CASE("a struct whose members cannot all be counted is known to hide memory") {
  static_assert(hides_heap<Shares>() && hides_heap<Tagged>() && hides_heap<std::vector<Tagged>>());
  CHECK(heap_bytes(Tagged{}) == 0);
}

class Opaque {
 public:
  explicit Opaque(int number = 0, std::size_t bulk = 4000) : number_(number), ballast_(bulk) {}
  [[nodiscard]] int number() const { return number_; }
  bool operator==(const Opaque& other) const { return number_ == other.number_; }

 private:
  int number_;
  Bytes ballast_;
};

}  // namespace heap_bytes_test

template <>
struct std::hash<heap_bytes_test::Opaque> {
  std::size_t operator()(const heap_bytes_test::Opaque& state) const {
    return static_cast<std::size_t>(state.number());
  }
};

namespace heap_bytes_test {

/// Not every system shows its heap, and a sanitizer has its own.
bool heap_is_visible() { return wend::detail::hidden_heap_bytes(Opaque(0, 100'000)) > 0; }

auto endless_line(const auto& on_step) {
  return wend::make_problem<Opaque>(
      [on_step](const Opaque& at, auto add) {
        on_step(at.number());
        add(Opaque(at.number() + 1));
      },
      [](const Opaque& at) { return at.number() < 0; });
}

TEST_CASE("what a class hides is measured within a tenth") {
  if (!heap_is_visible()) return;
  for (const std::size_t bulk : {1U, 40U, 500U, 4000U, 100'000U, 3'000'000U}) {
    const auto bytes = static_cast<double>(wend::detail::hidden_heap_bytes(Opaque(0, bulk)));
    CHECK(bytes / static_cast<double>(allocation_bytes(bulk)) == doctest::Approx(1).epsilon(0.05));
  }
}

TEST_CASE("a tabu list of states that hide their memory keeps to the limit") {
  if (!heap_is_visible()) return;
  constexpr std::uint64_t limit = 20 << 20;
  const auto result =
      wend::solve(endless_line([](int /*number*/) {}), Opaque(), wend::RandomWalk{.tabu = 1 << 30},
                  {.max_expanded = 20'000, .max_bytes = limit});
  CHECK(result.status == wend::Status::memory_limit);
  // Each step keeps a state in the list and another in the path.
  CHECK(result.stats.expanded * 2 * 4000 < limit);
  CHECK(result.stats.expanded * 8 * 4000 > limit);
}

TEST_CASE("memory that the rest of the program takes is not the search's") {
  Bytes asset;
  const auto load = [&](int number) {
    if (number == 500) asset.resize(64 << 20);
  };
  const auto result = wend::solve(endless_line(load), Opaque(), wend::RandomWalk{},
                                  {.max_expanded = 2000, .max_bytes = 32 << 20});
  CHECK(result.status == wend::Status::node_limit);
}

}  // namespace heap_bytes_test
