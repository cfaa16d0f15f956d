// Manages the cached pattern tables.
#include <string>
#include <vector>

#include "support/boards.hpp"
#include "support/output.hpp"
#include "support/program.hpp"
#include "support/progress.hpp"
#include "support/table.hpp"
#include "wend/tiles/io/escape.hpp"
#include "wend/tiles/tables/cache.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace tables {

using namespace wend::tiles;

constexpr const char* examples = R"(Examples:
  wend-tables build --size 4 --tables large
  wend-tables build --size 5 --goal spiral --all-partitions
  wend-tables list

The tables are kept in WEND_CACHE_DIR, else $XDG_CACHE_HOME/wend, else ~/.cache/wend.)";

struct Request {
  std::vector<std::string> words;
  cli::BoardOptions boards;
  TableSize size = TableSize::large;
  bool all_partitions = false;
  int threads = 0;
  wend::Limits limits;
  bool json = false;
  std::string folder = default_cache_folder();
};

/// Gives `error` for a file with a fault.
cli::Exit report(const TableFile& file, const Request& request) {
  if (request.json) {
    constexpr auto any_text = cli::Field::Kind::users_text;
    cli::Table(cli::Format::json)
        .print({{"path", file.path, any_text},
                {"bytes", file.bytes},
                {"contents", file.contents},
                {"fault", file.fault, any_text}});
  } else {
    cli::print(escaped(to_string(file)) + ", " + cli::brief_bytes(file.bytes) + '\n');
  }
  cli::flush();
  return file.fault.empty() ? cli::Exit::ok : cli::Exit::error;
}

cli::Exit build(const Request& request) {
  const Board<> goal = request.boards.goal_board();
  cli::ProgressLine progress;
  const TableOptions options{
      .cache_folder = request.folder,
      .threads = request.threads,
      .max_bytes = request.limits.max_bytes,
      .stop = request.limits.stop,
      .on_build_progress = [&](double share) { progress.show("building tables", share); },
      .on_message = cli::message};
  const std::string path = PatternTables(goal, request.size, options).path();
  cli::Exit code = report(verify_table(path), request);
  if (!request.all_partitions) return code;

  const std::vector<Partition> further = further_partitions(goal);
  if (further.empty()) cli::message("--all-partitions is ignored: only 5x5 boards have several");
  for (const Partition& partition : further) {
    const std::string other = PatternTables(goal, partition, options).path();
    code = cli::worst(code, report(verify_table(other), request));
  }
  return code;
}

cli::Exit list(const Request& request, bool verify) {
  cli::Exit code = cli::Exit::ok;
  std::vector<TableFile> files = list_tables(request.folder);
  std::string kind = "tables";
  if (const auto shape = request.boards.shape) {
    const Shape turned{shape->height, shape->width};
    // A file whose header cannot be read may be of any size.
    std::erase_if(files, [&](const TableFile& file) {
      return file.shape && file.shape != shape && file.shape != turned;
    });
    kind = to_string(*shape) + " tables";
  }
  if (files.empty()) cli::message("there are no " + kind + " in " + request.folder);
  for (const TableFile& file : files) {
    code = cli::worst(code, report(verify ? verify_table(file.path) : file, request));
  }
  if (verify && !files.empty()) {
    cli::message(code == cli::Exit::ok ? "every file is sound"
                                       : "a faulty file is rebuilt when it is next needed");
  }
  return verify ? code : cli::Exit::ok;
}

cli::Exit clear(const Request& request) {
  const std::uint64_t freed = clear_tables(request.folder, request.boards.shape);
  if (request.json) {
    cli::Table(cli::Format::json).print({{"freed_bytes", freed}});
  } else {
    cli::print("Freed " + cli::brief_bytes(freed) + '\n');
  }
  return cli::Exit::ok;
}

cli::Exit run(int argc, char** argv) {
  Request request;
  cli::Options options("wend-tables", "Manages the cached pattern tables.", examples);
  options.argument("COMMAND", request.words, "build, list, verify or clear");
  request.boards.add_to(options);
  options.choice("--tables", request.size, TableSize::large, "Which to build (default large)");
  options.flag("--all-partitions", request.all_partitions,
               "Also build the further tables that long 5x5 proofs choose among");
  cli::add_threads(options, request.threads);
  cli::add_memory_limit(options, request.limits);
  cli::add_json(options, request.json);
  cli::GivenOptions given = options.parse(argc, argv);

  if (request.folder.empty()) throw wend::Error("there is no cache folder; set WEND_CACHE_DIR");
  const std::string command = request.words.size() == 1 ? request.words[0] : "";
  if (command == "build") return build(request);
  if (command != "list" && command != "verify" && command != "clear") {
    throw wend::Error("give one of build, list, verify and clear; see --help");
  }
  given.ignore({"--goal", "--tables", "--all-partitions", "--threads", "--memory-limit"},
               "by " + command);
  return command == "clear" ? clear(request) : list(request, command == "verify");
}

}  // namespace tables

int main(int argc, char** argv) {
  return cli::run("wend-tables", [&] { return tables::run(argc, argv); });
}
