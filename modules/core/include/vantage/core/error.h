#pragma once

#include <stdexcept>

namespace vantage {

/// A fault in what the caller supplied. The message is one line that names the file, key or row and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace vantage
