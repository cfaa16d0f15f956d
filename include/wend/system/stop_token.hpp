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

namespace detail {
template <class Callback>
using StopCallback = std::stop_callback<Callback>;
}  // namespace detail

}  // namespace wend

#else

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

namespace wend {
namespace detail {

struct StopState {
  std::atomic<bool> requested = false;
  std::mutex mutex;  // Guards the callbacks, also while they run.
  std::list<std::function<void()>> callbacks;
};

template <class Callback>
class StopCallback;

}  // namespace detail

class StopToken {
 public:
  StopToken() = default;

  [[nodiscard]] bool stop_requested() const noexcept { return state_ && state_->requested; }
  [[nodiscard]] bool stop_possible() const noexcept { return state_ != nullptr; }
  bool operator==(const StopToken&) const = default;

 private:
  friend class StopSource;
  template <class Callback>
  friend class detail::StopCallback;

  std::shared_ptr<detail::StopState> state_;
};

class StopSource {
 public:
  StopSource() { token_.state_ = std::make_shared<detail::StopState>(); }

  [[nodiscard]] StopToken get_token() const noexcept { return token_; }
  [[nodiscard]] bool stop_requested() const noexcept { return token_.stop_requested(); }
  [[nodiscard]] bool stop_possible() const noexcept { return token_.stop_possible(); }

  /// True for the first request.
  bool request_stop() const noexcept {
    if (!stop_possible() || token_.state_->requested.exchange(true)) return false;
    const std::scoped_lock lock(token_.state_->mutex);
    for (const auto& callback : token_.state_->callbacks) callback();
    return true;
  }

 private:
  StopToken token_;
};

namespace detail {

/// While it lives, a request to stop calls the callback, perhaps twice. That must not make or
/// destroy another `StopCallback` of the same source.
template <class Callback>
class StopCallback {
 public:
  StopCallback(const StopToken& token, Callback callback) : state_(token.state_) {
    if (!state_) return;
    const std::scoped_lock lock(state_->mutex);
    place_ = state_->callbacks.emplace(state_->callbacks.end(), std::move(callback));
    if (state_->requested) (*place_)();
  }
  StopCallback(const StopCallback&) = delete;
  StopCallback& operator=(const StopCallback&) = delete;
  ~StopCallback() {
    if (!state_) return;
    const std::scoped_lock lock(state_->mutex);
    state_->callbacks.erase(place_);
  }

 private:
  std::shared_ptr<StopState> state_;
  std::list<std::function<void()>>::iterator place_;
};

}  // namespace detail
}  // namespace wend

#endif
