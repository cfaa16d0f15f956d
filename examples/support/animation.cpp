#include "support/animation.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "support/system.hpp"
#include "support/timer.hpp"
#include "wend/tiles/pictures/palette.hpp"
#include "wend/tiles/play.hpp"

namespace cli {
namespace {

namespace tiles = wend::tiles;
using tiles::Board;
using tiles::Shape;
using Lines = std::vector<std::string>;

constexpr std::string_view plain_text = "\x1b[0m";
constexpr std::string_view hide_cursor = "\x1b[?25l";
constexpr std::string_view show_cursor = "\x1b[?25h";
constexpr tiles::Colour dark{20, 23, 31};

/// Empty if it is not set.
std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no thread sets one
  return value != nullptr ? value : "";
}

/// The characters that a board may take: no line wraps, and the caption and the cursor fit below.
Shape room_for_board() {
  const auto size = os::screen_size(os::standard_output).value_or(os::ScreenSize{});
  if (size.columns == 0 || size.rows == 0) return {79, 22};
  return {std::max(size.columns - 1, 1), std::max(size.rows - 2, 1)};
}

class Painter {
 public:
  Painter(const Board<>& goal, bool colour)
      : homes_(goal.tiles().size()),
        digits_(std::to_string(goal.cells() - 1).size()),
        colour_(colour),
        full_colour_(environment("COLORTERM") == "truecolor" ||
                     environment("COLORTERM") == "24bit") {
    for (int cell = 0; cell < goal.cells(); ++cell)
      homes_[static_cast<std::size_t>(goal[cell])] = cell;
  }

  [[nodiscard]] Lines draw(const Board<>& board, Shape room) const {
    const int columns = room.width / static_cast<int>(digits_ + (colour_ ? 2 : 1));
    const bool fits = board.width() <= columns && board.height() <= room.height;
    if (colour_ && !fits) return as_dots(board, room);
    return as_numbers(board,
                      {std::min(board.width(), columns), std::min(board.height(), room.height)});
  }

 private:
  /// The part of the board around the blank.
  [[nodiscard]] Lines as_numbers(const Board<>& board, Shape view) const {
    const int left =
        std::clamp(board.blank() % board.width() - view.width / 2, 0, board.width() - view.width);
    const int top = std::clamp(board.blank() / board.width() - view.height / 2, 0,
                               board.height() - view.height);
    Lines lines;
    for (int row = top; row < top + view.height; ++row) {
      std::string& line = lines.emplace_back(colour_ ? foreground(dark) : "");
      for (int column = left; column < left + view.width; ++column) {
        const int cell = row * board.width() + column;
        const std::string number = board[cell] == 0 ? "" : std::to_string(board[cell]);
        if (colour_) line += background(colour_at(board, cell)) + ' ';
        line.append(digits_ - number.size(), ' ').append(number).push_back(' ');
      }
    }
    return lines;
  }

  /// Two dots a character. A board with more tiles than there are dots is sampled evenly.
  [[nodiscard]] Lines as_dots(const Board<>& board, Shape room) const {
    const int stride =
        1 + std::max((board.width() - 1) / room.width, (board.height() - 1) / (2 * room.height));
    Lines lines;
    for (int row = 0; row < board.height(); row += 2 * stride) {
      std::string& line = lines.emplace_back();
      for (int cell = row * board.width(); cell < (row + 1) * board.width(); cell += stride) {
        const int below = cell + stride * board.width();
        if (below < board.cells()) line += background(colour_at(board, below));
        line +=
            foreground(colour_at(board, cell)) + "\xe2\x96\x80";  // The upper half block, in UTF-8.
      }
    }
    return lines;
  }

  [[nodiscard]] tiles::Colour colour_at(const Board<>& board, int cell) const {
    const auto tile = static_cast<std::size_t>(board[cell]);
    return tile == 0 ? dark : tiles::home_colour(board.shape(), homes_[tile]);
  }

  [[nodiscard]] std::string foreground(tiles::Colour colour) const {
    return "\x1b[38" + code(colour);
  }
  [[nodiscard]] std::string background(tiles::Colour colour) const {
    return "\x1b[48" + code(colour);
  }

