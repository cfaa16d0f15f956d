// Finds the moves in a text.
#pragma once

#include <array>

#include "wend/tiles/io/lines.hpp"
#include "wend/tiles/io/marks.hpp"
#include "wend/tiles/io/written_moves.hpp"

namespace wend::detail::io {

/// A label, as in `Length: 5` or `"moves":`, begins a section. Where one is called moves, solution
/// or path, the others do not count, so that a solver's whole output can be read.
class MoveParser {
 public:
  MoveParser(const tiles::Board<>* start, tiles::MovesOf of) : start_(start), of_(of) {}

  std::vector<tiles::Move> parse(tiles::TextSource source, std::string_view name) {
    try {
      LineReader lines(std::move(source));
      for (std::size_t idle = 0; const auto text = lines.next();) {
        const std::size_t before = total_;
        place_of_ = {lines.place(), text->data()};
        in_comment_ = in_comment_ && lines.place().column > 1;
        if (!in_comment_) read_piece(*text, lines.place().column == 1);
        idle = total_ == before ? idle + 1 : 0;
        // Boards may follow a solution at any length.
        if (idle > most_lines_of_text && !named_) throw no_moves();
      }
      return finish();
    } catch (const SyntaxError& error) {
      throw Error(error.message(name));
    }
  }

 private:
  struct Section {
    bool is_named = false;
    bool is_skipped = false;   ///< It has the other solutions.
    Place place{};             ///< Of its label.
    bool has_letters = false;  ///< Some move is written as a letter or a word.
    Place arrow{};             ///< Of the first that points to the right.
    WrittenMoves list{};
    std::optional<SyntaxError> error{};
  };

  static SyntaxError no_moves() { return {{}, "there are no moves in the text; write none as []"}; }

  std::vector<tiles::Move> finish() {
    end_section();
    const bool has_named = named_ && !(named_->moves.empty() && named_->numbers.empty());
    if ((has_named || (named_ && states_none_)) && !unnamed_.moves.empty())
      throw SyntaxError{stray_, "these moves are outside the list; give only one"};
    if (has_named) return std::move(*named_).resolve(start_);
    if (named_ && states_none_) return {};
    if (first_error_) throw std::move(*first_error_);
    if (!unnamed_.moves.empty() || !unnamed_.numbers.empty())
      return std::move(unnamed_).resolve(start_);

    if (has_text_ && (!states_none_ || has_label_)) throw no_moves();
    return {};
  }

  void read_piece(std::string_view text, bool starts_line) {
    has_text_ = has_text_ || !trimmed(text).empty();
    for (std::size_t at = 0; (at = text.find_first_of("#/", at)) != text.npos && !in_comment_;
         ++at) {
      in_comment_ = starts_comment(text.substr(0, at), text.substr(at));
      if (in_comment_) text = text.substr(0, at);
    }
    if (starts_line) text.remove_prefix(step_size(text));
    for (std::size_t from = 0, mark = 0; (mark = text.find_first_of(":=", from)) != text.npos;) {
      const std::size_t key =
          starts_line && !is_in('"', text.substr(0, mark)) ? 0 : key_start(text.substr(0, mark));
      from = mark + 1;
      starts_line = false;
      const std::string_view label = text.substr(key, mark - key);
      if (!is_label(label)) continue;
      read_words(text.substr(0, key));
      // Each step may have labels of its own, as in `{"tile": 5, "direction": "L"}`.
      if (!is_word(trimmed(label, " \t\"'-{[,"), "move|tile|action|dir|direction"))
        start_section(label);
      text.remove_prefix(std::exchange(from, 0));
      if (!is_word(first_letters(label), "title|name")) continue;
      text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
      const std::size_t quoted = string_size(text);
      text.remove_prefix(quoted > 0 && label.starts_with('"') ? quoted : text.size());
    }
    read_words(text);
  }

  /// The size of `1.`, `2)` or `Step 3:` at the start of a line, if it numbers the next step.
  std::size_t step_size(std::string_view line) {
    const std::size_t from = std::min(line.find_first_of("0123456789"), line.size());
    const std::size_t to = from + digits_size(line.substr(from));
    const std::string_view word = trimmed(line.substr(0, from), " \t(#");
    if (to == from || to == line.size() || !is_in(line[to], ".):") || !is_word(word, "|step|move"))
      return 0;
    const int number = number_of(line.substr(from, to - from));
    const bool is_first = number <= 1 && steps_ == 0 && section_.list.moves.empty();
    if (!is_first && (steps_ == 0 || number != steps_)) return 0;
    steps_ = number + 1;
    step_start_ = total_;
    return to + 1;
  }

  static std::string_view first_letters(std::string_view text) {
    const auto from = std::find_if(text.begin(), text.end(), is_letter);
    return {from, std::find_if_not(from, text.end(), is_letter)};
  }

  /// So that a stray colon does not make a label of the moves before it.
  static bool is_label(std::string_view key) {
    const std::string_view word = first_letters(key);
    const bool is_step = is_word(word, "step|move|tile") && count_digits(key) > 0;
    return word.find_first_not_of("UDLRudlr") != word.npos && !is_step &&
           !is_word(word, "up|down|left|right");
  }

  void start_section(std::string_view label) {
    end_section();
    section_.is_named = is_word(first_letters(label), "moves|solution|path|actions");
    section_.is_skipped = named_ && is_word(first_letters(label), "solutions");
    section_.place = place_of_(label.data());
    states_none_ = states_none_ || label.ends_with("(0)");
    has_label_ = true;
  }

