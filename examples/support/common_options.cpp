#include "support/common_options.hpp"

#include <random>
#include <string>
#include <utility>

#include "support/output.hpp"
#include "support/signals.hpp"

namespace cli {

constexpr const char* json_help = "Print one JSON object a line";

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

void Seed::resume(std::uint64_t earlier) {
  if (seed_) return;
  seed_ = earlier;
  is_news_ = true;
}

void Seed::report() {
  const std::uint64_t seed = value();
  if (std::exchange(is_news_, false)) message("using --seed " + std::to_string(seed));
}

void add_threads(Options& options, int& threads) {
  constexpr int most_threads = 1024;
  options.number("--threads", "T", threads, 0, most_threads,
                 "Use T threads (default 0: all cores)");
}

void add_memory_limit(Options& options, wend::Limits& limits) {
  limits.stop = stop_token();
  options.bytes(
      "--memory-limit", limits.max_bytes,
      "As in 512M (default " + brief_bytes(limits.max_bytes) + ": half of what it may use)");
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

void add_json(Options& options, bool& json) { options.flag("--json", json, json_help); }

void add_formats(Options& options, Format& format) {
  options.flag(
      "--csv", [&format] { format = Format::csv; }, "Print a header and comma-separated rows");
  options.flag("--json", [&format] { format = Format::json; }, json_help);
  options.exclude({"--csv"}, {"--json"});
}

std::string why_stopped(wend::Status status, const wend::Limits& limits) {
  switch (status) {
    case wend::Status::node_limit:
      return "stopped at the node limit of " + grouped(limits.max_expanded) + "; see --node-limit";
    case wend::Status::time_limit:
      return "stopped at the time limit of " + brief_seconds(limits.max_seconds) +
             "; see --time-limit";
    case wend::Status::memory_limit:
      return "stopped at the memory limit of " + brief_bytes(limits.max_bytes) +
             ", or where the system gave no more; see --memory-limit";
    case wend::Status::cancelled: return "interrupted";
    default: return "the search gave up";
  }
}

}  // namespace cli