  [[nodiscard]] std::string code(tiles::Colour colour) const {
    std::string exact = ";2";
    int in_cube = 0;  // The 256-colour palette has 6 levels a channel: 0, 95, 135 ... 255.
    for (const int channel : colour) {
      exact.append(";").append(std::to_string(channel));
      in_cube = 6 * in_cube + (channel < 48 ? 0 : std::max((channel - 35) / 40, 1));
    }
    return (full_colour_ ? exact : ";5;" + std::to_string(16 + in_cube)) + 'm';
  }

  std::vector<int> homes_;
  std::size_t digits_;
  bool colour_;
  bool full_colour_;
};

/// Lines of the terminal that are drawn over and over.
class Screen {
 public:
  explicit Screen(bool colour) : line_end_(std::string(colour ? plain_text : "") + "\x1b[K\n") {}
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  // Ctrl-C makes a terminal drop the output that it still holds, which may be the end of a frame.
  ~Screen() { write(line_end_.substr(0, line_end_.size() - 1).append(show_cursor)); }

  /// False if the terminal has gone.
  bool show(const Lines& lines) {
    std::string frame = std::string(hide_cursor) + '\r';
    if (height_ > 0) frame += "\x1b[" + std::to_string(height_) + 'A';
    for (const std::string& line : lines) frame += line + line_end_;
    height_ = lines.size();
    return write(frame.append("\x1b[J").append(show_cursor));
  }

 private:
  static bool write(const std::string& text) {
    return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
           std::fflush(stdout) == 0;
  }

  std::string line_end_;
  std::size_t height_ = 0;
};

/// Plays `length` steps. `advance(board, i)` makes step i, and `caption(made)` stands below the
/// board.
bool play_in_place(Board<> board, const tiles::Goal& goal, std::size_t length, double rate,
                   const wend::StopToken& stop,
                   const std::function<void(Board<>&, std::size_t)>& advance,
                   const std::function<std::string(std::size_t)>& caption) {
  const bool colour = environment("NO_COLOR").empty();
  const Painter painter(goal.board(board.shape()), colour);
  Screen screen(colour);
  const Timer clock;
  for (std::size_t made = 0;;) {
    const Shape room = room_for_board();
    Lines lines = painter.draw(board, room);
    lines.push_back(caption(made).substr(0, static_cast<std::size_t>(room.width)));
    if (!screen.show(lines)) throw wend::Error("cannot write to the terminal");
    if (made == length) return true;

    // The clock sets the pace, so a slow terminal skips frames and still ends on time.
    std::size_t due = made;
    while (due == made) {
      std::this_thread::sleep_for(std::chrono::milliseconds(25));
      if (stop.stop_requested()) return false;
      due = static_cast<std::size_t>(std::min(clock.seconds() * rate, static_cast<double>(length)));
    }
    for (; made < due; ++made) advance(board, made);
  }
}

}  // namespace

bool can_animate() { return os::screen_size(os::standard_output).has_value(); }

bool animate(const Board<>& start, std::span<const tiles::Move> moves, const tiles::Goal& goal,
             const AnimationOptions& options) {
  play(start, moves);
  const double usual_rate = std::max(4.0, static_cast<double>(moves.size()) / 20);
  return play_in_place(
      start, goal, moves.size(),
      options.moves_per_second > 0 ? options.moves_per_second : usual_rate, options.stop,
      [&](Board<>& board, std::size_t at) { board.move(moves[at]); },
      [&](std::size_t made) {
        const std::string text =
            "Move " + std::to_string(made) + " of " + std::to_string(moves.size());
        return made == 0 ? text
                         : text + ": " + to_letters(moves.subspan(made - 1, 1), options.moves_of);
      });
}

bool animate(const Board<>& start, std::span<const tiles::ReplayStep> steps,
             const tiles::Goal& goal, const AnimationOptions& options) {
  std::size_t moves = 0;
  return play_in_place(
      start, goal, steps.size(), options.moves_per_second > 0 ? options.moves_per_second : 4,
      options.stop,
      [&](Board<>& board, std::size_t at) {
        steps[at].apply(board, start);
        moves += steps[at].move ? 1U : 0U;
      },
      [&](std::size_t made) {
        std::string text = "Step " + std::to_string(moves);
        if (made == 0) return text;
        const tiles::ReplayStep& step = steps[made - 1];
        if (step.move) text += ": " + to_letters({&*step.move, 1}, options.moves_of);
        return step.note.empty() ? text : text + " (" + step.note + ")";
      });
}

}  // namespace cli
