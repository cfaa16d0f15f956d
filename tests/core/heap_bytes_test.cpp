#include "wend/core/heap_bytes.hpp"

#include <doctest/doctest.h>

#include <array>
#include <memory>
#include <optional>
#include <stack>
#include <string>
#include <variant>
#include <vector>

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

}  // namespace heap_bytes_test
