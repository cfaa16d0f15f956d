// Finds the moves in a text.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wend/tiles/io/decode.hpp"
#include "wend/tiles/io/words.hpp"
#include "wend/tiles/move.hpp"

namespace wend::detail::io {

// In the order of `Move`.
inline constexpr std::array<std::string_view, 4> arrows{"\xE2\x86\x91", "\xE2\x86\x93",
                                                        "\xE2\x86\x90", "\xE2\x86\x92"};

/// A label, as in `Length: 5` or `"moves":`, begins a section. Where one is called moves, solution
/// or path, the rest of the text does not count, so that a solver's whole output can be read.
class MoveParser {
 public:
  /// Throws `Fault`.
  std::vector<tiles::Move> parse(tiles::TextSource source) {
    LineDecoder lines(std::move(source));
    for (std::size_t idle = 0; const auto text = lines.next();) {
      const std::size_t before = total_;
      place_of_ = {lines.line_number(), text->data()};
      for_each_part(without_comment(*text), [&](std::string_view part) { read_part(part); });
      idle = total_ == before ? idle + 1 : 0;
      // Boards may follow a solution at any length.
      if (idle > most_lines_of_text && !chosen_) throw Fault{{}, "there are no moves in the text"};
    }
    end_section();
    if (chosen_) return std::move(*chosen_);
    if (first_fault_) throw std::move(*first_fault_);
    return std::move(unnamed_);
  }

 private:
  struct Section {
    bool is_named = false;
    bool is_skipped = false;
    Place place{};
    std::vector<tiles::Move> moves{};
    std::optional<Fault> fault{};
  };

  void read_part(std::string_view part) {
    const std::size_t mark = part.substr(0, longest_word).find_first_of(":=");
    if (mark != part.npos && !is_list_of_moves(part.substr(0, mark))) {
      end_section();
      const std::string_view name = first_word(part.substr(0, mark));
      section_.is_named = is_word(name, {"moves", "solution", "path", "actions"});
      section_.place = place_of_(part.data());
      part.remove_prefix(mark + 1);
      const bool is_count = section_.is_named && is_digits(trimmed(part, " \t,}"));
      if (is_count && !first_fault_)
        first_fault_ = {section_.place, "this counts moves but lists none"};
      section_.is_skipped = is_count || (chosen_ && !section_.is_named);
    }
    if (section_.is_skipped || section_.fault) return;
    // A list may number its moves.
    const std::string_view bare = trimmed(part);
    const std::size_t digits = std::min(bare.find_first_not_of("0123456789"), bare.size());
    if (digits > 0 && digits < bare.size() && is_in(bare[digits], ".):"))
      part = bare.substr(digits + 1);
    read_moves(part);
  }

  /// So that a stray colon does not make a label of the moves before it.
  static bool is_list_of_moves(std::string_view text) {
    const std::string_view word = first_word(text);
    return word.find_first_not_of("UDLRudlr") == word.npos ||
           is_word(word, {"up", "down", "left", "right"});
  }

  void end_section() {
    Section section = std::exchange(section_, {});
    if (section.is_skipped) return;
    if (!section.is_named) {
      if (!first_fault_) first_fault_ = std::move(section.fault);
      if (unnamed_.empty()) return unnamed_.swap(section.moves);
      unnamed_.insert(unnamed_.end(), section.moves.begin(), section.moves.end());
      return;
    }
    if (section.fault) throw std::move(*section.fault);
    if (chosen_) throw Fault{section.place, "a second list of moves begins; give only one"};
    chosen_ = std::move(section.moves);
  }

  void read_moves(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t size = take_move(text.substr(at));
      if (size == 0 && !ends_word(text[at]) && !is_in(text[at], "-.")) {
        std::size_t end = at;
        section_.fault = {
            place_of_(&text[at]),
            in_quotes(next_word(text, end)) +
                " is not a move; write U, D, L and R, their names, or runs such as R2"};
        return;
      }
      at += std::max<std::size_t>(size, 1);
    }
  }

  /// Takes a move and its count from the start of the text, and gives their size; 0 if none.
  std::size_t take_move(std::string_view text) {
    for (std::size_t way = 0; way < 4; ++way) {
      const std::string_view name = direction_names[way];
      std::size_t size = 1;
      if (lower(text[0]) != name[0]) {
        if (!text.starts_with(arrows[way])) continue;
        size = arrows[way].size();
      } else if (text.size() > 1 && lower(text[1]) == name[1]) {
        if (!is_word(text.substr(0, name.size()), {name})) return 0;
        size = name.size();
      }
      std::size_t end = size;
      while (end < text.size() && is_digit(text[end])) ++end;
      add(static_cast<tiles::Move>(way), end == size ? 1 : number_of(text.substr(size, end - size)),
          text.substr(0, end));
      return end;
    }
    return 0;
  }

  void add(tiles::Move move, int count, std::string_view written) {
    if (count < 1 || count > tiles::max_side) {
      throw Fault{place_of_(written.data()), in_quotes(written) +
                                                 " is no run: a run has from 1 to " +
                                                 std::to_string(tiles::max_side) + " moves"};
    }
    total_ += static_cast<std::size_t>(count);
    if (total_ > tiles::max_moves) {
      throw Fault{place_of_(written.data()),
                  "a list has at most " + std::to_string(tiles::max_moves) + " moves"};
    }
    if (count == 1) return section_.moves.push_back(move);
    section_.moves.insert(section_.moves.end(), static_cast<std::size_t>(count), move);
  }

  PlaceCounter place_of_;
  Section section_;
  std::optional<std::vector<tiles::Move>> chosen_;
  std::vector<tiles::Move> unnamed_;
  std::optional<Fault> first_fault_;
  std::size_t total_ = 0;
};

}  // namespace wend::detail::io
