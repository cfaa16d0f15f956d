// The ways to watch moves: in the terminal, or in a page.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "support/boards.hpp"
#include "support/files.hpp"
#include "support/options.hpp"
#include "support/program.hpp"
#include "wend/tiles/move.hpp"
#include "wend/tiles/pictures/replay_step.hpp"

namespace wend::tiles {
class HtmlPage;
}

namespace cli {

/// With a capital and a full stop.
std::string sentence(std::string clause);
/// The `reason` for an unsolvable board.
std::string unsolvable_in_words(const PlacedBoard& given);

/// --animate, --speed and --html.
class Pictures {
 public:
  void add_to(Options& options);
  /// Before any work. Throws `wend::Error` if they cannot be shown, and adds the page to `files`.
  /// The page may take `max_bytes`, together with the moves that are being added.
  void prepare(GivenOptions& given, CommandFiles& files, wend::tiles::MovesOf moves_of,
               std::uint64_t max_bytes);
  [[nodiscard]] bool animates() const { return animates_; }
  [[nodiscard]] bool has_page() const { return page_ != nullptr; }
  [[nodiscard]] bool is_wanted() const { return animates_ || !page_file_.empty(); }
  /// The memory that the page holds now.
  [[nodiscard]] std::uint64_t bytes() const { return page_bytes_; }

  /// Plays legal moves, and keeps them for the page. Call one of these once for each board of the
  /// input. `result` is as in "5 moves, proved shortest". `reason` has sentences on why the goal is
  /// not reached, which the page follows with the goal.
  void add(const PlacedBoard& given, std::span<const wend::tiles::Move> moves,
           const std::string& result, const std::string& reason = {});
  void add_unsolved(const PlacedBoard& given, const std::string& result, const std::string& reason);
  void add_invalid(const std::string& cause, const std::string& title);

  /// For a walk, of which the page may hold more than is played.
  void add_steps(const PlacedBoard& given, std::span<const wend::tiles::ReplayStep> steps,
                 const std::string& result);
  void play_steps(const PlacedBoard& given, std::span<const wend::tiles::ReplayStep> steps) const;

  /// Writes the page. Not `ok` if a board was left out of it.
  [[nodiscard]] Exit finish() const;

 private:
  [[nodiscard]] bool has_room(std::uint64_t bytes, std::uint64_t passing_bytes) const;
  void add_message(const std::string& caption);
  void add_to_page(const PlacedBoard& given, const std::string& result, std::uint64_t move_bytes,
                   std::uint64_t passing_bytes, const std::function<void(const std::string&)>& add);

  bool animates_ = false;
  double speed_ = 0;
  std::string page_file_;
  wend::tiles::MovesOf moves_of_ = wend::tiles::MovesOf::tile;
  std::uint64_t max_bytes_ = 0;
  std::uint64_t page_bytes_ = 0;
  std::uint64_t entries_ = 0;
  bool has_board_ = false;
  bool is_full_ = false;
  std::shared_ptr<wend::tiles::HtmlPage> page_;
  Exit code_ = Exit::ok;
};

}  // namespace cli
