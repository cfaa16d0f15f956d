#include "support/common_options.hpp"

#include <array>
#include <random>
#include <string>
#include <string_view>
#include <utility>

#include "support/output.hpp"
#include "support/signals.hpp"
#include "wend/core/threads.hpp"

namespace cli {

void Seed::add_to(Options& options) {
  options.number("--seed", "S", seed_, 0, UINT64_MAX,
                 "Repeat a run (default: chosen, and reported)");
}

std::uint64_t Seed::value() {
  if (!seed_) {
    seed_ = std::random_device()();
    is_news_ = true;
  }
  return *seed_;
}

void Seed::report() {
  const std::uint64_t seed = value();
  if (std::exchange(is_news_, false)) message("using --seed " + std::to_string(seed));
}

void add_threads(Options& options, int& threads) {
  options.number("--threads", "T", threads, 0, wend::detail::max_threads,
                 "Use T threads (default 0: all cores)");
}

void add_memory_limit(Options& options, wend::Limits& limits) {
  limits.stop = stop_token();
  options.value(
      "--memory-limit", "SIZE",
      "As in 512M (default " + brief_bytes(limits.max_bytes) + ": half of what it may use)",
      [&limits](const std::string& text) { limits.max_bytes = parse_bytes(text); });
}

void add_limits(Options& options, wend::Limits& limits) {
  options.real("--time-limit", "SECONDS", limits.max_seconds, "Stop a search after so long");
  options.number("--node-limit", "N", limits.max_expanded, 0, UINT64_MAX,
                 "Stop a search after expanding N boards");
  add_memory_limit(options, limits);
}

void add_moves_of(Options& options, wend::tiles::MovesOf& moves_of) {
  options.choice("--moves-of", moves_of, wend::tiles::MovesOf::blank,
                 "Whose direction U, D, L and R name (default tile)");
}

void add_json(Options& options, bool& json) {
  options.flag("--json", json, "Print one JSON object a line");
}

}  // namespace cli
