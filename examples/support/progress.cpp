#include "support/progress.hpp"

#include <algorithm>
#include <cstddef>

#include "support/output.hpp"
#include "support/system.hpp"

namespace cli {

void ProgressLine::show(const std::string& label, std::optional<double> share) {
  if (clock_.seconds() < due_) return;
  due_ = clock_.seconds() + 0.09;
  const auto screen = os::screen_size(os::standard_error);
  if (!screen) return;

  std::string line;
  if (share) {
    const auto percent = static_cast<std::size_t>(100 * std::clamp(*share, 0.0, 1.0));
    line.append("[").append(percent / 5, '#').append(20 - percent / 5, '.').append("] ");
    line.append(std::to_string(percent)).append("% ");
  }
  // A line that wraps could not be redrawn.
  const int room = screen->columns > 1 ? screen->columns - 1 : 79;
  show_status(line.append(label).substr(0, static_cast<std::size_t>(room)));
}

void ProgressLine::clear() const { show_status({}); }

}  // namespace cli
