// Files, standard input and arguments as texts to be read.
#pragma once

#include <memory>
#include <string>

#include "wend/tiles/io/text_source.hpp"

namespace cli {

class Input {
 public:
  /// `-` is standard input. Throws `wend::Error` if the file cannot be read.
  static Input file(const std::string& path);
  static Input text(std::string text, std::string name);
  /// A file if there is one of that name or the word looks like a name, else the text itself.
  static Input file_or_text(const std::string& word);

  /// For messages.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Keeps the file open for as long as it lasts. Its reads throw `Quit` after a signal.
  [[nodiscard]] wend::tiles::TextSource source() const;
  /// Whether more could be read without waiting for someone to write it.
  [[nodiscard]] bool is_ready() const;

 private:
  std::string name_;
  std::shared_ptr<const int> descriptor_;  // Null for a text.
  std::string text_;
};

/// Whether `Input::file_or_text` takes the word for a file.
bool names_file(const std::string& word);
bool is_file(const std::string& path);
bool input_is_terminal();

}  // namespace cli
