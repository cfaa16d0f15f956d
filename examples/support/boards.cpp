#include "support/boards.hpp"

#include <algorithm>
#include <iterator>
#include <new>
#include <utility>

#include "support/output.hpp"
#include "wend/core/random.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/io/read.hpp"
#include "wend/tiles/jumble.hpp"
#include "wend/tiles/solvable.hpp"

namespace cli {
namespace {

namespace tiles = wend::tiles;
using tiles::Board;
using tiles::Goal;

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
                [this](const std::string& text) { set_size(text); });
  options.text("--goal", "GOAL", goal_text,
               "blank-last (the default), blank-first, spiral, or a board or its file");
}

void BoardOptions::add_pairs_to(Options& options) {
  options.flag("--pairs", pairs, "In the input, each board is followed by its goal");
}

void BoardOptions::add_jumble_to(Options& options) {
  options.number("--jumble", "K", jumble, 0, tiles::max_moves,
                 "With --size, in place of BOARD: start K random moves from the goal");
}

void BoardOptions::set_size(const std::string& text) { shape = tiles::parse_shape(text); }

const Goal& BoardOptions::goal() const {
  if (!goal_) goal_ = goal_text.empty() ? Goal() : tiles::named_goal(goal_text);
  if (goal_) return *goal_;
  try {
    const Input input = Input::file_or_text(goal_text);
    const Board<> board =
        tiles::BoardReader(input.source(), {input.name(), shape, "--size"}).only();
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

BoardStream::BoardStream(const BoardOptions& options, Seed& seed, std::uint64_t max_bytes)
    : options_(&options), max_bytes_(max_bytes), words_(rejoined(options.arguments)) {
  static_cast<void>(options.goal());
  if (options.jumble) {
    if (!words_.empty()) throw wend::Error("give a board or --jumble, not both");
    if (options.pairs) message("note: --pairs is ignored with --jumble");
    Board<> goal = options.goal_board();
    wend::Random random(seed.value());
    seed.report();
    // Construction alone takes fewer moves than this.
    const auto most_of_use = std::min<std::uint64_t>(
        8 * goal.tiles().size() * static_cast<std::size_t>(goal.width() + goal.height()), 1 << 27);
    std::vector<tiles::Move> made;
    jumbled_ = {tiles::jumble(std::move(goal), *options.jumble, random,
                              *options.jumble <= most_of_use ? &made : nullptr),
                "the jumbled board", options.goal()};
    std::transform(made.rbegin(), made.rend(), std::back_inserter(jumbled_->way_back),
                   [](tiles::Move move) { return inverse(move); });
  } else if (words_.empty()) {
    if (input_is_terminal()) throw wend::Error("give a board, a file or -; see --help");
    words_ = {"-"};
  } else if (options.pairs && words_.size() > 1 && std::ranges::none_of(words_, names_file)) {
    // A board and its goal may be two arguments.
    for (std::size_t i = 1; i < words_.size(); ++i) words_[0].append("\n\n").append(words_[i]);
    words_.resize(1);
  }
}

BoardStream::BoardStream(BoardStream&& other) noexcept = default;
BoardStream::~BoardStream() = default;

std::string BoardStream::title() const { return reader_ ? reader_->title() : ""; }

std::optional<PlacedBoard> BoardStream::next() {
  if (jumbled_) return std::exchange(jumbled_, {});
  for (;;) {
    if (!reader_) {
      if (opened_ == words_.size()) return std::nullopt;
      input_ = Input::file_or_text(words_[opened_++]);
      tiles::ReadOptions reading{input_->name(), options_->shape, "--size", options_->pairs};
      if (!options_->goal_text.empty()) reading.goal = options_->goal();
      reading.goal_name = "--goal";
      reading.pairs_name = "--pairs";
      reading.max_bytes = max_bytes_;
      reader_ = std::make_unique<tiles::BoardReader>(input_->source(), std::move(reading));
    }
    if (auto found = read_next()) return found;
    reader_.reset();
    input_.reset();
  }
}

std::optional<PlacedBoard> BoardStream::read_next() {
  try {
    std::optional<tiles::Instance> found = reader_->next_instance();
    if (!found) return std::nullopt;
    if (!found->note.empty()) message("note: " + found->note);
    const bool is_text = input_->name().starts_with('"');
    return PlacedBoard{std::move(found->board),
                       input_->name() + (is_text ? "" : ", line " + std::to_string(found->line)),
                       std::move(found->goal).value_or(Goal()), std::move(found->title)};
  } catch (const std::bad_alloc&) {
    reader_.reset();
    throw wend::Error("there is no memory left to read the rest of " + input_->name());
  }
}

PlacedBoard one_instance(const BoardOptions& options, Seed& seed, std::uint64_t max_bytes) {
  BoardStream stream(options, seed, max_bytes);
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
