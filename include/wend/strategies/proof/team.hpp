// Processes that share a proof, and the messages between them. Rank 0 leads.
//
//   leader                          follower
//   begin: pieces, standing   -->
//                             <--   report: finished subtrees, and perhaps a request for more
//   grant: subtrees           -->   (none: there are no more in this round)
//   sum of the round          -->   (with the stragglers, if it ends early)
//   halt                      -->
//                             <--   farewell: after a halt, or as soon as its own search ends
//   verdict                   -->
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/core/result.hpp"
#include "wend/strategies/proof/bytes.hpp"
#include "wend/strategies/proof/record.hpp"

namespace wend::detail {

enum class Subject : std::uint8_t {
  begin,
  report,
  grant,
  sum,
  halt,
  farewell,
  verdict,
  job,
  dismiss
};

struct Message {
  int from = 0;
  Subject subject{};
  std::string body;
};

/// Carries messages, in order between any two ranks. Calls may come from any thread, one at a time.
class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  virtual ~Team() = default;

  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;
  /// The threads that this rank runs when asked for so many; 0 asks for its share of the cores.
  [[nodiscard]] virtual int threads(int requested) const = 0;

  /// Never waits.
  virtual void send(int to, Subject subject, std::string body) = 0;
  virtual std::optional<Message> poll() = 0;
  /// Waits until what was sent needs no more from this rank to arrive.
  virtual void flush() = 0;
};

inline void send_to_followers(Team& team, Subject subject, const std::string& body) {
  for (int to = 1; to < team.size(); ++to) team.send(to, subject, body);
}

/// Between two polls. A long wait sleeps, to leave the core to others, and is late by a sixteenth
/// at most.
inline void pause_after(const Stopwatch& waiting) {
  const double seconds = std::min(waiting.seconds() / 16, 0.002);
  if (seconds < 50e-6) return std::this_thread::yield();
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

inline Message receive(Team& team) {
  for (const Stopwatch waiting;; pause_after(waiting)) {
    if (auto message = team.poll()) return std::move(*message);
  }
}

/// How many subtrees a rank of so many threads gets: several while there are plenty, to save
/// messages, and else one for each thread. Neighbours are alike in size, so a long run of them may
/// be more than the rank's whole share.
constexpr std::size_t grant_size(std::size_t untaken, std::size_t ranks, std::size_t threads) {
  const std::size_t least = std::min(threads, (untaken + ranks - 1) / ranks);
  return std::clamp(untaken / (256 * ranks), least, 32 * threads);
}

/// A follower asks again while it still has work for the time that the answer takes.
constexpr bool runs_low(std::size_t queued, std::size_t last_grant) {
  return queued <= last_grant / 2;
}

/// How a round stands once all its subtrees are dealt.
struct Tail {
  int round = 0;
  std::uint64_t workers = 0;
  std::size_t unfinished = 0;
  double dealing = 0;  ///< Seconds, as is the next.
  double waiting = 0;
};

/// Whether to give up the unfinished subtrees and share them out in another round. No estimate
/// picks out every large subtree beforehand, but with few workers none is a large part of a share.
/// Their work so far is lost, so the wait must first be about as long as doing it again.
inline bool ends_early(const Tail& tail) {
  constexpr double cost_of_a_round = 0.01;
  constexpr int last_round = 4;  // A long, narrow tree gains nothing from more.
  if (tail.workers < 32 || tail.round == last_round) return false;
  const double busy = static_cast<double>(tail.unfinished) / static_cast<double>(tail.workers);
  return busy <= 0.5 && tail.waiting >= cost_of_a_round + busy * (tail.dealing + tail.waiting) / 4;
}

/// A follower's work since its last report.
struct WorkDone {
  std::uint64_t round = 0;  ///< Counted over all iterations.
  std::vector<std::pair<std::size_t, Tally<Code>>> finished;
  std::uint64_t expanded = 0;  ///< In unfinished subtrees too.
  std::uint64_t generated = 0;
};

/// How a search ended: on one rank in a farewell, and on all in the verdict.
struct Outcome {
  Standing standing;
  Status ending = Status::gave_up;
  std::optional<Status> stopped_by;
  std::optional<std::string> failure;
};

inline void write(ByteWriter& out, const WorkDone& work) {
  out.number(work.round).number(work.expanded).number(work.generated).number(work.finished.size());
  for (const auto& [subtree, tally] : work.finished) write(out.number(subtree), tally);
}

inline void read(ByteReader& in, WorkDone& work) {
  work.round = in.number();
  work.expanded = in.number();
  work.generated = in.number();
  work.finished.resize(in.count());
  for (auto& [subtree, tally] : work.finished) {
    subtree = static_cast<std::size_t>(in.number());
    read(in, tally);
  }
}

inline void write(ByteWriter& out, const RoundEnd<Code>& end) {
  write(out, end.tally);
  for (const std::size_t subtree : end.stragglers) out.number(subtree);
}

inline void read(ByteReader& in, RoundEnd<Code>& end) {
  read(in, end.tally);
  while (!in.at_end()) end.stragglers.push_back(static_cast<std::size_t>(in.number()));
}

inline void write(ByteWriter& out, const Outcome& outcome) {
  write(out, outcome.standing);
  out.number(static_cast<Code>(outcome.ending)).flag(outcome.stopped_by.has_value());
  if (outcome.stopped_by) out.number(static_cast<Code>(*outcome.stopped_by));
  out.flag(outcome.failure.has_value());
  if (outcome.failure) out.text(*outcome.failure);
}

inline void read(ByteReader& in, Outcome& outcome) {
  read(in, outcome.standing);
  outcome.ending = static_cast<Status>(in.number());
  if (in.flag()) outcome.stopped_by = static_cast<Status>(in.number());
  if (in.flag()) outcome.failure = in.text();
}

}  // namespace wend::detail
