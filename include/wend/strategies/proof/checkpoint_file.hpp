// The file behind a checkpoint: the records of the searches of one job, in their order.
#pragma once

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/core/checksum.hpp"
#include "wend/core/error.hpp"
#include "wend/core/file.hpp"
#include "wend/strategies/proof/record.hpp"

namespace wend::detail {

class CheckpointFile {
 public:
  static constexpr std::string_view magic = "wend checkpoint\n";
  static constexpr std::uint64_t format_version = 1;

  /// Reads the file, or makes it. Throws `Error`, and leaves it as it was, if it cannot be used.
  CheckpointFile(std::string path, double interval, std::function<void(const std::string&)> tell)
      : path_(std::move(path)), interval_(interval), tell_(std::move(tell)) {
    if (!(interval >= 0)) throw Error("the checkpoint's interval is negative or not a number");
    if (const File file = open_file(path_, "rb")) {
      parse(read_all(file.get()));
    } else if (errno != ENOENT) {
      refuse("cannot be read: " + std::generic_category().message(errno));
    }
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
  ProofRecord& next(std::vector<Fact> facts) {
    if (!refusal_.empty()) throw CheckpointError(refusal_);
    if (used_ > 0) records_[used_ - 1] = encoded_current();
    ProofRecord record;
    if (used_ < records_.size()) {
      record = decoded(records_[used_]);
      check(record.facts, facts);
    } else {
      record.facts = std::move(facts);
      records_.emplace_back();
    }
    ++used_;
    return current_ = std::move(record);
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
    dirty_ = static_cast<bool>(failure);
    if (failure && !failing_ && tell_) {
      tell_("the checkpoint " + path_ + " cannot be written: " + failure.message() +
            "; the search goes on, and will try again");
    }
    failing_ = static_cast<bool>(failure);
  }

 private:
  static constexpr std::size_t sum_bytes = 8;

  static std::string sum_of(std::string_view bytes) {
    const std::uint64_t sum = checksum(std::as_bytes(std::span(bytes)));
    std::string text;
    for (std::size_t i = 0; i < sum_bytes; ++i) text += static_cast<char>(sum >> 8 * i);
    return text;
  }

  [[noreturn]] void refuse(const std::string& cause) {
    refusal_ = "the checkpoint " + path_ + " " + cause;
    throw CheckpointError(refusal_);
  }

  /// Stops at a wrong beginning, so that a huge or endless file of another kind is not read.
  std::string read_all(std::FILE* file) {
    std::string bytes;
    std::array<char, 4096> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), file)) {
      bytes.append(block.data(), size);
      if (!magic.starts_with(std::string_view(bytes).substr(0, magic.size()))) {
        refuse("is some other kind of file");
      }
    }
    if (std::ferror(file) != 0) refuse("cannot be read: " + std::generic_category().message(errno));
    return bytes;
  }

  void parse(std::string_view bytes) {
    if (bytes.size() <= magic.size() + sum_bytes) {
      refuse(bytes.empty() ? "is empty; remove it to start afresh" : "is corrupt: it is cut short");
    }
    const std::string_view body = bytes.substr(0, bytes.size() - sum_bytes);
    const std::uint64_t stored = static_cast<unsigned char>(body[magic.size()]);
    if (stored != format_version) {
      refuse("has format version " + std::to_string(stored) + ", and this wend reads version " +
             std::to_string(format_version));
    }
    if (sum_of(body) != bytes.substr(body.size())) refuse("is corrupt: its checksum is wrong");
    try {
      ByteReader in(body.substr(magic.size() + 1));
      while (!in.at_end()) decoded(records_.emplace_back(in.text()));
    } catch (const Error& error) {
      refuse(std::string("is corrupt: ") + error.what());
    }
  }

  void check(const std::vector<Fact>& stored, const std::vector<Fact>& wanted) {
    const auto same_name = [](const Fact& a, const Fact& b) { return a.name == b.name; };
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

  static ProofRecord decoded(std::string_view bytes) {
    ProofRecord record;
    ByteReader in(bytes);
    read(in, record);
    return record;
  }

  [[nodiscard]] std::string encoded_current() const {
    ByteWriter out;
    write(out, current_);
    return out.bytes();
  }

  std::error_code store() {
    const Stopwatch clock;
    if (used_ > 0) records_[used_ - 1] = encoded_current();
    ByteWriter out;
    out.number(format_version);
    for (const std::string& record : records_) out.text(record);
    std::string bytes = std::string(magic) + out.bytes();
    bytes += sum_of(bytes);
    const std::error_code failure = replace_file(path_, {std::as_bytes(std::span(bytes))});
    save_seconds_ = clock.seconds();
    since_save_ = {};
    return failure;
  }

  std::string path_;
  double interval_;
  std::function<void(const std::string&)> tell_;
  std::vector<std::string> records_;  // Encoded, which keeps a long job's small.
  std::size_t used_ = 0;
  ProofRecord current_;
  std::string refusal_;
  Stopwatch since_save_;
  double save_seconds_ = 0;
  bool dirty_ = false;
  bool failing_ = false;
};

}  // namespace wend::detail
