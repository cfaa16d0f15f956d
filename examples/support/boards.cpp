#include "support/boards.hpp"

#include <algorithm>
#include <utility>

#include "wend/core/error.hpp"
#include "wend/core/random.hpp"
#include "wend/tiles/jumble.hpp"
#include "wend/tiles/solvable.hpp"

namespace cli {
namespace {

namespace tiles = wend::tiles;
using tiles::Board;
using tiles::Goal;

tiles::BoardReader reader_of(const Input& input, std::optional<tiles::Shape> shape) {
  return tiles::BoardReader(input.source(), {input.name(), shape, "--size"});
}

/// A board given without quotes reaches the program as a word for each cell.
std::vector<std::string> rejoined(const std::vector<std::string>& words) {
  const auto is_piece = [](const std::string& word) {
    return word.size() <= 6 && word.find_first_not_of("0123456789-_/,xX") == word.npos &&
           word != "-" && !is_file(word);
  };
  if (words.size() < 4 || !std::all_of(words.begin(), words.end(), is_piece)) return words;
  const auto is_board = [](const std::string& word) {
    return word.size() >= 4 && word.find('0') != word.npos;
  };
  if (std::all_of(words.begin(), words.end(), is_board)) return words;
  std::string line;
  for (const std::string& word : words) line.append(line.empty() ? "" : " ").append(word);
  return {line};
}

}  // namespace

void BoardOptions::add_to(Options& options) {
  options.value("--size", "N|WxH", "Columns by rows",
                [this](const std::string& text) { shape = tiles::parse_shape(text); });
  options.text("--goal", "GOAL", goal_text,
               "blank-last (the default), blank-first, spiral, or a board or its file");
}

void BoardOptions::add_jumble_to(Options& options) {
  options.number("--jumble", "K", jumble, 0, tiles::max_moves,
                 "With --size, in place of BOARD: start K random moves from the goal");
}

const Goal& BoardOptions::goal() const {
  if (!goal_) goal_ = tiles::named_goal(goal_text);
  if (goal_) return *goal_;
  try {
    const Board<> board = reader_of(Input::file_or_text(goal_text), shape).only();
    goal_shape_ = board.shape();
    return goal_.emplace(board);
  } catch (const wend::Error& error) {
    throw wend::Error(std::string("--goal is blank-last, blank-first, spiral or a board: ") +
                      error.what());
  }
}

Board<> BoardOptions::goal_board() const {
  const Goal& target = goal();
  if (!shape && !goal_shape_) throw wend::Error("give the size, as in --size 4 or --size 5x3");
  return target.board(shape ? *shape : *goal_shape_);
}

BoardStream::BoardStream(const BoardOptions& options, Seed& seed)
    : options_(&options), words_(rejoined(options.arguments)) {
  static_cast<void>(options.goal());
  if (options.jumble) {
    if (!words_.empty()) throw wend::Error("give a board or --jumble, not both");
    Board<> goal = options.goal_board();
    wend::Random random(seed.value());
    seed.report();
    jumbled_ = {tiles::jumble(std::move(goal), *options.jumble, random), "the jumbled board",
                options.goal()};
  } else if (words_.empty()) {
    if (input_is_terminal()) throw wend::Error("give a board, a file or -; see --help");
    words_ = {"-"};
  }
}

std::optional<PlacedBoard> BoardStream::next() {
  if (jumbled_) return std::exchange(jumbled_, {});
  for (;;) {
    if (!reader_) {
      if (opened_ == words_.size()) return std::nullopt;
      input_ = Input::file_or_text(words_[opened_++]);
      reader_ = reader_of(*input_, options_->shape);
    }
    if (auto board = reader_->next()) {
      const bool is_text = input_->name().starts_with('"');
      return PlacedBoard{
          std::move(*board),
          input_->name() + (is_text ? "" : ", line " + std::to_string(reader_->line())),
          options_->goal(), reader_->title()};
    }
    reader_.reset();
    input_.reset();
  }
}

Board<> one_board(const BoardOptions& options, Seed& seed) {
  return one_instance(options, seed).board;
}

PlacedBoard one_instance(const BoardOptions& options, Seed& seed) {
  BoardStream stream(options, seed);
  std::optional<PlacedBoard> first = stream.next();
  if (!first) throw wend::Error("there is no board");
  // Someone who types a board is not made to end the input as well.
  if (input_is_terminal() && !stream.is_ready()) return std::move(*first);
  if (const auto second = stream.next()) {
    throw wend::Error(second->place + ": a second board begins; give only one");
  }
  return std::move(*first);
}

std::string explain_unsolvable(const Board<>& board, const Goal& goal) {
  std::string text = why_unsolvable(board, goal.board(board.shape()));
  const char* joint = "; it is solvable with --goal ";
  for (const Goal& other : {Goal::blank_last(), Goal::blank_first(), Goal::spiral()}) {
    if (!is_solvable(board, other.board(board.shape()))) continue;
    text.append(std::exchange(joint, " or --goal ")).append(to_string(other));
  }
  return text;
}

}  // namespace cli
