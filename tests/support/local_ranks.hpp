#pragma once

#include <doctest/doctest.h>

#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/strategies/communicator.hpp"

namespace wend_test {

/// Ranks as threads, with messages that are often late.
class LocalRanks final : public wend::Communicator {
 public:
  struct Post {
    std::mutex mutex;
    std::vector<std::deque<wend::detail::Message>> boxes;
  };

  LocalRanks(Post& post, int rank) : post_(&post), rank_(rank) {}

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return static_cast<int>(post_->boxes.size()); }
  [[nodiscard]] int threads(int requested) const override { return requested; }
  void send(int to, wend::detail::MessageType type, std::string body) override {
    const std::scoped_lock lock(post_->mutex);
    post_->boxes[static_cast<std::size_t>(to)].push_back({rank_, type, std::move(body)});
  }
  std::optional<wend::detail::Message> poll() override {
    const std::scoped_lock lock(post_->mutex);
    auto& box = post_->boxes[static_cast<std::size_t>(rank_)];
    if (box.empty() || random_.below(3) == 0) return std::nullopt;
    wend::detail::Message message = std::move(box.front());
    box.pop_front();
    return message;
  }
  void flush() override {}

 private:
  Post* post_;
  int rank_;
  wend::Random random_{1};
};

inline void on_ranks(int ranks, const std::function<void(LocalRanks&)>& work) {
  LocalRanks::Post post;
  post.boxes.resize(static_cast<std::size_t>(ranks));
  {
    std::vector<std::jthread> threads;
    threads.reserve(post.boxes.size());
    for (int rank = 0; rank < ranks; ++rank) {
      threads.emplace_back([&, rank] {
        LocalRanks team(post, rank);
        work(team);
      });
    }
  }
  for (const auto& box : post.boxes) CHECK(box.empty());
}

}  // namespace wend_test
