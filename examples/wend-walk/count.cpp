// The size of a state space, by formula and by search.
#include <cstddef>
#include <cstdint>

#include "support/output.hpp"
#include "support/progress.hpp"
#include "wend-walk/study.hpp"
#include "wend/strategies/layers.hpp"
#include "wend/tiles/puzzle.hpp"
#include "wend/tiles/state_count.hpp"

namespace walk {
namespace {

struct Watcher {
  void on_progress(const wend::Progress& progress) {
    line.show(cli::brief_count(static_cast<double>(progress.stats.enqueued)) + " states");
  }
  cli::ProgressLine line;
};

cli::Exit print_layers(const Request& request, wend::tiles::Shape shape) {
  const wend::tiles::Puzzle<> puzzle(shape, request.boards.goal());
  const wend::Layers layers = wend::count_layers(puzzle, puzzle.goal(), request.limits, Watcher{});
  Table table(request.format);
  std::uint64_t total = 0;
  for (std::size_t distance = 0; distance < layers.sizes.size(); ++distance) {
    total += layers.sizes[distance];
    table.print({{"distance", distance}, {"states", layers.sizes[distance]}, {"total", total}});
  }
  if (!layers.stopped_by) return cli::Exit::ok;
  cli::flush();
  explain(*layers.stopped_by);
  return cli::Exit::limit;
}

}  // namespace

cli::Exit count_states(Request& request) {
  const wend::tiles::Shape shape = request.boards.shape && request.boards.arguments.empty()
                                       ? *request.boards.shape
                                       : cli::one_board(request.boards, request.seed).shape();
  if (request.layers) return print_layers(request, shape);
  // As text in JSON, where a number past 2^53 would be read wrongly.
  const std::string states = wend::tiles::state_count(shape);
  if (request.format == Format::text) {
    cli::print(states + '\n');
  } else {
    Table(request.format).print({{"size", to_string(shape)}, {"states", states}});
  }
  return cli::Exit::ok;
}

}  // namespace walk
