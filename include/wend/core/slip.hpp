// A claim of a problem that is false, and the error that a search throws for it.
#pragma once

#include <string_view>

#include "wend/system/error.hpp"

namespace wend::detail {

/// Empty where the claim holds.
struct Slip {
  const char* member = nullptr;
  const char* message = nullptr;  ///< Names the member, and then says what is wrong with it.

  explicit operator bool() const { return member != nullptr; }
  [[nodiscard]] std::string_view reason() const {
    const std::string_view all = message;
    return all.substr(all.find(member) + std::string_view(member).size() + 1);
  }
};

struct SlipError : Error {
  explicit SlipError(Slip found) : Error(found.message), slip(found) {}
  Slip slip;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void reject(Slip slip) { fail(SlipError(slip)); }

/// Made for every step, not for a sample: where the cost is a constant, it compiles to nothing.
template <class Cost>
constexpr void expect_unit_cost(const Cost& cost) {
  if (cost != Cost{1}) reject({"unit_cost", "unit_cost is set, but a cost is not 1"});
}

}  // namespace wend::detail
