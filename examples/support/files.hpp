// The files that a command writes, and the checks that none of them takes the place of another.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/boards.hpp"

namespace cli {

/// Every file of one command. Standard input, output and error are among them from the start.
class CommandFiles {
 public:
  /// The boards' files and the goal's.
  explicit CommandFiles(const BoardOptions& boards);

  /// A word that names no file is passed over.
  void add_input(const std::string& role, const std::string& path);
  /// For a file that `write_file` will replace. An empty path is passed over.
  void add_output(const std::string& option, const std::string& path);
  /// The library checks what a checkpoint holds, and whether it can be written.
  void add_checkpoint(const std::string& option, const std::string& path);

  /// Throws `wend::Error` if an output cannot be written, or if it would replace another of these
  /// files, a file of boards, a checkpoint or a table. Changes no file.
  void check() const;

 private:
  struct Entry {
    std::string role;  ///< As a message names it.
    std::string path;
  };

  std::vector<Entry> inputs_;
  std::vector<Entry> outputs_;
  std::vector<Entry> checkpoints_;
};

/// `wend::save_file`, but `/dev/stdout` and `/dev/stderr` add to what was printed there, and a
/// signal ends the wait for a pipe's reader.
void write_file(const std::string& path, std::string_view text);

}  // namespace cli
