// The size of a state space, by formula and by search.
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "support/output.hpp"
#include "support/progress.hpp"
#include "wend-walk/study.hpp"
#include "wend/strategies/layers.hpp"
#include "wend/tiles/puzzle.hpp"
#include "wend/tiles/state_count.hpp"

namespace walk {
namespace {

struct ProgressObserver {
  void on_progress(const wend::Progress& progress) {
    line.show(cli::brief_count(static_cast<double>(progress.stats.enqueued)) + " states");
  }
  cli::ProgressLine line;
};

cli::Exit print_layers(const Request& request, wend::tiles::Shape shape,
                       const wend::tiles::Goal& goal) {
  const wend::tiles::Puzzle<> puzzle(shape, goal);
  const wend::Layers layers =
      wend::count_layers(puzzle, puzzle.goal(), request.limits, ProgressObserver{});
  cli::Table table(request.format);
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

cli::Exit print_total(const Request& request, wend::tiles::Shape shape) {
  const cli::Timer timer;
  const std::optional<std::string> states = wend::tiles::state_count(shape, request.limits);
  if (!states) {
    explain(limit_behind_failure(timer, request.limits));
    return cli::Exit::limit;
  }
  if (request.format == cli::Format::text) {
    cli::print(*states);
    cli::print("\n");
  } else {
    // As text in JSON, where a number past 2^53 would be read wrongly.
    cli::Table(request.format).print({{"size", to_string(shape)}, {"states", *states}});
  }
  return cli::Exit::ok;
}

}  // namespace

cli::Exit count_states(Request& request) {
  if (request.boards.shape && request.boards.arguments.empty()) {
    const wend::tiles::Shape shape = *request.boards.shape;
    return request.layers ? print_layers(request, shape, request.boards.goal())
                          : print_total(request, shape);
  }
  const cli::PlacedBoard given =
      cli::one_instance(request.boards, request.seed, request.limits.max_bytes);
  return request.layers ? print_layers(request, given.board.shape(), given.goal)
                        : print_total(request, given.board.shape());
}

}  // namespace walk
