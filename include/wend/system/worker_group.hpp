// The one place where wend shares work among threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "wend/system/error.hpp"
#include "wend/system/function_ref.hpp"
#include "wend/system/machine.hpp"
#include "wend/system/stopwatch.hpp"
#include "wend/system/when_called.hpp"

namespace wend::detail {

inline constexpr int max_threads = 1024;

/// The number of threads that an option asks for: 0 means every core.
inline int thread_count(int requested) {
  if (requested < 0 || requested > max_threads) {
    fail(Error("the number of threads must be from 0 (all cores) to " +
               std::to_string(max_threads)));
  }
  if (!os::has_threads) return 1;
  if (requested > 0) return requested;
  static const std::uint64_t quota = container_cores().value_or(max_threads);
  const int cores =
      os::process_cores().value_or(static_cast<int>(std::thread::hardware_concurrency()));
  const auto most = static_cast<int>(std::min<std::uint64_t>(quota, max_threads));
  return std::clamp(cores, 1, most);
}

/// A thread pool. The thread that calls it is worker 0; the others start when they are first
/// needed, and last as long as the group. One call runs at a time.
///
/// The system may refuse a thread, and one that wakes late is left out. So workers must take their
/// work from a common supply, and never by their index.
class WorkerGroup {
 public:
  using Work = FunctionRef<void(int worker)>;

  /// 0 means every core. Fewer than that where their stacks, of some 8 MiB of address space each,
  /// would take more than a quarter of what the process may use.
  static int size_for(int threads) {
    const std::uint64_t fit = std::max<std::uint64_t>(default_max_bytes() >> 24, 1);
    return static_cast<int>(std::min(static_cast<std::uint64_t>(thread_count(threads)), fit));
  }

  explicit WorkerGroup(int threads) : size_(size_for(threads)) {}
  WorkerGroup(const WorkerGroup&) = delete;
  WorkerGroup& operator=(const WorkerGroup&) = delete;
  ~WorkerGroup() {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
    }
    work_posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  [[nodiscard]] int size() const { return size_; }

  /// Calls `work(worker)` on up to `most` workers. Once all have returned, rethrows the first
  /// exception.
  template <WhenCalled = when_called>
  void run(std::size_t most, Work work) {
    const std::size_t wanted = std::clamp<std::size_t>(most, 1, static_cast<std::size_t>(size_));
    failed_ = false;
    if (wanted == 1) return work(0);
    start_threads(wanted - 1);
    {
      const std::scoped_lock lock(mutex_);
      work_ = &work;
      wanted_ = static_cast<int>(wanted);
      ++call_;
    }
    work_posted_.notify_all();
    perform(work, 0);

    std::unique_lock lock(mutex_);
    wanted_ = 0;
    spin(lock, [&] { return busy_ == 0; });
    work_done_.wait(lock, [&] { return busy_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  /// The parallel loop: calls `body(item, worker)` for each item below `count`, begun in order. An
  /// exception leaves the rest undone.
  template <class Body>
  void for_each(std::size_t count, const Body& body) {
    std::atomic<std::size_t> next = 0;
    run(count, [&](int worker) {
      for (std::size_t item = 0; !failed_ && (item = next++) < count;) body(item, worker);
    });
  }

 private:
  /// Waits awake, for about as long as it would take to sleep and be woken. Short calls that follow
  /// each other closely are then worth sharing.
  template <class Ready>
  static void spin(std::unique_lock<std::mutex>& lock, const Ready& ready) {
    lock.unlock();
    for (const Stopwatch clock; !(ready() && lock.try_lock());) {
      if (clock.seconds() > 100e-6) return lock.lock();
    }
  }

  template <WhenCalled = when_called>
  void start_threads(std::size_t count) {
    WEND_DETAIL_TRY {
      while (threads_.size() < count && !refused_) {
        threads_.emplace_back([this, worker = static_cast<int>(threads_.size()) + 1,
                               call = call_.load()] { serve(worker, call); });
      }
    } WEND_DETAIL_CATCH(const std::exception&) {
      refused_ = true;  // No thread, or no memory for one: those that there are do the work.
    }
  }

  template <WhenCalled = when_called>
  void serve(int worker, std::size_t last_call) {
    std::unique_lock lock(mutex_);
    while (true) {
      spin(lock, [&] { return closing_ || call_ != last_call; });
      work_posted_.wait(lock, [&] { return closing_ || (call_ != last_call && worker < wanted_); });
      if (closing_) return;
      last_call = call_;
      const auto& work = *work_;
      ++busy_;
      lock.unlock();
      perform(work, worker);
      lock.lock();
      if (--busy_ == 0) work_done_.notify_one();
    }
  }

  void perform(Work work, int worker) {
    WEND_DETAIL_TRY {
      work(worker);
    } WEND_DETAIL_CATCH(...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      failed_ = true;
    }
  }

  int size_;
  std::vector<std::thread> threads_;
  bool refused_ = false;
  std::atomic<bool> failed_ = false;

  std::mutex mutex_;  // Guards all below, though `spin` reads the atomic ones without it.
  std::condition_variable work_posted_;
  std::condition_variable work_done_;
  const Work* work_ = nullptr;
  std::atomic<std::size_t> call_ = 0;
  int wanted_ = 0;  // Workers with a lower index may join the current call.
  std::atomic<int> busy_ = 0;
  std::atomic<bool> closing_ = false;
  std::exception_ptr failure_;
};

}  // namespace wend::detail
