// When a search next looks at its limits.
//
// Reading the clock costs as much as a quick expansion, so a search looks only after many. If its
// expansions slowed down meanwhile it would look far too late. So a request to stop, and a thread
// that sleeps until the deadline, each bring the next look forward to now.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>

#include "wend/system/error.hpp"
#include "wend/system/os.hpp"
#include "wend/system/stop_token.hpp"

namespace wend::detail {

class CheckTrigger {
 public:
  CheckTrigger() = default;
  /// A copy is due at once, and watches nothing.
  CheckTrigger(const CheckTrigger& /*other*/) noexcept {}
  CheckTrigger& operator=(const CheckTrigger& other) noexcept {
    if (this != &other) reset();
    return *this;
  }
  ~CheckTrigger() = default;

  [[nodiscard]] bool is_due(std::uint64_t expanded) const {
    return expanded >= due_at_.load(std::memory_order_relaxed);
  }
  [[nodiscard]] bool has_fired() const { return is_due(0); }
  void fire() { due_at_.store(0, std::memory_order_relaxed); }
  /// Look at the limits after this call and not before, or a firing in between would be lost.
  void set(std::uint64_t expanded) { due_at_.exchange(expanded); }

  void fire_on(const StopToken& stop) {
    if (on_stop_ || !stop.stop_possible()) return;
    on_stop_ = std::make_unique<StopCallback<Fire>>(stop, Fire{this});
  }

  /// Does nothing if a timer was asked for since `reset`. The system may refuse its thread.
  [[gnu::cold]] void fire_after(double seconds) {
    if (timer_asked_ || !os::has_threads) return;
    timer_asked_ = true;
    WEND_DETAIL_TRY {
      timer_ = std::make_unique<Timer>(Fire{this}, seconds);
    } WEND_DETAIL_CATCH(const std::exception&) {  // NOLINT(bugprone-empty-catch): `has_timer` tells
    }
  }
  [[nodiscard]] bool has_timer() const { return timer_ != nullptr; }

  /// Stops watching, and is due at once.
  void reset() {
    timer_.reset();
    on_stop_.reset();
    timer_asked_ = false;
    fire();
  }

 private:
  struct Fire {
    CheckTrigger* trigger;
    void operator()() const { trigger->due_at_.store(0); }
  };

  class Timer {
   public:
    Timer(Fire fire, double seconds) : thread_([=, this] { wait(fire, seconds); }) {}
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() {
      {
        const std::scoped_lock lock(mutex_);
        cancelled_ = true;
      }
      changed_.notify_one();
      thread_.join();
    }

   private:
    /// Goes on firing until it is cancelled, as the search's clock may have been put back.
    void wait(Fire fire, double seconds) {
      constexpr double longest = 1e6;  // The clock's own type cannot hold every double.
      constexpr double again = 0.001;
      std::unique_lock lock(mutex_);
      for (std::chrono::duration<double> pause(seconds < longest ? seconds : longest);
           !changed_.wait_for(lock, pause, [&] { return cancelled_; });) {
        fire();
        if (seconds < longest) pause = std::chrono::duration<double>(again);
      }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    bool cancelled_ = false;
    std::thread thread_;
  };

  std::atomic<std::uint64_t> due_at_ = 0;  // A count of expansions.
  std::unique_ptr<StopCallback<Fire>> on_stop_;
  std::unique_ptr<Timer> timer_;
  bool timer_asked_ = false;
};

}  // namespace wend::detail
