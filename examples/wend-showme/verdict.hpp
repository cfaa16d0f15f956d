// What wend-showme says about a list of moves.
#pragma once

#include <optional>
#include <string>

#include "wend-showme/request.hpp"
#include "wend/tiles/analysis/review.hpp"
#include "wend/tiles/io/read_move_lists.hpp"

namespace showme {

struct Verdict {
  wend::tiles::MoveList list;
  /// Without --review, only its board, `illegal_move` and `is_goal` are set.
  wend::tiles::Review review{};
  bool is_unsolvable = false;

  /// False for a line that is no list of moves.
  [[nodiscard]] bool was_read() const { return list.error.empty() || review.illegal_move; }
};

cli::Row row_of(const Verdict& verdict, const Request& request);
/// The lines of --review.
std::string describe(const Verdict& verdict, const Request& request);
/// As in "the goal is reached in 5 moves".
std::string outcome_of(const Verdict& verdict);

}  // namespace showme
