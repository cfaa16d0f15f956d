// The command line. CLI11 takes seconds to compile, so only options.cpp sees it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/values.hpp"

namespace cli {

/// Every target must outlive `parse`.
class Options {
 public:
  using Take = std::function<void(const std::string&)>;

  Options(const std::string& program, const std::string& job, const std::string& examples);
  ~Options();

  /// The words that are no options.
  void argument(const std::string& name, std::vector<std::string>& target, const std::string& help);
  void flag(const std::string& name, bool& target, const std::string& help);
  /// `take` may throw `wend::Error`, to which the option's name is added.
  void value(const std::string& name, const std::string& kind, const std::string& help, Take take);

  void text(const std::string& name, const std::string& kind, std::string& target,
            const std::string& help);
  void real(const std::string& name, const std::string& kind, double& target,
            const std::string& help);

  template <class T>
  void number(const std::string& name, const std::string& kind, T& target, std::uint64_t least,
              std::uint64_t most, const std::string& help) {
    value(name, kind, help, [&target, least, most](const std::string& given) {
      assign(target, parse_integer(given, least, most));
    });
  }

  /// `names` are those of the enumeration's values, in order.
  template <class Enum>
  void choice(const std::string& name, Enum& target, std::span<const std::string_view> names,
              const std::string& help) {
    choose(name, names, help, [&target](std::size_t index) { target = static_cast<Enum>(index); });
  }

  /// Throws `wend::Error` for bad usage, and `Quit` after --help or --version.
  void parse(int argc, char** argv);

 private:
  template <class T>
  static void assign(T& target, std::uint64_t number) {
    target = static_cast<T>(number);
  }
  template <class T>
  static void assign(std::optional<T>& target, std::uint64_t number) {
    target = static_cast<T>(number);
  }
  void choose(const std::string& name, std::span<const std::string_view> names,
              const std::string& help, const std::function<void(std::size_t)>& take);

  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace cli
