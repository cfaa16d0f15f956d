// Cancelling. `StopSource` and `StopToken` are `std::stop_source` and `std::stop_token` where the
// standard library has those, and otherwise stand-ins: libc++ lacks them before version 20.
//
//   wend::StopSource source;   // Any thread may call source.request_stop().
//   wend::solve(problem, start, wend::Bfs{}, {.stop = source.get_token()});
#pragma once

#include <version>

#ifdef __cpp_lib_jthread

#include <stop_token>

namespace wend {

using StopSource = std::stop_source;
using StopToken = std::stop_token;

}  // namespace wend

#else

#include <atomic>
#include <memory>

namespace wend {

class StopToken {
 public:
  StopToken() = default;

  [[nodiscard]] bool stop_requested() const noexcept { return state_ && *state_; }
  [[nodiscard]] bool stop_possible() const noexcept { return state_ != nullptr; }
  bool operator==(const StopToken&) const = default;

 private:
  friend class StopSource;

  std::shared_ptr<std::atomic<bool>> state_;
};

class StopSource {
 public:
  StopSource() { token_.state_ = std::make_shared<std::atomic<bool>>(); }

  [[nodiscard]] StopToken get_token() const noexcept { return token_; }
  [[nodiscard]] bool stop_requested() const noexcept { return token_.stop_requested(); }
  [[nodiscard]] bool stop_possible() const noexcept { return token_.stop_possible(); }

  /// True for the first request.
  bool request_stop() const noexcept { return stop_possible() && !token_.state_->exchange(true); }

 private:
  StopToken token_;
};

}  // namespace wend

#endif
