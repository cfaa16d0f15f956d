// What is known of one search, in numbers alone. The order of the fields in `write` is the format
// of a checkpoint, which docs/internals/formats.md fixes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/result.hpp"
#include "wend/strategies/ida/cost_code.hpp"
#include "wend/strategies/ida/scheduler.hpp"
#include "wend/strategies/proof/bytes.hpp"

namespace wend {

/// One of the things that make a search this search, such as its goal.
struct IdentityField {
  std::string name;
  std::string value;
};

}  // namespace wend

namespace wend::detail {

/// Begins an identity's value that would mean nothing to a reader.
inline constexpr char hash_mark = '#';

/// A note is kept, and not compared.
inline bool is_note(const IdentityField& field) { return field.name.starts_with("note"); }

/// A solution, as the place of each action among those of its state.
struct CodedSolution {
  Code cost = 0;
  std::uint64_t start = 0;
  std::vector<std::uint32_t> choices;
};

/// The bounds on the cost of the best solution.
struct Bounds {
  Code lower_bound = 0;
  std::optional<CodedSolution> best;

  void merge(Bounds other) {
    if (other.lower_bound > lower_bound) lower_bound = other.lower_bound;
    if (other.best && (!best || other.best->cost < best->cost)) best = std::move(other.best);
  }
  [[nodiscard]] bool is_proved() const { return best && best->cost <= lower_bound; }
};

/// The iteration that is under way.
struct SavedIteration {
  std::uint32_t pieces = 1;
  std::uint64_t fingerprint = 0;  ///< Of its bound and subtrees.
  std::vector<bool> finished;
  IterationCounts<Code> counts;  ///< Of the finished subtrees.
};

struct ProofRecord {
  std::vector<IdentityField> identity;
  bool ended = false;  ///< No limit cut it short, so running it again would add nothing.
  Bounds bounds;
  Statistics stats;  ///< Of the work that will not be done again.
  SavedIteration iteration;
};

template <class Cost>
void write(ByteWriter& out, const IterationCounts<Cost>& counts) {
  out.number(counts.expanded).number(counts.generated).number(to_code(counts.next_bound));
  out.flag(counts.overflowed);
}

template <class Cost>
void read(ByteReader& in, IterationCounts<Cost>& counts) {
  counts = {in.number(), in.number(), from_code<Cost>(in.number()), in.flag()};
}

inline void write(ByteWriter& out, const Bounds& bounds) {
  out.number(bounds.lower_bound).flag(bounds.best.has_value());
  if (!bounds.best) return;
  out.number(bounds.best->cost).number(bounds.best->start);
  out.number(bounds.best->choices.size());
  for (const std::uint32_t choice : bounds.best->choices) out.number(choice);
}

inline void read(ByteReader& in, Bounds& bounds) {
  bounds = {in.number(), std::nullopt};
  if (!in.flag()) return;
  bounds.best = CodedSolution{in.number(), in.number(), std::vector<std::uint32_t>(in.count())};
  for (std::uint32_t& choice : bounds.best->choices) {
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

inline void write(ByteWriter& out, const SavedIteration& iteration) {
  std::string bits((iteration.finished.size() + 7) / 8, '\0');
  for (std::size_t i = 0; i < iteration.finished.size(); ++i) {
    if (iteration.finished[i]) bits[i / 8] = static_cast<char>(bits[i / 8] | 1 << i % 8);
  }
  out.number(iteration.pieces)
      .number(iteration.fingerprint)
      .text(bits)
      .number(iteration.finished.size());
  write(out, iteration.counts);
}

inline void read(ByteReader& in, SavedIteration& iteration) {
  iteration.pieces =
      static_cast<std::uint32_t>(in.number(std::numeric_limits<std::uint32_t>::max()));
  iteration.fingerprint = in.number();
  const std::string bits = in.text();
  iteration.finished.resize(static_cast<std::size_t>(in.number(8 * bits.size())));
  for (std::size_t i = 0; i < iteration.finished.size(); ++i) {
    iteration.finished[i] = (bits[i / 8] >> i % 8 & 1) != 0;
  }
  read(in, iteration.counts);
}

inline void write(ByteWriter& out, const ProofRecord& record) {
  out.number(record.identity.size());
  for (const IdentityField& field : record.identity) out.text(field.name).text(field.value);
  out.flag(record.ended);
  write(out, record.bounds);
  write(out, record.stats);
  write(out, record.iteration);
}

inline void read(ByteReader& in, ProofRecord& record) {
  for (std::size_t left = in.count(); left > 0; --left) {
    record.identity.push_back({in.text(), in.text()});
  }
  record.ended = in.flag();
  read(in, record.bounds);
  read(in, record.stats);
  read(in, record.iteration);
}

}  // namespace wend::detail
