#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <utility>
#include <vector>

#include "wend/strategies/ida/scheduler.hpp"
#include "wend/strategies/proof/checkpoint_file.hpp"
#include "wend/strategies/proof/coded_search.hpp"
#include "wend/strategies/proof/record.hpp"

namespace wend::detail {

/// Hands out the subtrees that the file's current record does not show as finished, and keeps that
/// record up to date. Only an iteration's first round is recorded: to the record, its stragglers
/// are still being searched.
template <class Cost>
class CheckpointScheduler final : public LocalScheduler<Cost> {
  using Local = LocalScheduler<Cost>;

 public:
  CheckpointScheduler(CodedSearch search, CheckpointFile& file)
      : search_(std::move(search)),
        file_(&file),
        record_(&file.current()),
        earlier_(file.found().stats) {}

  std::uint32_t begin() override {
    record_->bounds.merge(search_.bounds());
    record_->ended = record_->ended && record_->bounds.is_proved();
    file_->save_if_cheap();
    return std::max(record_->iteration.pieces, 1U);
  }

  void open(const Round<Cost>& round) override {
    is_recorded_ = round.number == 0;
    if (!is_recorded_) return Local::open(round);

    SavedIteration& saved = record_->iteration;
    // Other subtrees than those recorded, as from another release: the bound still stands.
    if (saved.fingerprint != round.fingerprint || saved.finished.size() != round.subtrees) {
      saved = {round.iteration.pieces, round.fingerprint, std::vector<bool>(round.subtrees), {}};
    }
    Local::resume(saved.finished,
                  {saved.counts.expanded, saved.counts.generated,
                   from_code<Cost>(saved.counts.next_bound), saved.counts.overflowed});
    record_->bounds.merge(search_.bounds());
    record_->stats = followed_by(earlier_, search_.budget->stats());
    record_->stats.expanded -= round.above.expanded;
    record_->stats.generated -= round.above.generated;
    unrecorded_ = round.above;
  }

  void finish(std::size_t subtree, const IterationCounts<Cost>& counts) override {
    Local::finish(subtree, counts);
    if (!is_recorded_) {
      unrecorded_ += counts;
      return;
    }
    record_->iteration.finished[subtree] = true;
    record_->iteration.counts += IterationCounts<Code>{
        counts.expanded, counts.generated, to_code(counts.next_bound), counts.overflowed};
    count(counts);
  }

  bool poll() override {
    record_->stats.seconds = earlier_.seconds + search_.budget->seconds();
    file_->touch();
    return true;
  }

  Status end(Status ending) override {
    const Bounds bounds = search_.bounds();
    if (bounds.lower_bound > record_->bounds.lower_bound) {
      // It ended while splitting the next iteration, so the recorded one will not be split again.
      count(std::exchange(unrecorded_, {}));
      record_->iteration = {record_->iteration.pieces, 0, {}, {}};
    }
    record_->bounds.merge(bounds);
    poll();
    // Whoever cancelled the search may kill the process next.
    if (search_.budget->stopped_by() == Status::cancelled) file_->save();
    return ending;
  }

  void abandon(const std::exception_ptr& /*cause*/) override { file_->save(); }

 private:
  void count(const IterationCounts<Cost>& counts) {
    record_->stats.expanded += counts.expanded;
    record_->stats.generated += counts.generated;
  }

  CodedSearch search_;
  CheckpointFile* file_;
  ProofRecord* record_;
  Statistics earlier_;  // Of the runs before this one.
  bool is_recorded_ = false;
  IterationCounts<Cost> unrecorded_;  // A resumed search does this work again, and counts it then.
};

}  // namespace wend::detail
