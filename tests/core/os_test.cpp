// What every system's calls must do.
#include "wend/system/os.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <iterator>
#include <string>
#include <string_view>

#include "support/scratch.hpp"
#include "wend/system/block.hpp"
#include "wend/system/file_lock.hpp"

namespace os_test {

using namespace wend::detail;
using wend_test::read_file;
using wend_test::Scratch;

TEST_CASE("pages are zeroed and can be written to their end") {
  for (const std::size_t bytes : {std::size_t{1}, os::huge_page, os::huge_page + 12345}) {
    const Block pages = Block::zeroed(bytes);
    REQUIRE(pages);
    char* const data = pages.as<char>();
    CHECK(std::all_of(data, data + bytes, [](char byte) { return byte == 0; }));
    data[bytes - 1] = 1;
  }
}

TEST_CASE("a mapped file outlasts its stream") {
  const Scratch scratch;
  const std::string text("a\r\n\0\x1a\n", 6);
  wend::save_file(scratch / "file", text);
  const Block pages = Block::of_pages(
      os::map_file(open_file(scratch / "file", "rb").get(), text.size()), 0, text.size());
  REQUIRE(pages);
  CHECK(std::string(pages.as<char>(), pages.size()) == text);
}

TEST_CASE("a draft never takes the place of a file") {
  const Scratch scratch;
  CHECK(open_file(scratch / "new", "wbx").get() != nullptr);
  wend::save_file(scratch / "new", "kept");
  CHECK(open_file(scratch / "new", "wbx").get() == nullptr);
  CHECK(read_file(scratch / "new") == "kept");
}

TEST_CASE("a lock keeps another out while its file is replaced, and leaves nothing behind") {
  const Scratch scratch;
  const std::string path = scratch / "file";
  wend::save_file(path, "old");
  {
    FileLock first;
    FileLock second;
    REQUIRE(first.try_lock(path));
    wend::save_file(path, "new");
    CHECK(read_file(path) == "new");
#ifdef WEND_DETAIL_PORTABLE_OS
    // As on a file system without locks: nobody waits, and nobody is told that they are alone.
    CHECK(second.try_lock(path));
    CHECK_FALSE(first.is_held());
#else
    CHECK_FALSE(second.try_lock(path));
    CHECK(first.is_held());
#endif
  }
  CHECK(std::distance(std::filesystem::directory_iterator(scratch.path()), {}) == 1);
}

}  // namespace os_test
