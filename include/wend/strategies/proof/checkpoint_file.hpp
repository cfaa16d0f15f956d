// An open checkpoint: the records of the searches of one job, in their order, and when to save
// them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "wend/strategies/proof/checkpoint_format.hpp"
#include "wend/strategies/proof/record.hpp"
#include "wend/system/error.hpp"
#include "wend/system/file_lock.hpp"
#include "wend/system/stopwatch.hpp"

namespace wend::detail {

class CheckpointFile {
 public:
  /// Locks and reads the file, or makes it. Throws `CheckpointError`, and leaves it as it was, if
  /// it cannot be used.
  CheckpointFile(std::string path, double interval, std::function<void(const std::string&)> tell)
      : path_(std::move(path)), interval_(interval), tell_(std::move(tell)) {
    if (!(interval >= 0)) throw Error("the checkpoint's interval is negative or not a number");
    if (!lock_.try_lock(path_)) refuse("is in use by another run");
    records_ = read_records(path_);
    if (!records_.empty()) return;
    if (const auto failure = store()) refuse("cannot be written: " + failure.message());
  }
  CheckpointFile(const CheckpointFile&) = delete;
  CheckpointFile& operator=(const CheckpointFile&) = delete;
  ~CheckpointFile() {
    try {
      save();
    } catch (...) {  // NOLINT(bugprone-empty-catch): the last file saved is still whole
    }
  }

  /// The record of the job's next search, which lasts until the next call. Throws `Error` if the
  /// file has another search there, and from then on.
  ProofRecord& next(std::vector<IdentityField> identity) {
    if (!refusal_.empty()) throw CheckpointError(refusal_);
    if (used_ > 0) records_[used_ - 1] = encoded(current_);
    ProofRecord record;
    if (used_ < records_.size()) {
      record = decoded_record(records_[used_]);
      stored_identity_ = record.identity;
      take_label(record.identity, identity);
      check(record.identity, identity);
    } else {
      stored_identity_ = record.identity = std::move(identity);
      records_.emplace_back();
    }
    ++used_;
    return current_ = found_ = std::move(record);
  }

  [[nodiscard]] ProofRecord& current() { return current_; }
  /// The current record as earlier runs left it.
  [[nodiscard]] const ProofRecord& found() const { return found_; }

  /// Undoes what this run has saved of the current record, and throws.
  [[noreturn]] void refuse_record(const std::string& cause) {
    current_ = found_;
    current_.identity = stored_identity_;
    dirty_ = dirty_ || has_saved_;
    refuse("is for another problem or goal: " + cause);
  }

  [[noreturn]] void refuse(const std::string& cause) {
    refusal_ = "the checkpoint " + path_ + " " + cause;
    throw CheckpointError(refusal_);
  }

  /// Notes that the current record has changed, and saves if the interval has passed.
  void touch() {
    dirty_ = true;
    if (since_save_.seconds() >= interval_) save();
  }

  /// Saves at once, unless saving so often would take more than a hundredth of the time.
  void save_if_cheap() {
    touch();
    if (since_save_.seconds() >= 100 * save_seconds_) save();
  }

  /// A failure is told and not thrown: the search is worth more than its checkpoint.
  void save() {
    if (!dirty_) return;
    const std::error_code failure = store();
    has_saved_ = true;
    dirty_ = static_cast<bool>(failure);
    if (failure && !failing_ && tell_) {
      tell_("the checkpoint " + path_ + " cannot be written: " + failure.message() +
            "; the search goes on, and will try again");
    }
    failing_ = static_cast<bool>(failure);
  }

 private:
  /// A record that was saved with no label, or no identity at all, takes this search's.
  static void take_label(std::vector<IdentityField>& stored,
                         const std::vector<IdentityField>& wanted) {
    const auto is_label = [](const auto& all) { return !all.empty() && all[0].name == "label"; };
    if (std::all_of(stored.begin(), stored.end(), is_note)) {
      std::remove_copy_if(wanted.begin(), wanted.end(), std::back_inserter(stored), is_note);
    } else if (is_label(stored) && is_label(wanted) && stored[0].value.empty()) {
      stored[0] = wanted[0];
    }
  }

  void check(std::vector<IdentityField> stored, std::vector<IdentityField> wanted) {
    std::erase_if(stored, is_note);
    std::erase_if(wanted, is_note);
    const auto same_name = [](const auto& a, const auto& b) { return a.name == b.name; };
    if (!std::equal(stored.begin(), stored.end(), wanted.begin(), wanted.end(), same_name)) {
      refuse("is for another kind of search");
    }
    const auto brief = [](const std::string& text) {
      constexpr std::size_t longest = 100;
      return '"' + (text.size() > longest ? text.substr(0, longest) + "..." : text) + '"';
    };
    for (std::size_t i = 0; i < stored.size(); ++i) {
      if (stored[i].value == wanted[i].value) continue;
      if (wanted[i].value.starts_with(hash_mark)) refuse("is for another " + stored[i].name);
      refuse("is for another " + stored[i].name + ": " + brief(stored[i].value) + ", not " +
             brief(wanted[i].value));
    }
  }

  std::error_code store() {
    const Stopwatch clock;
    if (used_ > 0) records_[used_ - 1] = encoded(current_);
    const std::error_code failure = write_records(path_, records_);
    save_seconds_ = clock.seconds();
    since_save_ = {};
    return failure;
  }

  std::string path_;
  FileLock lock_;
  double interval_;
  std::function<void(const std::string&)> tell_;
  std::vector<std::string> records_;  // Encoded, which keeps a long job's small.
  std::size_t used_ = 0;
  ProofRecord current_;
  ProofRecord found_;
  std::vector<IdentityField> stored_identity_;  // Before it took a label.
  std::string refusal_;
  Stopwatch since_save_;
  double save_seconds_ = 0;
  bool dirty_ = false;
  bool has_saved_ = false;
  bool failing_ = false;
};

}  // namespace wend::detail
