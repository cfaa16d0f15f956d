#!/usr/bin/env bash
# tests/run.sh [arguments of ctest]
# Gets what is missing, builds everything that the tests need and runs them.
set -euo pipefail
# shellcheck source=cmake/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cmake/setup.sh"

need_tools
need_libraries cli11 nlohmann_json doctest
build_target all -DWEND_BUILD_TESTS=ON

has chromium || say "chromium is not installed: the browser test of the HTML page is skipped"
[[ -x $build/bin/wend-solve-mpi ]] || say "wend-solve-mpi is not built: the MPI tests are skipped"

# The tests run in the build folder.
if [[ -n ${WEND_DATA_DIR:-} ]]; then
  WEND_DATA_DIR=$(cd "$WEND_DATA_DIR" && pwd)
fi
exec ctest --test-dir "$build" --build-config Release --parallel "$jobs" --output-on-failure \
  --no-tests=error "$@"
