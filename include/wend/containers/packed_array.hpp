// An array of numbers of a few bits each, such as a label for every rank.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "wend/core/memory.hpp"
#include "wend/system/atomic_ref.hpp"
#include "wend/system/block.hpp"

namespace wend::detail {

/// Item `i` is the bits from `i * bits()` on, counted from the low end of the first word.
class PackedArray {
 public:
  using Word = std::uint64_t;

  /// Zeros, of 1 to 32 bits. False, and the search is stopped, if the memory is refused.
  PackedArray(Budget& budget, std::uint64_t size, unsigned bits)
      : memory_(budget, bytes_for(size, bits), Fill::zeros),
        bytes_(static_cast<std::size_t>(bytes_for(size, bits))),
        bits_(bits) {}
  PackedArray(Block values, unsigned bits)
      : memory_(std::move(values)), bytes_(memory_.size()), bits_(bits) {}

  explicit operator bool() const { return words_ != nullptr; }
  /// As `Allocation::detach`.
  void detach() { memory_.detach(); }

  /// Whole runs of 64 items. A size that no machine holds gives 2^63.
  static std::uint64_t bytes_for(std::uint64_t size, unsigned bits) {
    return size >> 56 != 0 ? std::uint64_t{1} << 63 : (size + 63) / 64 * bits * sizeof(Word);
  }

  [[nodiscard]] std::span<const std::byte> values() const {
    return {memory_.as<std::byte>(), bytes_};
  }
  [[nodiscard]] unsigned bits() const { return bits_; }
  [[nodiscard]] Word greatest() const { return (Word{1} << bits_) - 1; }

  [[nodiscard]] Word operator[](std::uint64_t i) const {
    const std::uint64_t first = i * bits_;
    const Word high = words_[(first + bits_ - 1) / 64] << 1 << (63 - first % 64);
    return (words_[first / 64] >> first % 64 | high) & greatest();
  }

  /// The item must be zero. Threads may set items in different runs of 64.
  void set(std::uint64_t i, Word value) {
    const std::uint64_t first = i * bits_;
    words_[first / 64] |= value << first % 64;
    words_[(first + bits_ - 1) / 64] |= value >> 1 >> (63 - first % 64);
  }

 private:
  friend class PackedView;

  Allocation memory_;
  std::size_t bytes_;
  Word* words_ = memory_.as<Word>();
  unsigned bits_;
};

/// Atomic access to an array whose width is a power of two, small enough to stay in registers.
class PackedView {
  using Word = PackedArray::Word;

 public:
  /// A thread that is `alone` in the words that it writes spares itself the locked instructions.
  PackedView(PackedArray& array, bool alone)
      : words_(array.words_), greatest_(array.greatest()), bits_(array.bits()), alone_(alone) {}

  [[nodiscard]] Word operator[](std::uint64_t i) const {
    return word_of(i).load(std::memory_order_relaxed) >> i * bits_ % 64 & greatest_;
  }

  void prefetch(std::uint64_t i) const { detail::prefetch(&words_[i * bits_ / 64]); }

  /// Gives `work(view)`, compiled apart for the narrowest widths, where shifts are most of the
  /// work.
  template <class Work>
  [[gnu::always_inline]] auto specialised(const Work& work) const {
    if (bits_ == 1) return work(PackedView(*this, 1));
    return bits_ == 2 ? work(PackedView(*this, 2)) : work(*this);
  }

  /// Gives the item this value if it is zero, and says whether it was.
  [[nodiscard]] bool claim(std::uint64_t i, Word value) const {
    const AtomicRef<Word> word = word_of(i);
    const std::uint64_t shift = i * bits_ % 64;
    Word before = word.load(std::memory_order_relaxed);
    while ((before >> shift & greatest_) == 0) {
      const Word after = before | value << shift;
      if (alone_) word.store(after, std::memory_order_relaxed);
      if (alone_ || word.compare_exchange_weak(before, after, std::memory_order_relaxed)) {
        return true;
      }
    }
    return false;
  }
  /// Sets these bits of the item.
  void merge(std::uint64_t i, Word value) const { merge_word(word_of(i), value << i * bits_ % 64); }
  void clear(std::uint64_t i) const {
    word_of(i).fetch_and(~(greatest_ << i * bits_ % 64), std::memory_order_relaxed);
  }

  /// Calls `visit(i)` for each item with this value, until that gives false, and then sets the bits
  /// `mark` in it. `first` and `last` are multiples of 64.
  template <class Visit>
  void for_each_equal(std::uint64_t first, std::uint64_t last, Word value, Word mark,
                      const Visit& visit) const {
    const Word lowest = ~Word{0} / greatest_;  // The lowest bit of each item.
    const Word below_top = ~(lowest << (bits_ - 1));
    const int width_log = std::countr_zero(bits_);
    for (std::uint64_t i = first; i < last; i += 64U >> width_log) {
      // Tests every item of a word at once: adding carries into the top bit of any that differs.
      const Word differs = word_of(i).load(std::memory_order_relaxed) ^ value * lowest;
      const Word equal = ~(((differs & below_top) + below_top) | differs | below_top);
      for (Word left = equal; left != 0; left &= left - 1) {
        if (!visit(i + static_cast<unsigned>(std::countr_zero(left) >> width_log))) return;
      }
      if (mark != 0 && equal != 0) merge_word(word_of(i), (equal >> (bits_ - 1)) * mark);
    }
  }

 private:
  PackedView(const PackedView& other, std::uint64_t bits)
      : words_(other.words_), greatest_((Word{1} << bits) - 1), bits_(bits), alone_(other.alone_) {}

  [[nodiscard]] AtomicRef<Word> word_of(std::uint64_t i) const {
    return AtomicRef<Word>(words_[i * bits_ / 64]);
  }

  void merge_word(AtomicRef<Word> word, Word bits) const {
    if (alone_) {
      word.store(word.load(std::memory_order_relaxed) | bits, std::memory_order_relaxed);
    } else {
      word.fetch_or(bits, std::memory_order_relaxed);
    }
  }

  Word* words_;
  Word greatest_;
  std::uint64_t bits_;
  bool alone_;
};

}  // namespace wend::detail
