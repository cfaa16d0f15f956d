// A first-in, first-out queue whose links live in its items, so it never allocates.
//
//   struct Job : wend::QueueHook { int id = 0; };
//   Job job;
//   wend::IntrusiveQueue<Job> queue;
//   queue.push(job);
//   Job& first = queue.pop();
#pragma once

#include "wend/system/hide_macros.inc"

#include <cassert>
#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

namespace wend {

/// The base class of an item. A copy is in no queue, and assignment leaves an item where it is.
class QueueHook {
 public:
  QueueHook() = default;
  QueueHook(const QueueHook& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is assigned
  QueueHook& operator=(const QueueHook& /*other*/) noexcept { return *this; }
  ~QueueHook() = default;

  [[nodiscard]] bool is_linked() const { return next_ != nullptr; }

 private:
  template <class T>
  friend class IntrusiveQueue;

  QueueHook* next_ = nullptr;  // The last item points to itself, so it too counts as linked.
};

/// Does not own its items, which must stay in place while they are in it. Its destructor does not
/// touch them, so they may die first; `clear` it if they are to join another queue.
template <class T>
class IntrusiveQueue {
  static_assert(std::is_base_of_v<QueueHook, T>, "wend: an item must derive from QueueHook");

 public:
  class iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = T*;
    using reference = T&;

    iterator() = default;
    T& operator*() const { return static_cast<T&>(*at_); }
    T* operator->() const { return &**this; }
    iterator& operator++() {
      at_ = after(at_);
      return *this;
    }
    iterator operator++(int) { return iterator(std::exchange(at_, after(at_))); }
    bool operator==(const iterator&) const = default;

   private:
    friend IntrusiveQueue;
    explicit iterator(QueueHook* at) : at_(at) {}

    QueueHook* at_ = nullptr;
  };

  IntrusiveQueue() = default;
  IntrusiveQueue(IntrusiveQueue&& other) noexcept { swap(other); }
  IntrusiveQueue& operator=(IntrusiveQueue&& other) noexcept {
    IntrusiveQueue taken(std::move(other));
    swap(taken);
    taken.clear();
    return *this;
  }
  ~IntrusiveQueue() = default;

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] iterator begin() const { return iterator(empty() ? nullptr : head_.next_); }
  [[nodiscard]] iterator end() const { return {}; }

  [[nodiscard]] T& front() const {
    assert(!empty() && "the queue is empty");
    return static_cast<T&>(*head_.next_);
  }
  [[nodiscard]] T& back() const {
    assert(!empty() && "the queue is empty");
    return static_cast<T&>(*tail_);
  }

  void push(T& item) {
    QueueHook& hook = item;
    assert(!hook.is_linked() && "the item is already in a queue");
    hook.next_ = &hook;
    tail_->next_ = &hook;
    tail_ = &hook;
    ++size_;
  }

  T& pop() {
    T& item = front();
    QueueHook& hook = item;
    head_.next_ = std::exchange(hook.next_, nullptr);
    if (--size_ == 0) [[unlikely]] {
      tail_ = &head_;
    }
    return item;
  }

  void clear() {
    while (!empty()) pop();
  }

  void swap(IntrusiveQueue& other) noexcept {
    std::swap(head_.next_, other.head_.next_);
    std::swap(tail_, other.tail_);
    std::swap(size_, other.size_);
    if (empty()) tail_ = &head_;
    if (other.empty()) other.tail_ = &other.head_;
  }

 private:
  static QueueHook* after(QueueHook* hook) { return hook->next_ == hook ? nullptr : hook->next_; }

  QueueHook head_;  // Stands before the first item, so that `push` needs no branch.
  QueueHook* tail_ = &head_;
  std::size_t size_ = 0;
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
