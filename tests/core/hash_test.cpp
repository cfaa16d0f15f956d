#include "wend/core/hash.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stack>
#include <string>
#include <variant>
#include <vector>

namespace hash_test {

struct OwnHash {
  explicit OwnHash(int number) : value(number) {}
  int value;
  bool operator==(const OwnHash&) const = default;
};

}  // namespace hash_test

template <>
struct std::hash<hash_test::OwnHash> {
  std::size_t operator()(const hash_test::OwnHash& /*state*/) const { return 7; }
};

namespace hash_test {

using wend::detail::hash_of;
using wend::detail::is_hashable;

enum class Facing : std::uint8_t { north, south };
struct Cell {
  int x = 0, y = 0;
  bool operator==(const Cell&) const = default;
};
struct Tag {
  bool operator==(const Tag&) const = default;
};

/// `make(i)` differs for each i, and is equal whatever the `noise`.
template <class Make>
void check_hashes(const Make& make) {
  using State = decltype(make(0, 0));
  static_assert(is_hashable<State>());
  std::set<std::uint64_t> hashes;
  for (int i = 0; i < 64; ++i) {
    hashes.insert(hash_of(make(i, 0)));
    for (int noise = 1; noise < 4; ++noise) {
      REQUIRE((make(i, noise) == make(i, 0)));
      REQUIRE(hash_of(make(i, noise)) == hash_of(make(i, 0)));
    }
  }
  CHECK(hashes.size() == 64);
}

TEST_CASE("the hash of a plain struct leaves out padding and the sign of zero") {
  struct Padded {
    char a;
    double zero;
    std::int16_t b;
    bool operator==(const Padded&) const = default;
  };
  check_hashes([](int i, int noise) {
    Padded state{};
    std::memset(&state, noise, sizeof state);
    state.a = static_cast<char>(i % 8);
    state.zero = noise == 1 ? -0.0 : 0.0;
    state.b = static_cast<std::int16_t>(i / 8);
    return state;
  });
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): a flat list of members
TEST_CASE("every kind of member counts in the hash of a plain struct") {
  struct Rich : Tag {
    std::optional<Cell> held;
    std::string name;
    std::vector<Cell> boxes;
    std::array<Facing, 2> facing;
    int grid[2][2];
    std::pair<int, Cell> pair;
    std::map<int, Cell> map;
    std::variant<int, Cell> either;
    std::stack<int> stack;
    std::bitset<9> keys;
    std::vector<bool> flags;
    std::vector<std::vector<int>> pegs;
    bool operator==(const Rich&) const = default;
  };
  for (const int first : {0, 6}) {
    check_hashes([first](int i, int noise) {
      const auto has = [&](int member) { return (i << first >> member & 1) != 0; };
      Rich state{};
      state.name.reserve(100 * static_cast<std::size_t>(noise));
      if (has(0)) state.held = Cell{};
      if (has(1)) state.name = "a";
      if (has(2)) state.boxes.resize(1);
      if (has(3)) state.facing[1] = Facing::south;
      if (has(4)) state.grid[1][0] = 1;
      if (has(5)) state.pair.second.y = -1;
      if (has(6)) state.map[0] = {};
      if (has(7)) state.either = Cell{};
      if (has(8)) state.stack.push(0);
      if (has(9)) state.keys.set(4);
      if (has(10)) state.flags.push_back(false);
      state.pegs.resize(3);
      state.pegs[has(11) ? 1 : 2].push_back(0);
      return state;
    });
  }
  struct Bits {
    unsigned low : 3;
    unsigned high : 3;
    bool operator==(const Bits&) const = default;
  };
  check_hashes([](int i, int /*noise*/) {
    return Bits{static_cast<unsigned>(i) & 7U, static_cast<unsigned>(i) >> 3 & 7U};
  });
  struct Mixed {
    unsigned low : 5;
    Facing facing : 1;
    int moves : 4;
    std::string name;
    int spare[2];
    bool operator==(const Mixed& o) const { return low == o.low && facing == o.facing; }
  };
  check_hashes([](int i, int noise) {
    return Mixed{
        static_cast<unsigned>(i) & 31U, i < 32 ? Facing::north : Facing::south, noise & 3, "a", {}};
  });
  check_hashes([](int i, int /*noise*/) { return std::vector<Cell>{{i % 8, 0}, {0, i / 8}}; });
}

struct Tree {
  int value;
  std::vector<Tree> children;
  bool operator==(const Tree&) const = default;
};

TEST_CASE("a struct may hold others of its kind, or a member with no default") {
  check_hashes([](int i, int /*noise*/) { return Tree{i % 8, {Tree{i / 8, {}}}}; });
  struct Holder {
    std::array<int, 1> value;
    OwnHash own;
    bool operator==(const Holder&) const = default;
  };
  check_hashes([](int i, int /*noise*/) { return Holder{{i}, OwnHash(1)}; });
}

TEST_CASE("what operator== ignores is left out of the hash") {
  struct Counted {
    int x, moves, y;
    bool operator==(const Counted& other) const { return x == other.x && y == other.y; }
  };
  check_hashes([](int i, int noise) { return Counted{i % 8, noise, i / 8}; });

  struct Logged {
    std::vector<Cell> boxes;
    std::string history;
    std::optional<int> last;
    std::set<int> seen;
    bool operator==(const Logged& other) const {
      return boxes[0].x == other.boxes[0].x && boxes[1].x == other.boxes[1].x;
    }
  };
  check_hashes([](int i, int noise) {
    Logged state{{{i % 8, noise}, {i / 8, -noise}}, "", {}, {}};
    state.history.resize(static_cast<std::size_t>(noise), 'u');
    if (noise == 2) state.last = 5;
    if (noise == 3) state.seen.insert(1);
    return state;
  });

  struct Stack {
    std::array<int, 4> items;
    int size;
    bool operator==(const Stack& other) const {
      return std::equal(items.begin(), items.begin() + size, other.items.begin(),
                        other.items.begin() + other.size);
    }
  };
  check_hashes([](int i, int noise) { return Stack{{i % 8, i / 8, noise, noise}, 2}; });
}

TEST_CASE("an operator== that ignores order is refused") {
  struct Unordered {
    int a, b;
    bool operator==(const Unordered& other) const {
      return std::minmax(a, b) == std::minmax(other.a, other.b);
    }
  };
  CHECK_THROWS_AS(hash_of(Unordered{1, 2}), wend::Error);
  struct Bag {
    std::vector<int> items;
    bool operator==(const Bag& other) const {
      return std::is_permutation(items.begin(), items.end(), other.items.begin());
    }
  };
  CHECK_THROWS_AS(hash_of(Bag{{1, 2, 3}}), wend::Error);
}

TEST_CASE("a user's std::hash wins, and some structs need one") {
  CHECK(hash_of(OwnHash{1}) == hash_of(OwnHash{2}));
  struct Pointing {
    std::optional<std::shared_ptr<int>> owned;
    bool operator==(const Pointing&) const = default;
  };
  struct Derived : Cell {
    int z = 0;
    bool operator==(const Derived&) const = default;
  };
  struct Constructed {
    explicit Constructed(int value) : x(value) {}
    int x;
    bool operator==(const Constructed&) const = default;
  };
  struct Uncompared {
    int x;
  };
  static_assert(!is_hashable<Pointing>() && !is_hashable<Derived>());
  static_assert(!is_hashable<Constructed>() && !is_hashable<Uncompared>());
}

}  // namespace hash_test
