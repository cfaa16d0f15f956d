// The options that several programs share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "support/options.hpp"
#include "support/table.hpp"
#include "wend/core/limits.hpp"
#include "wend/core/result.hpp"
#include "wend/tiles/move.hpp"

namespace cli {

/// The seed that was given, or else one chosen when it is first needed.
class Seed {
 public:
  void add_to(Options& options);
  std::uint64_t value();
  [[nodiscard]] std::optional<std::uint64_t> given() const { return seed_; }
  /// Takes up an earlier run's seed, unless one was given.
  void resume(std::uint64_t earlier);
  /// Tells the user, once, a seed that was chosen.
  void report();

 private:
  std::optional<std::uint64_t> seed_;
  bool is_news_ = false;
};

void add_threads(Options& options, int& threads);
/// Both make the limits obey Ctrl-C as well.
void add_memory_limit(Options& options, wend::Limits& limits);
void add_limits(Options& options, wend::Limits& limits);
void add_moves_of(Options& options, wend::tiles::MovesOf& moves_of);
void add_json(Options& options, bool& json);
/// --csv and --json.
void add_formats(Options& options, Format& format);

/// Which limit ended some work, and the option that sets it.
std::string why_stopped(wend::Status status, const wend::Limits& limits);

}  // namespace cli