  void end_section() {
    Section section = std::exchange(section_, {});
    WrittenMoves& list = section.list;
    const bool is_figure = list.moves.empty() && list.numbers.size() == 1 && section.place.line > 0;
    states_none_ = states_none_ || (is_figure && list.numbers[0].value == 0);

    if (section.is_named && !is_figure) {
      if (section.error) throw std::move(*section.error);
      if (named_) throw SyntaxError{section.place, "a second list of moves begins; give only one"};
      named_ = std::move(list);
    } else if (section.error) {
      if (!first_error_) first_error_ = std::move(section.error);
    } else if (unnamed_.moves.empty() && (!is_figure || section.place.line == 0)) {
      unnamed_ = std::move(list);
      stray_ = section.place;
    } else if (!list.moves.empty()) {
      first_error_ = {section.place, "a second list of moves begins; give only one"};
    }
  }

  void read_words(std::string_view text) {
    const bool is_empty_list =
        text.find("[]") != text.npos || text.find("\"\"") != text.npos || trimmed(text) == "()";
    states_none_ = states_none_ || (is_empty_list && (section_.is_named || !has_label_));
    for (std::size_t at = 0; at < text.size() && !section_.error && !section_.is_skipped;) {
      const std::string_view rest = text.substr(at);
      std::size_t size = is_separator(rest[0]) || is_in(rest[0], "-.") ? 1 : take_move(rest);
      if (size == 0) size = take_number(rest);
      if (size == 0 && is_word(first_word(rest), "move|slide|tile|step|then|and|moves|to|the"))
        size = first_word(rest).size();
      if (size == 0) {
        section_.error = {
            place_of_(rest.data()),
            tiles::in_quotes(first_word(rest)) +
                " is not a move; write U, D, L and R, their names, or runs such as R2"};
      }
      at += size;
    }
  }

  std::size_t take_number(std::string_view text) {
    const std::size_t size = digits_size(text);
    if (size == 0) return 0;
    WrittenMoves& list = section_.list;
    if (!list.moves.empty() && list.numbers.empty() && total_ > step_start_) {
      if (const std::size_t step = step_size(text.substr(0, size + 1))) return step;
    }
    // A last remark such as `(5 moves)` may count them.
    const std::size_t length = list.moves.empty() ? list.numbers.size() : list.moves.size();
    if (length > 0 && static_cast<std::size_t>(number_of(text.substr(0, size))) == length &&
        is_word(trimmed(text.substr(size), " \t)."), "moves|steps"))
      return text.size();
    if (!named_ || section_.is_named || list.numbers.size() < 2) {
      add_to_total(1, text);
      list.numbers.push_back({place_of_(text.data()), number_of(text.substr(0, size)),
                              static_cast<std::uint32_t>(list.moves.size())});
    }
    return text.substr(size).starts_with(':') ? size + 1 : size;
  }

  /// Takes a move and its count from the start of the text, and gives their size; 0 if none.
  std::size_t take_move(std::string_view text) {
    constexpr std::array<std::string_view, 4> arrows{"\xE2\x86\x91", "\xE2\x86\x93", "\xE2\x86\x90",
                                                     "\xE2\x86\x92"};
    for (std::size_t way = 0; way < 4; ++way) {
      const std::string_view name = direction_names[way];
      if (lower(text[0]) != name[0] && !text.starts_with(arrows[way])) continue;
      std::size_t size = lower(text[0]) == name[0] ? 1 : arrows[way].size();
      if (size == 1 && text.size() > 1 && lower(text[1]) == name[1]) {
        if (!is_word(text.substr(0, name.size()), name)) return 0;
        size = name.size();
      }
      check_arrows(text, text.starts_with(arrows[way]));
      const std::size_t digits = digits_size(text.substr(size));
      const int run = digits == 0 ? 1 : number_of(text.substr(size, digits));
      if (run < 1 || run > tiles::max_side) {
        refuse(place_of_(text.data()),
               {tiles::in_quotes(text.substr(0, size + digits)), " is no run: a run has from 1 to ",
                tiles::max_side, " moves"});
      }
      add_to_total(static_cast<std::size_t>(run), text);
      for (int i = 0; i < run; ++i)
        section_.list.moves.push_back(as_written(static_cast<tiles::Move>(way), of_));
      return size + digits;
    }
    return 0;
  }

  /// In `left → down`, the arrow may be a move or may lead to the next.
  void check_arrows(std::string_view text, bool is_arrow) {
    section_.has_letters = section_.has_letters || !is_arrow;
    if (arrow_size(text) > 0 && section_.arrow.line == 0) section_.arrow = place_of_(text.data());
    if (section_.arrow.line == 0 || !section_.has_letters || section_.error) return;
    section_.error = {section_.arrow,
                      "this arrow has two readings, a move to the right and a sign between moves; "
                      "write R for a move, or a comma between moves"};
  }

  void add_to_total(std::size_t moves, std::string_view text) {
    total_ += moves;
    // A solver's output states a few figures beside its moves.
    if (section_.list.moves.size() + moves > tiles::max_moves || total_ > 2 * tiles::max_moves) {
      refuse(place_of_(text.data()), {"a list has at most ", tiles::max_moves, " moves"});
    }
  }

  const tiles::Board<>* start_;
  tiles::MovesOf of_;
  PlaceCounter place_of_;
  Section section_;
  std::optional<WrittenMoves> named_;
  WrittenMoves unnamed_;
  std::optional<SyntaxError> first_error_;
  Place stray_;

  std::size_t total_ = 0;
  std::size_t step_start_ = 0;  ///< `total_` as the last step began.
  int steps_ = 0;               ///< The number that the next step must have; 0 before the first.
  bool in_comment_ = false;
  bool has_text_ = false;
  bool has_label_ = false;
  bool states_none_ = false;  ///< As `[]` and `Length: 0` do.
};

}  // namespace wend::detail::io
