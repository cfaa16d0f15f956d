// A file that keeps the progress of a job's searches, in their order. `LongProof` can make one for
// its own search; make one yourself for a search of several stages, or for several searches.
//
//   const bool had_ended = checkpoint.restore(search, {{"puzzle", name}});
//   if (!had_ended) search.run(wend::LongProof{heuristic, {.checkpoint = &checkpoint}});
//   checkpoint.save(search, search.best().optimal);
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/result.hpp"
#include "wend/strategies/proof/checkpoint_file.hpp"
#include "wend/strategies/proof/coded_search.hpp"
#include "wend/strategies/proof/record.hpp"

namespace wend {

class Checkpoint;

namespace detail {
/// For the strategy that records its progress there.
inline CheckpointFile& file_of(Checkpoint& checkpoint);
}  // namespace detail

/// Throws `CheckpointError` for a file that it cannot use, and leaves that as it was.
class Checkpoint {
 public:
  /// Reads or makes the file, and keeps other runs from it. A proof is saved every `seconds`.
  /// `on_message` is told when a save fails; the search goes on.
  explicit Checkpoint(std::string path, double seconds = 60,
                      std::function<void(const std::string&)> on_message = {})
      : file_(std::move(path), seconds, std::move(on_message)) {}

  /// Begins the job's next search, and gives it the solution and bound of earlier runs. True if
  /// one of them ended it. The identity names the problem and its goal. It must be the stored one,
  /// but for fields whose names begin with "note", which are only kept.
  template <class Search>
  bool restore(Search& search, std::vector<IdentityField> identity) {
    if (std::all_of(identity.begin(), identity.end(), detail::is_note)) {
      throw CheckpointError("a checkpoint needs an identity that names the problem and its goal");
    }
    const detail::ProofRecord& record = file_.next(std::move(identity));
    if (!detail::adopt(search, record.bounds))
      file_.refuse_record("its solution does not fit this one");
    return record.ended;
  }

  /// Ends the search that was restored: records its solution and bound, and adds the earlier runs'
  /// statistics to its own. `ended` says that running it again would add nothing.
  template <class Search>
  void save(Search& search, bool ended) {
    detail::ProofRecord& record = file_.current();
    const Statistics& earlier = file_.found().stats;
    const bool is_unchanged = ended && record.ended && search.stats().expanded == 0;
    search.stats().seconds = search.seconds();
    search.stats() = is_unchanged ? earlier : detail::followed_by(earlier, search.stats());
    search.resume_at(search.stats().seconds);
    if (is_unchanged) return;

    record.bounds.merge(detail::bounds_of(search));
    record.ended = ended;
    if (ended) {
      record.stats = search.stats();
      record.iteration = {};
    }
    file_.save_if_cheap();
    // Whoever cancelled the search may kill the process next.
    if (search.stopped_by() == Status::cancelled) file_.save();
  }

  /// A field of the identity of a file's first search, if there is one. The file is only read.
  [[nodiscard]] static std::optional<std::string> note(const std::string& path,
                                                       const std::string& name) {
    const std::vector<std::string> records = detail::read_records(path);
    if (records.empty()) return std::nullopt;
    for (const IdentityField& field : detail::decoded_record(records.front()).identity) {
      if (field.name == name) return field.value;
    }
    return std::nullopt;
  }

 private:
  friend detail::CheckpointFile& detail::file_of(Checkpoint& checkpoint);

  detail::CheckpointFile file_;
};

inline detail::CheckpointFile& detail::file_of(Checkpoint& checkpoint) { return checkpoint.file_; }

}  // namespace wend

#include "wend/system/restore_macros.inc"
