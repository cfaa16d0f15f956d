#pragma once

#include <stdexcept>

namespace wend {

/// The one exception that wend throws for bad input. A search never ends by throwing.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace wend
