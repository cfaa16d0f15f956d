#include "support/options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <utility>

#include "support/output.hpp"
#include "support/program.hpp"
#include "wend/core/version.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/io/escape.hpp"
#include "wend/tiles/tables/options.hpp"

namespace cli {
namespace {

// CLI11 would split `[1,2,3,0]` into a list, and take `-,1,2,3` for an option. Such words pass
// through it behind this mark.
constexpr char escape_mark = '\x01';

std::string marked(const std::string& word) {
  const bool is_option = word.starts_with("--") || word == "-h";
  const bool is_safe = is_option || word.find_first_of("[-\x01") != 0;
  const bool is_typo =
      word.size() > 1 && word[0] == '-' && std::isalpha(static_cast<unsigned char>(word[1])) != 0;
  return !word.empty() && (is_safe || is_typo) ? word : escape_mark + word;
}

std::string unmarked(const std::string& word) {
  return word.substr(word.starts_with(escape_mark) ? 1 : 0);
}

/// 0 for a word that is no unit.
double bytes_in(const std::string& unit) {
  std::string amount = "1" + unit;
  try {
    CLI::AsSizeValue(false)(amount);
    return real_of(amount).value_or(0);
  } catch (const CLI::ValidationError&) {
    return 0;
  }
}

}  // namespace

std::string folded(const std::string& word) {
  const std::size_t first = word.find_first_not_of(" \t\r\n");
  if (first == word.npos) return {};
  return CLI::ignore_case(word.substr(first, word.find_last_not_of(" \t\r\n") + 1 - first));
}

bool GivenOptions::has(std::string_view name) const {
  return std::find(names_.begin(), names_.end(), name) != names_.end();
}

void GivenOptions::ignore(std::initializer_list<std::string_view> names, std::string_view why) {
  for (const std::string_view name : names) {
    if (std::erase(names_, name) == 0) continue;
    message(std::string("note: ").append(name).append(" is ignored ").append(why));
  }
}

struct Options::Parser {
  CLI::App app;
  std::string examples;  // Not a footer, whose lines newer versions of CLI11 would rearrange.
};

Options::Options(const std::string& program, const std::string& job, const std::string& examples)
    : parser_(std::make_unique<Parser>()) {
  CLI::App& app = parser_->app;
  app.name(program)->description(job);
  parser_->examples = examples;
  app.get_formatter()->column_width(28);
  app.add_flag_callback(
      "--version",
      [program] {
        print(program + ' ' + std::string(wend::version) +
              " (vector path: " + to_string(wend::tiles::default_simd()) + ")\n");
        throw Quit{};
      },
      "Print the version and the vector path in use");
}

Options::~Options() = default;

void Options::argument(const std::string& name, std::vector<std::string>& target,
                       const std::string& help) {
  const auto take = [&target](const CLI::results_t& words) {
    std::transform(words.begin(), words.end(), std::back_inserter(target), unmarked);
    return true;
  };
  parser_->app.add_option(name, take, help)->expected(0, -1)->allow_extra_args();
}

void Options::flag(const std::string& name, bool& target, const std::string& help) {
  flag(name, [&target] { target = true; }, help);
}

void Options::flag(const std::string& name, std::function<void()> take, const std::string& help) {
  // With a text of its own, the help does not list what an option excludes.
  parser_->app.add_flag_callback(name, std::move(take), help)->option_text(" ");
}

void Options::value(const std::string& name, const std::string& kind, const std::string& help,
                    Take take) {
  const auto guarded = [name, take = std::move(take)](const CLI::results_t& words) {
    try {
      take(unmarked(words.back()));
    } catch (const wend::Error& error) {
      throw wend::Error(name + ": " + error.what());
    }
    return true;
  };
  parser_->app.add_option(name, guarded, help)->option_text(kind)->take_last();
}

void Options::exclude(std::initializer_list<const char*> some,
                      std::initializer_list<const char*> others) {
  for (const char* one : some) {
    for (const char* other : others) parser_->app.get_option(one)->excludes(other);
  }
}

void Options::text(const std::string& name, const std::string& kind, std::string& target,
                   const std::string& help) {
  value(name, kind, help, [&target](const std::string& given) {
    if (given.empty()) throw wend::Error("the value is empty");
    target = given;
  });
}

void Options::real(const std::string& name, const std::string& kind, double& target,
                   const std::string& help) {
  value(name, kind, help, [&target](const std::string& given) { target = parse_real(given); });
}

void Options::bytes(const std::string& name, std::uint64_t& target, const std::string& help) {
  value(name, "SIZE", help, [&target](const std::string& given) {
    // CLI11 knows the units, and takes no fraction before one.
    const std::size_t digits = given.find_last_of("0123456789.") + 1;
    const double bytes =
        real_of(given.substr(0, digits)).value_or(0) * bytes_in(given.substr(digits));
    if (bytes < 1 || bytes >= 0x1p64) {
      throw wend::Error(wend::tiles::in_quotes(given) +
                        " is not an amount of memory, such as 512M or 4G");
    }
    target = static_cast<std::uint64_t>(bytes);
  });
}

void Options::choose(const std::string& name, const std::vector<std::string>& names, bool is_list,
                     const std::string& help, const std::function<void(std::size_t)>& take) {
  std::string all;
  for (const std::string& one : names) all.append(all.empty() ? "" : "|").append(one);
  value(name, all + (is_list ? ",..." : ""), help, [=](const std::string& given) {
    for (const std::string& item : is_list ? split_list(given) : std::vector{given}) {
      const auto found = std::find(names.begin(), names.end(), folded(item));
      if (found == names.end()) {
        throw wend::Error(wend::tiles::in_quotes(item) + " is not one of " + all);
      }
      take(static_cast<std::size_t>(found - names.begin()));
    }
  });
}

GivenOptions Options::parse(int argc, char** argv) {
  std::vector<std::string> words;  // CLI11 wants them last first.
  for (int i = argc - 1; i > 0; --i) words.push_back(marked(argv[i]));
  try {
    parser_->app.parse(words);
  } catch (const CLI::CallForHelp&) {
    std::string help = parser_->app.help();
    help.resize(help.find_last_not_of('\n') + 1);
    print(help + "\n\n" + parser_->examples + '\n');
    throw Quit{};
  } catch (const CLI::Error& error) {
    std::string cause = error.what();
    std::erase(cause, escape_mark);
    throw wend::Error(cause + "; see --help");
  }
  std::vector<std::string> given;
  for (const CLI::Option* option : parser_->app.parse_order()) given.push_back(option->get_name());
  return GivenOptions(std::move(given));
}

}  // namespace cli
