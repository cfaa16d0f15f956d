#include "wend/system/file.hpp"
#include "wend/system/file_lock.hpp"

#include <doctest/doctest.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <iterator>
#include <optional>
#include <string>
#include <thread>

#include "support/scratch.hpp"

namespace file_test {

using namespace wend_test;
using wend::detail::FileLock;
namespace fs = std::filesystem;

auto files_in(const Scratch& folder) {
  return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
}

/// While it lasts, no file grows past so many bytes, as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    static_cast<void>(std::signal(SIGXFSZ, handler_));
  }

 private:
  rlimit before_{};
  void (*handler_)(int);
};

TEST_CASE("a saved file keeps its links and its mode") {
  const Scratch folder;
  fs::create_directory(folder / "below");
  fs::create_symlink("below/second", folder / "first");
  fs::create_symlink("../file", folder / "below/second");
  wend::save_file(folder / "first", "through links to nothing");
  CHECK(read_file(folder / "file") == "through links to nothing");
  CHECK((fs::is_symlink(folder / "first") && fs::is_symlink(folder / "below/second")));

  const auto mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(folder / "file", mode);
  wend::save_file(folder / "first", "again");
  CHECK(fs::status(folder / "file").permissions() == mode);

  fs::create_hard_link(folder / "file", folder / "hard");
  for (const std::string text : {"a longer text", "short", ""}) {
    wend::save_file(folder / "file", text);
    CHECK(read_file(folder / "hard") == text);
  }
  CHECK(files_in(folder) == 4);

  fs::create_symlink("loop", folder / "loop");
  CHECK_THROWS_AS(wend::save_file(folder / "loop", ""), wend::Error);
  CHECK_THROWS_AS(wend::save_file(folder / "no/folder", ""), wend::Error);
  CHECK_THROWS_AS(wend::save_file(folder / "below", ""), wend::Error);
}

TEST_CASE("a write that fails leaves the old file whole, and no other") {
  const Scratch folder;
  // The last has no room in its name for a draft's suffix, so it is written in place.
  for (const std::string& name : {std::string("file"), std::string(254, 'n')}) {
    for (const std::size_t old_size : {10U, 5000U}) {
      write_file(folder / name, std::string(old_size, 'o'));
      bool failed = false;
      try {
        const FileSizeLimit limit(1000);
        wend::save_file(folder / name, std::string(3000, 'n'));
      } catch (const wend::Error&) {
        failed = true;
      }
      CHECK(failed);
      CHECK(read_file(folder / name) == std::string(old_size, 'o'));
    }
  }
  CHECK(files_in(folder) == 2);
}

TEST_CASE("a draft that a killed process left goes with the next save, and no other file") {
  const Scratch folder;
  write_file(wend::detail::new_draft_name(folder / "file"), "half");
  for (const char* name : {"file.part1", "file.participants", "other.part12345678"})
    write_file(folder / name, "");
  wend::save_file(folder / "file", "text");
  CHECK(files_in(folder) == 4);
}

TEST_CASE("writers that save one file at once all succeed, and leave it whole") {
  const Scratch folder;
  const auto save = [&](char letter) {
    for (int i = 0; i < 10; ++i)
      CHECK_NOTHROW(wend::save_file(folder / "file", std::string(10'000, letter)));
  };
  std::thread other(save, 'a');
  save('b');
  other.join();
  const std::string text = read_file(folder / "file");
  CHECK((text == std::string(10'000, text.at(0)) && files_in(folder) == 1));
}

TEST_CASE("a lock leaves the file itself free, which an SMB mount needs") {
  const Scratch folder;
  write_file(folder / "file", "text");
  FileLock lock;
  REQUIRE(lock.try_lock(folder / "file"));
  const auto again = wend::detail::open_file(folder / "file", "rb");
  CHECK(wend::detail::os::try_lock(again.get()) == wend::detail::os::Lock::taken);
}

TEST_CASE("a lock holds under every name of a file, and through its replacement") {
  const Scratch folder;
  fs::create_symlink("file", folder / "link");
  std::optional<FileLock> first(std::in_place);
  REQUIRE(first->try_lock(folder / "file"));
  CHECK_FALSE(FileLock().try_lock(folder / "link"));
  wend::save_file(folder / "file", "text");
  CHECK_FALSE(FileLock().try_lock(folder / "./file"));
  CHECK(FileLock().try_lock(folder / "other"));

  fs::create_hard_link(folder / "file", folder / "hard");
  REQUIRE(first.emplace().try_lock(folder / "link"));
  wend::save_file(folder / "file", "more text");
  CHECK_FALSE(FileLock().try_lock(folder / "hard"));
  first.reset();
  CHECK(files_in(folder) == 3);
}

}  // namespace file_test
