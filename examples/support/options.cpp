#include "support/options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <utility>

#include "support/output.hpp"
#include "support/program.hpp"
#include "wend/core/error.hpp"
#include "wend/core/version.hpp"
#include "wend/tiles/io/characters.hpp"
#include "wend/tiles/tables/options.hpp"

namespace cli {
namespace {

// CLI11 would split `[1,2,3,0]` into a list, and take `-,1,2,3` for an option. Such words pass
// through it behind this mark.
constexpr char shield = '\x01';

std::string shielded(const std::string& word) {
  const bool is_option = word.starts_with("--") || word == "-h";
  const bool is_safe = is_option || word.find_first_of("[-\x01") != 0;
  const bool is_typo = word.size() > 1 && word[0] == '-' && wend::detail::io::is_letter(word[1]);
  return !word.empty() && (is_safe || is_typo) ? word : shield + word;
}

std::string unshielded(const std::string& word) {
  return word.substr(word.starts_with(shield) ? 1 : 0);
}

}  // namespace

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
    std::transform(words.begin(), words.end(), std::back_inserter(target), unshielded);
    return true;
  };
  parser_->app.add_option(name, take, help)->expected(0, -1)->allow_extra_args();
}

void Options::flag(const std::string& name, bool& target, const std::string& help) {
  parser_->app.add_flag_callback(name, [&target] { target = true; }, help);
}

void Options::value(const std::string& name, const std::string& kind, const std::string& help,
                    Take take) {
  const auto guarded = [name, take = std::move(take)](const CLI::results_t& words) {
    try {
      take(unshielded(words.back()));
    } catch (const wend::Error& error) {
      throw wend::Error(name + ": " + error.what());
    }
    return true;
  };
  parser_->app.add_option(name, guarded, help)->type_name(kind)->take_last();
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

void Options::choose(const std::string& name, const std::vector<std::string>& names,
                     const std::string& help, const std::function<void(std::size_t)>& take) {
  std::string all;
  for (const std::string& one : names) all.append(all.empty() ? "" : "|").append(one);
  value(name, all, help, [names, all, take](const std::string& given) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (wend::detail::io::is_word(given, {names[index]})) return take(index);
    }
    throw wend::Error(wend::detail::io::in_quotes(given) + " is not one of " + all);
  });
}

void Options::parse(int argc, char** argv) {
  std::vector<std::string> words;  // CLI11 wants them last first.
  for (int i = argc - 1; i > 0; --i) words.push_back(shielded(argv[i]));
  try {
    parser_->app.parse(words);
  } catch (const CLI::CallForHelp&) {
    std::string help = parser_->app.help();
    help.resize(help.find_last_not_of('\n') + 1);
    print(help + "\n\n" + parser_->examples + '\n');
    throw Quit{};
  } catch (const CLI::Error& error) {
    std::string cause = error.what();
    std::erase(cause, shield);
    throw wend::Error(cause + "; see --help");
  }
}

}  // namespace cli
