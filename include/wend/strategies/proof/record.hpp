// What is known of one search, in numbers alone. The order of the fields in `write` is the format
// of a checkpoint, which docs/long-proofs.md fixes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/checksum.hpp"
#include "wend/core/result.hpp"
#include "wend/strategies/ida/schedule.hpp"
#include "wend/strategies/proof/bytes.hpp"

namespace wend::detail {

/// A solution, as the place of each action among those of its state.
struct CodedSolution {
  Code cost = 0;
  std::uint64_t start = 0;
  std::vector<std::uint32_t> choices;
};

struct Standing {
  Code lower_bound = 0;
  std::optional<CodedSolution> best;

  void merge(Standing other) {
    if (other.lower_bound > lower_bound) lower_bound = other.lower_bound;
    if (other.best && (!best || other.best->cost < best->cost)) best = std::move(other.best);
  }
  [[nodiscard]] bool is_proved() const { return best && best->cost <= lower_bound; }
};

/// The iteration that is under way.
struct Round {
  std::uint32_t pieces = 1;
  std::uint64_t fingerprint = 0;  ///< Of its bound and subtrees.
  std::vector<bool> finished;
  Tally<Code> tally;  ///< Of the finished subtrees.
};

/// One of the things that make a search this search, such as its goal.
struct Fact {
  std::string name;
  std::string value;
};

/// Begins a value that would mean nothing to a reader.
inline constexpr char hash_mark = '#';

/// Tells one list of facts from another.
inline std::uint64_t identity_of(const std::vector<Fact>& facts) {
  std::uint64_t identity = 0;
  for (const Fact& fact : facts)
    identity = checksum(std::as_bytes(std::span(fact.value)), identity);
  return identity;
}

struct ProofRecord {
  std::vector<Fact> facts;
  bool ended = false;  ///< No limit cut it short, so running it again would add nothing.
  Standing standing;
  Statistics stats;  ///< Of the work that will not be done again.
  Round round;
};

inline void write(ByteWriter& out, const Tally<Code>& tally) {
  out.number(tally.expanded).number(tally.generated).number(tally.next_bound);
  out.flag(tally.overflowed);
}

inline void read(ByteReader& in, Tally<Code>& tally) {
  tally = {in.number(), in.number(), in.number(), in.flag()};
}

inline void write(ByteWriter& out, const Standing& standing) {
  out.number(standing.lower_bound).flag(standing.best.has_value());
  if (!standing.best) return;
  out.number(standing.best->cost).number(standing.best->start);
  out.number(standing.best->choices.size());
  for (const std::uint32_t choice : standing.best->choices) out.number(choice);
}

inline void read(ByteReader& in, Standing& standing) {
  standing = {in.number(), std::nullopt};
  if (!in.flag()) return;
  standing.best = CodedSolution{in.number(), in.number(), std::vector<std::uint32_t>(in.count())};
  for (std::uint32_t& choice : standing.best->choices) {
    choice = static_cast<std::uint32_t>(in.number(std::numeric_limits<std::uint32_t>::max()));
  }
}

inline void write(ByteWriter& out, const Statistics& stats) {
  out.number(stats.expanded).number(stats.generated).number(stats.enqueued).number(stats.dequeued);
  out.number(stats.peak_bytes).number(to_code(stats.seconds));
}

inline void read(ByteReader& in, Statistics& stats) {
  stats = {in.number(), in.number(), in.number(),
           in.number(), in.number(), from_code<double>(in.number())};
}

inline void write(ByteWriter& out, const Round& round) {
  std::string bits((round.finished.size() + 7) / 8, '\0');
  for (std::size_t i = 0; i < round.finished.size(); ++i) {
    if (round.finished[i]) bits[i / 8] = static_cast<char>(bits[i / 8] | 1 << i % 8);
  }
  out.number(round.pieces).number(round.fingerprint).text(bits).number(round.finished.size());
  write(out, round.tally);
}

inline void read(ByteReader& in, Round& round) {
  round.pieces = static_cast<std::uint32_t>(in.number(std::numeric_limits<std::uint32_t>::max()));
  round.fingerprint = in.number();
  const std::string bits = in.text();
  round.finished.resize(static_cast<std::size_t>(in.number(8 * bits.size())));
  for (std::size_t i = 0; i < round.finished.size(); ++i) {
    round.finished[i] = (bits[i / 8] >> i % 8 & 1) != 0;
  }
  read(in, round.tally);
}

inline void write(ByteWriter& out, const ProofRecord& record) {
  out.number(record.facts.size());
  for (const Fact& fact : record.facts) out.text(fact.name).text(fact.value);
  out.flag(record.ended);
  write(out, record.standing);
  write(out, record.stats);
  write(out, record.round);
}

inline void read(ByteReader& in, ProofRecord& record) {
  for (std::size_t left = in.count(); left > 0; --left) {
    record.facts.push_back({in.text(), in.text()});
  }
  record.ended = in.flag();
  read(in, record.standing);
  read(in, record.stats);
  read(in, record.round);
}

}  // namespace wend::detail
