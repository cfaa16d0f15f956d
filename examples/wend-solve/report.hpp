// What wend-solve says about each board, and about them all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/program.hpp"
#include "wend-solve/request.hpp"
#include "wend/core/result_summary.hpp"
#include "wend/tiles/analysis/all_shortest.hpp"

namespace solving {

/// What one method made of one board.
struct Outcome {
  wend::tiles::Answer answer;
  std::optional<wend::tiles::AllShortest> all;
};

class Report {
 public:
  /// The request must outlive the report.
  explicit Report(const Request& request);

  /// Call it before each entry of the input, be it a board or not.
  void next_index() { ++index_; }
  /// Prints the outcome, and gives the exit code that it calls for.
  cli::Exit add(const cli::PlacedBoard& given, std::size_t method, const Outcome& outcome);
  /// For a board that could not be read or tried.
  cli::Exit add_invalid(const std::string& cause, const std::string& title);
  /// In text, after several boards or methods.
  void print_summary() const;

 private:
  struct Totals {
    wend::ResultSummary results;
    /// What ran, or `auto` if that was not the same on every board.
    std::string strategy;
    std::string heuristic;
  };

  void add_to_totals(std::size_t method, const wend::tiles::Answer& answer);
  [[nodiscard]] cli::Row row_of(const cli::PlacedBoard& given, const Outcome& outcome) const;
  void print_text(const cli::PlacedBoard& given, const Outcome& outcome);

  const Request* request_;
  cli::Table table_;
  std::vector<Totals> totals_;
  std::uint64_t index_ = 0;
  bool has_text_ = false;
};

/// As in "5 moves, proved shortest".
std::string describe(const wend::tiles::Answer& answer);
/// For the page: why an answer has no solution.
std::string why_unsolved(const cli::PlacedBoard& given, const wend::tiles::Answer& answer,
                         const Request& request);
/// As in "astar with manhattan".
std::string method_name(const wend::tiles::Answer& answer);
/// For the progress line.
std::string describe(const wend::Progress& progress);

}  // namespace solving
