// Accounts for the numbers in a list of moves: a count, the numbers of steps, or the tiles.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "wend/tiles/board.hpp"
#include "wend/tiles/io/syntax_error.hpp"

namespace wend::detail::io {

struct WrittenMoves {
  struct Number {
    Place place;
    int value = 0;
    std::uint32_t moves_before = 0;
  };
  using Numbers = std::span<const Number>;

  std::vector<tiles::Move> moves{};
  std::vector<Number> numbers{};

  /// Throws `SyntaxError` unless exactly one reading has a use for every number. `start` may be
  /// null.
  std::vector<tiles::Move> resolve(const tiles::Board<>* start) && {
    if (numbers.empty()) return std::move(moves);
    const Numbers rest = Numbers(numbers).subspan(1);
    const std::size_t length = moves.empty() ? rest.size() : moves.size();
    const bool may_count =
        numbers[0].moves_before == 0 && static_cast<std::size_t>(numbers[0].value) == length;
    std::vector<tiles::Move> counted_moves;
    const bool has_count = may_count && !read(rest, start, counted_moves);
    std::vector<tiles::Move> all;
    if (auto error = read(numbers, start, all)) {
      if (has_count) return counted_moves;
      throw std::move(*error);
    }
    if (!has_count || all == counted_moves) return all;
    throw SyntaxError{numbers[0].place,
                      "this has two readings, a count of moves and a tile; write the directions"};
  }

 private:
  std::optional<SyntaxError> read(Numbers used, const tiles::Board<>* start,
                                  std::vector<tiles::Move>& found) const {
    bool are_steps = !moves.empty() && used.size() == moves.size();
    for (std::size_t i = 0; i < used.size() && !moves.empty(); ++i) {
      if (used.size() != moves.size() || used[i].moves_before != i) {
        return SyntaxError{
            used[i].place,
            concat({"this number is not the count of the ", counted(moves.size(), "move"),
                    ", and not each move has a tile; write a run as R2"})};
      }
      are_steps =
          are_steps && used[0].value <= 1 && used[i].value == used[0].value + static_cast<int>(i);
    }
    found = moves;
    if (used.empty() || are_steps) return std::nullopt;
    if (start == nullptr)
      return SyntaxError{used[0].place, "a tile's number is a move only on a given board"};
    found.clear();
    for (tiles::Board<> board = *start; const Number& tile : used) {
      const auto move =
          std::find_if(tiles::all_moves.begin(), tiles::all_moves.end(), [&](tiles::Move way) {
            return board.can_move(way) &&
                   board[board.blank() + blank_step(board.shape(), way)] == tile.value;
          });
      const auto illegal = [&](std::string_view why, std::string_view way, const char* advice) {
        return SyntaxError{tile.place, concat({"move ", found.size() + 1, ": tile ", tile.value,
                                               why, way, advice})};
      };
      if (move == tiles::all_moves.end()) return illegal(" is not next to the blank", "", "");
      if (!moves.empty() && moves[found.size()] != *move) {
        const bool is_reversed = moves[found.size()] == inverse(*move);
        return illegal(" can only slide ", direction_names[static_cast<std::size_t>(*move)],
                       is_reversed ? "; the other --moves-of reads it so" : "");
      }
      board.move(found.emplace_back(*move));
    }
    return std::nullopt;
  }
};

}  // namespace wend::detail::io
