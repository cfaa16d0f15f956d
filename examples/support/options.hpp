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

  /// One of an enumeration's values up to `last`, by the name that `to_string` gives it.
  template <class Enum>
  void choice(const std::string& name, Enum& target, Enum last, const std::string& help) {
    choose(name, names_to(last), help,
           [&target](std::size_t index) { target = static_cast<Enum>(index); });
  }

  /// The same, or `auto` for none.
  template <class Enum>
  void choice(const std::string& name, std::optional<Enum>& target, Enum last,
              const std::string& help) {
    std::vector<std::string> names = names_to(last);
    names.insert(names.begin(), "auto");
    choose(name, names, help, [&target](std::size_t index) {
      target = index == 0 ? std::nullopt : std::optional(static_cast<Enum>(index - 1));
    });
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
  template <class Enum>
  static std::vector<std::string> names_to(Enum last) {
    std::vector<std::string> names(static_cast<std::size_t>(last) + 1);
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = to_string(static_cast<Enum>(i));
    return names;
  }

  void choose(const std::string& name, const std::vector<std::string>& names,
              const std::string& help, const std::function<void(std::size_t)>& take);

  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace cli
