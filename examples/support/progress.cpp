#include "support/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>

#include "support/output.hpp"

namespace cli {

void ProgressLine::show(const std::string& label, std::optional<double> share) {
  if (clock_.seconds() < due_) return;
  due_ = clock_.seconds() + 0.09;
  winsize window{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0) return;

  std::string line;
  if (share) {
    const auto percent = static_cast<std::size_t>(100 * std::clamp(*share, 0.0, 1.0));
    line.append("[").append(percent / 5, '#').append(20 - percent / 5, '.').append("] ");
    line.append(std::to_string(percent)).append("% ");
  }
  // A line that wraps could not be redrawn.
  show_status(line.append(label).substr(0, window.ws_col > 1 ? window.ws_col - 1U : 79U));
}

void ProgressLine::clear() const { show_status({}); }

}  // namespace cli
