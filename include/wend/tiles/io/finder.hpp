// Finds the next board among the items: which reading of its rows, and under which header.
#pragma once

#include "wend/tiles/io/header.hpp"
#include "wend/tiles/io/layout.hpp"

namespace wend::detail::io {

class BoardFinder {
 public:
  using Kind = Item::Kind;

  /// `expected` is the likely number of cells, or 0. `index` and `is_first` are the next board's.
  BoardFinder(Scanner& items, std::size_t expected, int index, bool is_first)
      : items_(&items), expected_(expected), index_(index), is_first_(is_first) {}

  /// The block that the next item begins or heads, if any. Short rows are tried as a size above a
  /// whole board, as the first rows of one, and as any other header. Failing that, those that
  /// stand out from the rows below them are a faulty header.
  std::optional<Block> find() {
    std::optional<Block> first = block_at(0, expected_);
    if (!first || first->seconds > 0) return first;
    const std::size_t cells = first->cells.size();
    const bool is_board =
        first->is_whole && cells > 1 && (first->width > 1 || has_blank(first->cells));
    if (is_board &&
        (first->ends[0] > 2 || cells == expected_ || (cells > 3 && items_->is_idle(first->to))))
      return first;
    std::optional<Block> faulty;
    std::vector<Cell> numbers;
    for (std::size_t at = 0; may_be_header(items_->peek(at), numbers.size());) {
      const Cells row = items_->peek(at).row.cells;
      numbers.insert(numbers.end(), row.begin(), row.end());
      std::optional<Block> block = block_after(at, cell_count(as_size(numbers).likely()));
      if (!block) break;
      at = block->from;
      const auto header = block->is_whole ? read_header(numbers, context_of(*block)) : std::nullopt;
      const bool is_size =
          header && header->size.is_stated() && !header->blank_cell &&
          (!header->count || (is_board && first->ends[0] == 1 && first->width > 1));
      if (is_size || (header && !is_board && (block->cells.size() > 1 || header->size.is_stated())))
        return block;
      const bool is_last = block->seconds > 0;
      const bool may_head =
          !is_board && !passed_label_ && (numbers[0].value > 0 || !block->is_whole);
      if (may_head && stands_out(row, *first, *block)) faulty = std::move(block);
      if (is_last) break;
    }
    return faulty ? std::move(faulty) : std::move(first);
  }

  HeaderContext context_of(const Block& block) {
    HeaderContext context{block.rows, block.cells.size(), index_, is_first_};
    context.is_on_its_line =
        block.from > 0 && items_->peek().place.line == block.cells[0].place.line;
    const Item* next = next_row(block.to);
    const Cells row = next != nullptr ? Cells(next->row.cells) : Cells();
    context.more_follow = next == nullptr || count<&Cell::is_blank>(row) < row.size();
    if (row.size() == 1 && next->second.cells.size() < 3) context.next_header = row[0].value;
    return context;
  }

  /// Whether the block is a last line such as `0`, `-1` or `0 0`.
  bool is_end_mark(const Block& block) {
    const std::size_t cells = block.cells.size();
    if (is_first_ || block.to > 1 || cells > 3 || items_->peek().is_list) return false;
    if (count<&Cell::is_blank>(block.cells) < cells) return false;
    const Item* next = next_row(block.to);
    return next == nullptr || next->kind == Kind::end;
  }

 private:
  static bool may_be_header(const Item& item, std::size_t numbers_before) {
    const Cells row = item.row.cells;
    const bool is_numbering = row.size() == 1 && item.place.column == 2;  // As in `[1]`.
    return !row.empty() && numbers_before + row.size() <= 3 &&
           count<&Cell::is_number>(row) == row.size() && (!item.is_list || is_numbering) &&
           !item.ends_in_slash && !item.row.is_board;
  }

  static bool stands_out(Cells row, const Block& first, const Block& below) {
    if (row.size() == 3) return first.ends.size() == 1 && below.rows && !is_full_set(row);
    return below.width > row.size() || (row.size() == 2 && row[0].value == row[1].value);
  }

