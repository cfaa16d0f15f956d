// The messages between the ranks that share a proof.
//
//   leader                          follower
//   begin: pieces, bounds     -->
//                             <--   report: finished subtrees, and perhaps a request for more
//   grant: subtrees           -->   (none: there are no more in this round)
//   round_end: the counts     -->   (with the stragglers, if it ends early)
//   halt                      -->
//                             <--   final_report: after a halt, or as soon as its own search ends
//   verdict                   -->
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/result.hpp"
#include "wend/strategies/communicator.hpp"
#include "wend/strategies/proof/bytes.hpp"
#include "wend/strategies/proof/record.hpp"

namespace wend::detail {

/// A follower's work since its last report.
template <class Cost>
struct WorkDone {
  std::uint64_t round = 0;  ///< Counted over all iterations, from 1.
  std::vector<std::pair<std::size_t, IterationCounts<Cost>>> finished;
  std::uint64_t expanded = 0;  ///< In unfinished subtrees too.
  std::uint64_t generated = 0;
};

/// How a search ended: on one rank in a final report, and on all in the verdict.
struct ProofEnd {
  Bounds bounds;
  Status ending = Status::gave_up;
  std::optional<Status> stopped_by;
  std::optional<std::string> failure;
};

inline std::string message_of(const std::exception_ptr& cause) {
  try {
    std::rethrow_exception(cause);
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an exception was thrown";
  }
}

template <class Cost>
void write(ByteWriter& out, const WorkDone<Cost>& work) {
  out.number(work.round).number(work.expanded).number(work.generated).number(work.finished.size());
  for (const auto& [subtree, counts] : work.finished) write(out.number(subtree), counts);
}

template <class Cost>
void read(ByteReader& in, WorkDone<Cost>& work) {
  work.round = in.number();
  work.expanded = in.number();
  work.generated = in.number();
  work.finished.resize(in.count());
  for (auto& [subtree, counts] : work.finished) {
    subtree = static_cast<std::size_t>(in.number());
    read(in, counts);
  }
}

template <class Cost>
void write(ByteWriter& out, const RoundEnd<Cost>& end) {
  write(out, end.counts);
  for (const std::size_t subtree : end.stragglers) out.number(subtree);
}

template <class Cost>
void read(ByteReader& in, RoundEnd<Cost>& end) {
  read(in, end.counts);
  while (!in.at_end()) end.stragglers.push_back(static_cast<std::size_t>(in.number()));
}

inline void write(ByteWriter& out, const ProofEnd& outcome) {
  write(out, outcome.bounds);
  out.number(static_cast<Code>(outcome.ending)).flag(outcome.stopped_by.has_value());
  if (outcome.stopped_by) out.number(static_cast<Code>(*outcome.stopped_by));
  out.flag(outcome.failure.has_value());
  if (outcome.failure) out.text(*outcome.failure);
}

inline void read(ByteReader& in, ProofEnd& outcome) {
  read(in, outcome.bounds);
  outcome.ending = static_cast<Status>(in.number());
  if (in.flag()) outcome.stopped_by = static_cast<Status>(in.number());
  if (in.flag()) outcome.failure = in.text();
}

/// A follower's last exchange: sends its final report, and gives the verdict and the statistics of
/// all ranks.
template <class Cost>
std::pair<ProofEnd, Statistics> take_leave(Communicator& ranks, const WorkDone<Cost>& work,
                                           const ProofEnd& own) {
  ByteWriter out;
  write(out, work);
  write(out, own);
  ranks.send(0, MessageType::final_report, out.bytes());

  Message message;
  while (message.type != MessageType::verdict) message = receive(ranks);
  ByteReader in(message.body);
  std::pair<ProofEnd, Statistics> verdict;
  read(in, verdict.first);
  read(in, verdict.second);
  return verdict;
}

/// The leader's last message.
inline void announce(Communicator& ranks, const ProofEnd& outcome, const Statistics& stats) {
  ByteWriter out;
  write(out, outcome);
  write(out, stats);
  send_to_followers(ranks, MessageType::verdict, out.bytes());
  ranks.flush();
}

/// In place of a proof that this rank cannot begin: ends it on every rank, with the cause.
inline void decline_proof(Communicator& ranks, const std::string& cause) {
  if (ranks.rank() != 0) {
    take_leave<Code>(ranks, {}, {{}, Status::gave_up, {}, cause});
    return;
  }
  send_to_followers(ranks, MessageType::halt, {});
  for (int rank = 1; rank < ranks.size(); ++rank) receive(ranks);
  announce(ranks, {{}, Status::gave_up, {}, "rank 0: " + cause}, {});
}

}  // namespace wend::detail
