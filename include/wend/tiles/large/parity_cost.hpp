// How far apart the odd parts of a board's permutation lie.
//
// A group of misplaced tiles that is an even permutation can be solved where it is. An odd one,
// such as a swap, must first be brought to another, at about ten moves a cell. This grows the odd
// groups until they have all met, as a union-find decoder of a surface code does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/tiles/large/sparse_board.hpp"

namespace wend::detail {

class ParityCost {
 public:
  explicit ParityCost(SparseBoard& board) : board_(&board), group_at_(board.size(), none) {}

  /// About the sum of the steps between the odd groups of each pair. The blank must be home.
  int operator()() {
    constexpr int most_rounds = 24;
    groups_.clear();
    odd_ = 0;
    for (const int cell : board_->misplaced()) {
      if (group_at_[index(cell)] == none) add_cycle(cell);
    }
    waiting_ = claimed_;
    int cost = 0;
    for (int round = 0; round < most_rounds && odd_ > 0; ++round) {
      grow_odd_groups();
      cost += odd_;
    }
    for (const int cell : claimed_) group_at_[index(cell)] = none;
    claimed_.clear();
    return cost;
  }

 private:
  static constexpr int none = -1;

  struct Group {
    int parent;
    bool is_odd;
  };

  static std::size_t index(int number) { return static_cast<std::size_t>(number); }

  void claim(int cell, int group) {
    group_at_[index(cell)] = group;
    claimed_.push_back(cell);
  }

  void add_cycle(int cell) {
    Group group{static_cast<int>(groups_.size()), true};
    for (; group_at_[index(cell)] == none; cell = board_->tile_at(cell)) {
      claim(cell, group.parent);
      group.is_odd = !group.is_odd;
    }
    groups_.push_back(group);
    odd_ += group.is_odd ? 1 : 0;
  }

  Group& root_at(int cell) {
    int& group = group_at_[index(cell)];
    while (groups_[index(group)].parent != group) group = groups_[index(group)].parent;
    return groups_[index(group)];
  }

  void grow_odd_groups() {
    std::swap(border_, waiting_);
    waiting_.clear();
    for (const int cell : border_) {
      Group& own = root_at(cell);
      if (!own.is_odd) {
        waiting_.push_back(cell);
        continue;
      }
      for (const tiles::Move move : tiles::all_moves) {
        const int next = cell + board_->step(move);
        if (!board_->is_inside(next)) continue;
        if (group_at_[index(next)] == none) {
          claim(next, own.parent);
          waiting_.push_back(next);
        } else if (Group& other = root_at(next); &other != &own) {
          odd_ -= own.is_odd && other.is_odd ? 2 : 0;
          own.is_odd = own.is_odd != other.is_odd;
          other.parent = own.parent;
        }
      }
    }
  }

  SparseBoard* board_;
  std::vector<int> group_at_;
  std::vector<Group> groups_;
  std::vector<int> claimed_;
  std::vector<int> border_;   // Cells whose neighbours are being claimed,
  std::vector<int> waiting_;  // and those left for the next round.
  int odd_ = 0;
};

}  // namespace wend::detail
