#include "wend-showme/verdict.hpp"

#include <cstdint>

#include "support/output.hpp"

namespace showme {
namespace {

using cli::Field;
constexpr auto users_text = Field::Kind::users_text;

/// As many columns as fit a terminal.
cli::Row brief_row(const Verdict& verdict) {
  const wend::tiles::Review& review = verdict.review;
  const std::string result = !verdict.was_read() ? "unreadable"
                             : review.illegal_move
                                 ? "illegal " + std::to_string(*review.illegal_move)
                             : review.is_goal ? "goal"
                                              : "not goal";
  const bool is_unknown = verdict.was_read() && !review.waste_is_known;
  const std::string doubt = review.best_is_optimal ? "" : "?";
  return {{"line", verdict.list.line},
          {"result", result},
          {"length", verdict.was_read() ? std::optional(verdict.list.moves.size()) : std::nullopt},
          {"best", review.best_length ? std::to_string(*review.best_length) + doubt : ""},
          is_unknown ? Field("first wasted", std::string("?"))
                     : Field("first wasted", review.first_wasted_move),
          {"title", verdict.list.title, users_text}};
}

std::string describe_best(const Verdict& verdict) {
  const wend::tiles::Review& review = verdict.review;
  if (!review.best_length)
    return verdict.is_unsolvable ? "none; the board is unsolvable" : "none found";
  const auto best = static_cast<std::uint64_t>(*review.best_length);
  std::string text = cli::counted(best, "move");
  text += review.best_is_optimal ? ", proved shortest" : ", not proved shortest";
  if (!review.is_goal) return text;
  const std::uint64_t more = verdict.list.moves.size() - best;
  return text + (more == 0 ? "; these are as few" : "; these are " + cli::grouped(more) + " more");
}

std::string describe_waste(const Verdict& verdict, const Request& request) {
  const wend::tiles::Review& review = verdict.review;
  if (!review.waste_is_known) {
    return request.solver.optimal || review.stopped_by ? "not known"
                                                       : "not known without --optimal";
  }
  if (!review.first_wasted_move) return "none";
  const wend::tiles::Move& move = verdict.list.moves[*review.first_wasted_move - 1];
  return "move " + std::to_string(*review.first_wasted_move) + ", " +
         to_letters({&move, 1}, request.moves_of) +
         ", is the first after which the goal is no nearer";
}

}  // namespace

cli::Row row_of(const Verdict& verdict, const Request& request) {
  if (request.format == cli::Format::text) return brief_row(verdict);
  const wend::tiles::MoveList& list = verdict.list;
  const wend::tiles::Review& review = verdict.review;
  const bool is_csv = request.format == cli::Format::csv;
  cli::Row row;
  if (request.each) row.emplace_back("line", list.line);
  if (request.each && (is_csv || !list.title.empty()))
    row.emplace_back("title", list.title, users_text);
  row.emplace_back("board",
                   verdict.was_read() ? std::optional(to_string(review.last)) : std::nullopt);
  row.emplace_back("length", verdict.was_read() ? std::optional(list.moves.size()) : std::nullopt);
  row.emplace_back("is_goal", review.is_goal);
  if (request.reviews) {
    row.emplace_back("best_length", review.best_length);
    row.emplace_back("best_is_optimal", review.best_is_optimal);
    row.emplace_back("first_wasted_move", review.first_wasted_move);
    row.emplace_back("waste_is_known", review.waste_is_known);
  }
  if (request.reviews || is_csv || review.illegal_move)
    row.emplace_back("illegal_move", review.illegal_move);
  if (is_csv || !list.error.empty()) row.emplace_back("error", list.error, users_text);
  return row;
}

std::string describe(const Verdict& verdict, const Request& request) {
  return "Result: " + outcome_of(verdict) + "\nBest:   " + describe_best(verdict) +
         "\nWasted: " + describe_waste(verdict, request) + '\n';
}

std::string outcome_of(const Verdict& verdict) {
  if (const auto move = verdict.review.illegal_move) {
    return "move " + std::to_string(*move) + " is illegal";
  }
  return std::string(verdict.review.is_goal ? "the goal is reached" : "the goal is not reached") +
         " in " + cli::counted(verdict.list.moves.size(), "move");
}

}  // namespace showme
