// The questions that wend-solve asks on a terminal.
#include <array>
#include <functional>
#include <string>

#include "support/output.hpp"
#include "wend-solve/request.hpp"

namespace solving {
namespace {

/// Asks until `take` accepts the answer. An empty answer stands for `usual`.
void ask(const std::string& question, const std::string& usual,
         const std::function<void(const std::string&)>& take) {
  wend::tiles::TextSource keyboard = cli::Input::file("-").source();
  for (;;) {
    cli::prompt(question + " [" + usual + "] ");
    std::array<char, 4096> line{};  // A terminal gives one line for each read.
    const std::size_t size = keyboard.read(line);
    if (size == 0) throw wend::Error("the input ended before a board was chosen");
    const std::string answer = cli::folded({line.data(), size});
    try {
      return take(answer.empty() ? usual : answer);
    } catch (const wend::Error& error) {
      cli::message(error.what());
    }
  }
}

}  // namespace

void ask_for_board(Request& request) {
  cli::BoardOptions& boards = request.boards;
  bool types = false;
  ask("Jumble a board (j), or type one (t)?", "j", [&](const std::string& answer) {
    types = answer == "t" || answer == "type";
    if (!types && answer != "j" && answer != "jumble") throw wend::Error("answer j or t");
  });
  if (types) {
    cli::prompt("Type its rows, with 0 for the blank. An empty line ends it.\n");
    boards.arguments = {"-"};
    request.stops_after_one = true;
    return;
  }
  if (!boards.shape) {
    ask("What size (N or WxH)?", "3", [&](const std::string& answer) { boards.set_size(answer); });
  }
  ask("How many random moves?", "20", [&](const std::string& answer) {
    boards.jumble = cli::parse_integer(answer, 0, wend::tiles::max_moves);
  });
}

}  // namespace solving