  /// The first item from `at` on that is a row or ends the text; null if it has yet to arrive.
  const Item* next_row(std::size_t at) {
    for (const std::size_t limit = at + most_texts_between; at < limit && !items_->is_idle(at);
         ++at) {
      const Item& item = items_->peek(at);
      if (item.kind == Kind::row || item.kind >= Kind::failure) return &item;
    }
    return nullptr;
  }

  std::optional<Block> block_after(std::size_t at, std::size_t expected) {
    for (const std::size_t limit = ++at + most_texts_between;
         at < limit && items_->peek(at).kind < Kind::failure; ++at) {
      if (auto block = block_at(at, expected)) return block;
      passed_label_ = passed_label_ || items_->peek(at).label.role >= Role::end;
    }
    return std::nullopt;
  }

  /// The block that begins at an item, if one does. Second readings are taken where they make a
  /// whole board, and also where they make the rows of a faulty one, so that it is reported.
  std::optional<Block> block_at(std::size_t at, std::size_t expected) {
    const Item& item = items_->peek(at);
    if (item.kind != Kind::row && item.second.cells.empty()) return std::nullopt;
    Block block = laid_out(*items_, at, expected, true);
    if (item.kind == Kind::text && block.width == 2 && heads_board(block)) return std::nullopt;
    if (block.seconds == 0 || is_sound(block, expected)) return block;
    std::optional<Block> plain;
    if (item.kind == Kind::row) plain = laid_out(*items_, at, expected, false);
    return is_faulty(block, item, plain) ? block : plain;
  }

  /// Whether what was taken as a first row, such as `Level 2`, is above a gap or a whole board.
  bool heads_board(const Block& block) {
    if (!block.cells[0].is_odd()) return false;
    std::size_t at = block.from + 1;
    while (at < block.to && items_->peek(at).kind != Kind::row &&
           items_->peek(at).second.cells.empty())
      ++at;
    if (at == block.to) return false;
    if (items_->peek(at).place.line > block.cells[0].place.line + 1) return true;
    const Block below = laid_out(*items_, at, 0, true);
    return below.is_whole && below.cells.size() > 3 && has_blank(below.cells);
  }

  static bool is_faulty(const Block& block, const Item& first, const std::optional<Block>& plain) {
    if (block.width < 3 || first.kind == Kind::size) return false;
    const bool is_plain_whole = plain && plain->is_whole && plain->cells.size() > 3;
    if (block.is_packed)
      return block.seconds > 1 && is_surely_packed(block.cells) && !is_plain_whole;
    const bool has_one_blank = count<&Cell::is_blank>(block.cells) == 1;
    if (block.ends.size() == 1)
      return plain && !is_plain_whole && has_one_blank &&
             (block.width > 5 || first.second.is_board);
    return block.seconds == 1 && block.rows && (first.second.cells.empty() || has_one_blank);
  }

  /// Small boards are too easily made by chance: of `# 1 2 3`, or of a count and a size.
  bool is_sound(const Block& block, std::size_t expected) {
    const std::size_t cells = block.cells.size();
    if (!block.is_whole || cells < (block.is_packed ? 4 : 2)) return false;
    if (block.is_packed && (block.seconds < block.ends.size() || (expected > 16 && block.rows)))
      return false;
    const bool has_slash = block.rows && block.ends.size() == 1;
    if (block.is_packed && cells < 6 && !has_slash && !items_->is_idle(block.to)) {
      const Item& next = items_->peek(block.to);
      if (next.kind == Kind::row && next.second.cells.size() != block.width) return false;
    }
    if (items_->peek(block.from).kind == Kind::comment && !block.rows && cells < 9) return false;
    return block.rows || block.is_packed || cells == expected || is_square(cells);
  }

  Scanner* items_;
  std::size_t expected_;
  int index_;
  bool is_first_;
  bool passed_label_ = false;  ///< A faulty header is not held against a goal below it.
};

}  // namespace wend::detail::io
