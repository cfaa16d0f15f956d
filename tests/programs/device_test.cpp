// --device on a machine that shows no GPU, in a build with CUDA or without.
#include <doctest/doctest.h>

#include <string>

#include "support/shell.hpp"

namespace device_test {

using namespace wend_test;

const std::string solve = "CUDA_VISIBLE_DEVICES= wend-solve '1 2 3/4 6 8/7 0 5' --json ";

TEST_CASE("--device gpu without a GPU gives one message, with the cause and the way out") {
  const Ran ran = Shell()(solve + "--optimal --device gpu");
  INFO(ran.err);
  CHECK(ran.code == 2);
  CHECK(ran.out.empty());
  CHECK(lines_of(ran.err).size() == 1);
  CHECK((contains(ran.err, "without CUDA") || contains(ran.err, "NVIDIA driver") ||
         contains(ran.err, "no GPU was found")));
  CHECK(contains(ran.err, "the CPU"));
}

TEST_CASE("--device cpu is the default, and takes no options of a GPU") {
  const Shell sh;
  CHECK(sh(solve + "--device cpu").object()["moves"] == "LDRUL");
  check_failure(sh(solve + "--gpu-memory 4G"), 0, {"--gpu-memory", "without --device gpu"});
  check_failure(sh(solve + "--device tpu"), 2, {"--device", "cpu", "gpu"});
}

}  // namespace device_test
