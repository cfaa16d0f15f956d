// The command line. CLI11 takes seconds to compile, so only options.cpp sees it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/values.hpp"

namespace cli {

/// In lower case, and without the white space around it.
std::string folded(const std::string& word);

/// The options that a command line has, by their names with the dashes.
class GivenOptions {
 public:
  GivenOptions() = default;
  explicit GivenOptions(std::vector<std::string> names) : names_(std::move(names)) {}

  [[nodiscard]] bool has(std::string_view name) const;
  /// Notes on standard error, once for each that was given, that these options are ignored.
  /// `why` ends the sentence, as in "without --animate".
  void ignore(std::initializer_list<std::string_view> names, std::string_view why);

 private:
  std::vector<std::string> names_;
};

/// Every target must outlive `parse`.
class Options {
 public:
  using Take = std::function<void(const std::string&)>;

  Options(const std::string& program, const std::string& job, const std::string& examples);
  ~Options();

  /// The words that are no options.
  void argument(const std::string& name, std::vector<std::string>& target, const std::string& help);
  void flag(const std::string& name, bool& target, const std::string& help);
  /// A flag that calls `take` if it is given.
  void flag(const std::string& name, std::function<void()> take, const std::string& help);
  /// `take` may throw `wend::Error`, to which the option's name is added.
  void value(const std::string& name, const std::string& kind, const std::string& help, Take take);

  void text(const std::string& name, const std::string& kind, std::string& target,
            const std::string& help);
  void real(const std::string& name, const std::string& kind, double& target,
            const std::string& help);
  /// Such as `512M`, `1.5G` or `64KiB`. Every unit is a power of 1,024.
  void bytes(const std::string& name, std::uint64_t& target, const std::string& help);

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
    choose(name, names_to(last), false, help,
           [&target](std::size_t index) { target = static_cast<Enum>(index); });
  }

  /// The same, or `auto` for none.
  template <class Enum>
  void choice(const std::string& name, std::optional<Enum>& target, Enum last,
              const std::string& help) {
    std::vector<std::string> names = names_to(last);
    names.insert(names.begin(), "auto");
    choose(name, names, false, help, [&target](std::size_t index) {
      target = index == 0 ? std::nullopt : std::optional(static_cast<Enum>(index - 1));
    });
  }

  /// One or more of them, between commas; a repeat counts once. Leaves `target` as it is if the
  /// option is not given.
  template <class Enum>
  void choices(const std::string& name, std::vector<Enum>& target, Enum last,
               const std::string& help) {
    choose(name, names_to(last), true, help, [&target, is_first = true](std::size_t index) mutable {
      if (std::exchange(is_first, false)) target.clear();
      const auto value = static_cast<Enum>(index);
      if (std::find(target.begin(), target.end(), value) == target.end()) {
        target.push_back(value);
      }
    });
  }

  /// None of `some` may be given together with one of `others`. All must have been added.
  void exclude(std::initializer_list<const char*> some, std::initializer_list<const char*> others);

  /// Throws `wend::Error` for bad usage, and `Quit` after --help or --version.
  GivenOptions parse(int argc, char** argv);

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

  /// Calls `take` with the index of each name that is given.
  void choose(const std::string& name, const std::vector<std::string>& names, bool is_list,
              const std::string& help, const std::function<void(std::size_t)>& take);

  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace cli
