#pragma once

#include <optional>
#include <string>

#include "support/timer.hpp"

namespace cli {

/// A line on standard error that is redrawn in place: only on a terminal, and only once the work
/// has lasted half a second.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  /// With a bar where the finished share is known.
  void show(const std::string& label, std::optional<double> share = std::nullopt);
  void clear() const;

 private:
  Timer clock_;
  double due_ = 0.5;
};

}  // namespace cli
