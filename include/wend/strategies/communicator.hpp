// The processes that share a proof. `mpi::Cluster` is one.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "wend/system/stopwatch.hpp"

namespace wend {
namespace detail {

/// proof/messages.hpp says who sends which.
enum class MessageType : std::uint8_t {
  begin,
  report,
  grant,
  round_end,
  halt,
  final_report,
  verdict,
  job,
  no_more_jobs
};

struct Message {
  int from = 0;
  MessageType type{};
  std::string body;
};

}  // namespace detail

/// Each process has a rank, and rank 0 leads. The other members are for wend's own use: they carry
/// messages, in order between any two ranks, and are called from any thread, one at a time.
class Communicator {
 public:
  Communicator() = default;
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  virtual ~Communicator() = default;

  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;

  /// The threads that this rank runs when asked for so many; 0 asks for its share of the cores.
  [[nodiscard]] virtual int threads(int requested) const = 0;
  /// Its place among the ranks of its machine.
  [[nodiscard]] virtual int rank_on_host() const { return rank(); }
  /// Never waits.
  virtual void send(int to, detail::MessageType type, std::string body) = 0;
  virtual std::optional<detail::Message> poll() = 0;
  /// Waits until what was sent needs no more from this rank to arrive.
  virtual void flush() = 0;
};

namespace detail {

inline void send_to_followers(Communicator& ranks, MessageType type, const std::string& body) {
  for (int to = 1; to < ranks.size(); ++to) ranks.send(to, type, body);
}

/// Between two polls. A long wait sleeps, to leave the core to others, and is late by a sixteenth
/// at most.
inline void pause_after(const Stopwatch& waiting) {
  const double seconds = std::min(waiting.seconds() / 16, 0.002);
  if (seconds < 50e-6) return std::this_thread::yield();
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

inline Message receive(Communicator& ranks) {
  for (const Stopwatch waiting;; pause_after(waiting)) {
    if (auto message = ranks.poll()) return std::move(*message);
  }
}

}  // namespace detail
}  // namespace wend
