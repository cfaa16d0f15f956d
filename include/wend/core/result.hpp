#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wend/system/text.hpp"
#include "wend/system/when_called.hpp"

namespace wend {

enum class Status : std::uint8_t {
  solved,
  unsolvable,  ///< Proved: no goal can be reached.
  gave_up,     ///< An incomplete strategy found nothing; a solution may exist.
  node_limit,
  time_limit,
  memory_limit,
  cancelled,
  cost_overflow,    ///< Nothing was found at a cost that `Cost` can hold; a dearer path may exist.
  cost_limit,       ///< Proved: no goal is within `Limits::max_cost`; a dearer path may exist.
  unfinished,       ///< A search that runs in slices has not ended yet.
  problem_changed,  ///< The problem changed while the search was paused. Begin a new one.
};

struct Statistics {
  std::uint64_t expanded = 0;   ///< States whose children were listed.
  std::uint64_t generated = 0;  ///< Children looked at; a skipped move back is not one.
  std::uint64_t enqueued = 0;   ///< Zero for a strategy without a queue.
  std::uint64_t dequeued = 0;
  std::uint64_t peak_bytes = 0;
  double seconds = 0;
};

template <class Action, class Cost>
struct Result {
  /// `solved` whenever a solution is in hand, even if a limit ended the search for a better one.
  Status status = Status::gave_up;
  std::vector<Action> actions{};  ///< The solution; empty unless solved.
  Cost cost{};
  Cost lower_bound{};  ///< No solution costs less.
  bool optimal = false;
  std::size_t start = 0;  ///< Which of several starts `actions` or `partial` leaves from.
  /// When there is no solution: the path to the most promising state.
  std::vector<Action> partial{};
  std::optional<Status> stopped_by{};  ///< The limit or cancellation that ended the search.
  Statistics stats{};

  explicit operator bool() const { return status == Status::solved; }
};

[[gnu::cold]] inline std::string to_string(Status status) {
  switch (status) {
    case Status::solved: return "solved";
    case Status::unsolvable: return "unsolvable";
    case Status::gave_up: return "gave_up";
    case Status::node_limit: return "node_limit";
    case Status::time_limit: return "time_limit";
    case Status::memory_limit: return "memory_limit";
    case Status::cancelled: return "cancelled";
    case Status::cost_overflow: return "cost_overflow";
    case Status::cost_limit: return "cost_limit";
    case Status::unfinished: return "unfinished";
    case Status::problem_changed: return "problem_changed";
  }
  return "unknown";
}

template <detail::WhenCalled = detail::when_called>
std::string to_string(const Statistics& stats) {
  using detail::digits_of;
  return detail::joined({"expanded ", digits_of(stats.expanded), ", generated ",
                         digits_of(stats.generated), ", enqueued ", digits_of(stats.enqueued),
                         ", dequeued ", digits_of(stats.dequeued), ", peak ",
                         digits_of(stats.peak_bytes), " bytes, ",
                         digits_of(stats.seconds, std::chars_format::fixed, 6), " s"});
}

template <class Action, class Cost>
[[gnu::cold]] std::string to_string(const Result<Action, Cost>& result) {
  std::string text = to_string(result.status);
  if (result.status == Status::unsolvable) return text;
  if (result) {
    text = detail::joined({text, " in ", detail::number_text(std::ssize(result.actions)),
                           result.actions.size() == 1 ? " action" : " actions", " at cost ",
                           detail::number_text(result.cost)});
  }
  if (result.optimal) return detail::joined({text, ", optimal"});
  return detail::joined({text, ", lower bound ", detail::number_text(result.lower_bound)});
}

namespace detail {

/// The statistics of two searches, one after the other.
inline Statistics followed_by(const Statistics& first, const Statistics& second) {
  return {first.expanded + second.expanded,
          first.generated + second.generated,
          first.enqueued + second.enqueued,
          first.dequeued + second.dequeued,
          first.peak_bytes > second.peak_bytes ? first.peak_bytes : second.peak_bytes,
          first.seconds + second.seconds};
}

}  // namespace detail

template <>
inline constexpr bool detail::printable<Status> = true;
template <>
inline constexpr bool detail::printable<Statistics> = true;
template <class Action, class Cost>
inline constexpr bool detail::printable<Result<Action, Cost>> = true;

}  // namespace wend
