#pragma once

#include <stdexcept>

namespace wend {

/// The exception that wend throws for bad input. A search never ends by throwing.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A checkpoint that cannot be used. No later board of a `tiles::Solver` can use it either.
class CheckpointError : public Error {
 public:
  using Error::Error;
};

namespace detail {

/// Throws `Error` from a hot loop, whose code it keeps short.
[[noreturn, gnu::cold, gnu::noinline]] inline void reject(const char* reason) {
  throw Error(reason);
}

}  // namespace detail
}  // namespace wend
