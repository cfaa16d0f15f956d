// How wend fails. Code that wend.hpp reaches must compile without exceptions, so it writes `fail`,
// `rethrow` and the two macros below in place of `throw`, `try` and `catch`.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define WEND_DETAIL_EXCEPTIONS 1
#define WEND_DETAIL_TRY try
#define WEND_DETAIL_CATCH(type) catch (type)
#else
#define WEND_DETAIL_EXCEPTIONS 0
#define WEND_DETAIL_TRY if (true)
#define WEND_DETAIL_CATCH(type) else if (false)
#endif

namespace wend {

/// The exception that wend throws for bad input. A limit is no error: it gives a `Status`.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A checkpoint that cannot be used. No later board of a `tiles::Solver` can use it either.
class CheckpointError : public Error {
 public:
  using Error::Error;
};

/// A GPU that is missing, has too little memory, or has failed.
class DeviceError : public Error {
 public:
  using Error::Error;
};

namespace detail {

/// Throws. Without exceptions it gives the message to the user's `WEND_ERROR_HANDLER`, or else to
/// standard error, and aborts.
template <class Exception>
[[noreturn, gnu::cold]] void fail(const Exception& exception) {
#if WEND_DETAIL_EXCEPTIONS
  throw exception;  // NOLINT(misc-throw-by-value-catch-by-reference)
#elif defined(WEND_ERROR_HANDLER)
  WEND_ERROR_HANDLER(exception.what());
  std::abort();
#else
  std::fprintf(stderr, "wend: %s\n", exception.what());
  std::abort();
#endif
}

/// `throw;`, for the body of a `WEND_DETAIL_CATCH`.
[[noreturn]] inline void rethrow() {
#if WEND_DETAIL_EXCEPTIONS
  throw;
#else
  std::abort();  // Nothing is ever caught.
#endif
}

/// Throws `Error` from a hot loop, whose code it keeps short.
[[noreturn, gnu::cold, gnu::noinline]] inline void reject(const char* reason) {
  fail(Error(reason));
}

}  // namespace detail
}  // namespace wend
