#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace cli {

/// One JSON object on one line, with its members in the order of adding.
class JsonLine {
 public:
  /// Any bytes may be given; what is written is ASCII.
  JsonLine& add(std::string_view key, std::string_view text);
  JsonLine& add(std::string_view key, double number);
  template <std::integral T>
  JsonLine& add(std::string_view key, T value) {
    if constexpr (std::same_as<T, bool>) {
      return add_raw(key, value ? "true" : "false");
    } else {
      return add_raw(key, std::to_string(value));
    }
  }
  /// For a value that is JSON already.
  JsonLine& add_raw(std::string_view key, std::string_view json);

  void print();

 private:
  std::string text_ = "{";
};

}  // namespace cli
