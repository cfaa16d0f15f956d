// `std::atomic_ref`, or as much of it as wend uses: libc++ lacks it before version 19.
#pragma once

#include <atomic>

namespace wend::detail {

#ifdef __cpp_lib_atomic_ref

template <class Integer>
using AtomicRef = std::atomic_ref<Integer>;

#else

template <class Integer>
class AtomicRef {
 public:
  explicit AtomicRef(Integer& value) : value_(&value) {}

  [[nodiscard]] Integer load(std::memory_order order) const {
    return __atomic_load_n(value_, static_cast<int>(order));
  }
  void store(Integer value, std::memory_order order) const {
    __atomic_store_n(value_, value, static_cast<int>(order));
  }
  Integer fetch_or(Integer bits, std::memory_order order) const {
    return __atomic_fetch_or(value_, bits, static_cast<int>(order));
  }
  Integer fetch_and(Integer bits, std::memory_order order) const {
    return __atomic_fetch_and(value_, bits, static_cast<int>(order));
  }
  bool compare_exchange_weak(Integer& expected, Integer value, std::memory_order order) const {
    return __atomic_compare_exchange_n(value_, &expected, value, true, static_cast<int>(order),
                                       __ATOMIC_RELAXED);
  }

 private:
  Integer* value_;
};

#endif

}  // namespace wend::detail
