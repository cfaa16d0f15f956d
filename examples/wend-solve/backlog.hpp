#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/boards.hpp"
#include "support/program.hpp"
#include "wend/system/error.hpp"

namespace solving {

/// Reads some way ahead, so that the solver can weigh a whole batch against the set-up of tables.
class Backlog {
 public:
  /// A board; or its title, and why there is none in its place.
  struct Entry {
    cli::PlacedBoard given;
    std::string error;
  };

  explicit Backlog(cli::BoardStream stream) : stream_(std::move(stream)) {}

  /// Calls `announce(given)` as each is read. Never waits for input while it holds a board.
  template <class Announce>
  std::optional<Entry> next(const Announce& announce) {
    while (!ended_ && (entries_.empty() || (weight_ < most_weight && stream_.is_ready()))) {
      try {
        std::optional<cli::PlacedBoard> given = stream_.next();
        ended_ = !given;
        if (ended_) break;
        announce(*given);
        entries_.push_back({std::move(*given), {}});
      } catch (const wend::Error& error) {
        entries_.push_back({{}, error.what()});
        entries_.back().given.title = stream_.title();
      } catch (const cli::Quit&) {
        ended_ = true;  // A signal ended the wait for input. The pictures are still to be written.
        break;
      }
      weight_ += weight_of(entries_.back());
    }
    if (entries_.empty()) return std::nullopt;
    weight_ -= weight_of(entries_.front());
    Entry entry = std::move(entries_.front());
    entries_.pop_front();
    return entry;
  }

  /// The boards that it holds, up to the first error.
  std::vector<cli::PlacedBoard> take_boards() {
    std::vector<cli::PlacedBoard> boards;
    for (; !entries_.empty() && entries_.front().error.empty(); entries_.pop_front()) {
      weight_ -= weight_of(entries_.front());
      boards.push_back(std::move(entries_.front().given));
    }
    return boards;
  }

 private:
  /// In cells, of four bytes each.
  static constexpr std::size_t most_weight = 1 << 18;

  static std::size_t weight_of(const Entry& entry) {
    return entry.given.board.tiles().size() + 32 +
           (entry.given.title.size() + entry.error.size()) / 4;
  }

  cli::BoardStream stream_;
  std::deque<Entry> entries_;
  std::size_t weight_ = 0;
  bool ended_ = false;
};

}  // namespace solving
