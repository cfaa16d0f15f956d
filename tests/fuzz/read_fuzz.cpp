// Whatever the bytes, the readers end, throw only `Error`, and give what reads back the same.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/tiles/io/read.hpp"
#include "wend/tiles/io/read_moves.hpp"
#include "wend/tiles/io/write.hpp"
#include "wend/tiles/play.hpp"

namespace read_fuzz {

using namespace wend::tiles;

void require(bool holds) {
  if (!holds) std::abort();
}

std::vector<std::string> read_boards(std::string_view text, std::size_t piece,
                                     std::optional<Shape> shape) {
  const std::size_t size = text.size();
  const TextSource::Read read = [&](std::span<char> buffer) {
    const std::size_t count = text.copy(buffer.data(), std::min(piece, buffer.size()));
    text.remove_prefix(count);
    return count;
  };
  BoardReader reader(TextSource(read), {.shape = shape, .pairs = size % 5 == 0});
  for (std::vector<std::string> results;;) {
    require(results.size() <= size + 2);
    std::optional<Instance> found;
    try {
      found = reader.next_instance();
    } catch (const wend::Error& error) {
      require(escaped(error.what()) == error.what());
      results.emplace_back(error.what());
      continue;
    }
    if (!found) return results;
    const Board<>* const board = &found->board;
    require(!found->goal || found->goal->fits(board->shape()));
    require(!shape || board->shape() == *shape);
    for (const std::string& form : {to_string(*board), to_rows(*board), to_json(*board)}) {
      require(parse_board(form) == *board);
    }
    results.push_back(to_string(*board));
  }
}

void read_moves(std::string_view text) {
  std::vector<Move> moves;
  try {
    moves = text.size() % 2 == 0 ? parse_moves(text) : parse_moves(text, Board<>({3, 3}));
  } catch (const wend::Error&) {
    return;
  }
  if (moves.size() < 50'000) require(parse_moves(to_letters(moves)) == moves);
  require(parse_moves(to_runs(moves, MovesOf::blank), MovesOf::blank) == moves);
}

}  // namespace read_fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace read_fuzz;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  // How the bytes arrive changes nothing.
  require(read_boards(text, size + 1, {}) == read_boards(text, 4 + size % 7, {}));
  read_boards(text, 64, Shape{1 + static_cast<int>(size % 4), 1 + static_cast<int>(size / 4 % 3)});
  read_moves(text);
  return 0;
}
