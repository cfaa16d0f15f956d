#pragma once

#include <stdexcept>

namespace wend {

/// The one exception that wend throws for bad input. A search never ends by throwing.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

/// A checkpoint that cannot be used. No later search of the same job can use it either.
class CheckpointRefused : public Error {
 public:
  using Error::Error;
};

/// Throws `Error` from a hot loop, whose code it keeps short.
[[noreturn, gnu::cold, gnu::noinline]] inline void reject(const char* reason) {
  throw Error(reason);
}

}  // namespace detail
}  // namespace wend
