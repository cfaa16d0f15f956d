// Gets the tables for a goal within a memory limit: from the cache, or else by building them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "wend/core/budget.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/linkage.hpp"
#include "wend/tiles/tables/options.hpp"
#include "wend/tiles/tables/table_set.hpp"

#if WEND_DETAIL_DEFINES
#include "wend/system/table_cache.hpp"
#include "wend/tiles/tables/builder.hpp"
#include "wend/tiles/tables/file_header.hpp"
#endif

namespace wend::detail::pattern {

/// Null if it is asked to stop, or if it would have to build or wait for more than `max_seconds`.
/// Throws `Error` if the tables would pass the memory limit, with a limit that is enough.
WEND_DETAIL_LINKAGE std::shared_ptr<const TableSet> load_tables(
    const tiles::Board<>& goal, GoalMapping mapping, const tiles::TableOptions& options,
    double max_seconds = Limits().max_seconds);

#if WEND_DETAIL_DEFINES

std::shared_ptr<const TableSet> load_tables(const tiles::Board<>& goal, GoalMapping mapping,
                                            const tiles::TableOptions& options,
                                            double max_seconds) {
  Budget budget({.max_seconds = max_seconds, .stop = options.stop});
  Layout layout(std::move(mapping.patterns));
  const FileHeader header = header_of(layout.patterns());
  const CachedTable cache{.path = cache_path(layout.patterns(), options.cache_folder),
                          .name = name_of(layout.patterns()),
                          .header = header.bytes(),
                          .value_bytes = layout.value_bytes(),
                          .threads = options.threads,
                          .on_message = options.on_message,
                          .should_stop = [&] { return budget.limit_reached(0).has_value(); }};
  const auto require = [&](bool builds) {
    const std::uint64_t bytes = builds ? build_bytes(layout) : layout.bytes();
    if (bytes <= options.max_bytes) return;
    throw Error((builds ? "building " : "using ") + cache.name + " takes " +
                std::to_string((bytes >> 20) + 1) + " MiB, and the memory limit is " +
                std::to_string(options.max_bytes >> 20) + " MiB");
  };

  require(!cache.open().fault().empty());
  layout.link();
  auto values = cache.load_or_build([&] {
    require(true);  // The file may have proved damaged.
    return build_values(layout, options, budget);
  });
  if (!values) return nullptr;
  return std::make_shared<const TableSet>(goal, std::move(mapping.symmetries), std::move(layout),
                                          std::move(*values), cache.path);
}

#endif

}  // namespace wend::detail::pattern
