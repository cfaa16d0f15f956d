#!/usr/bin/env bash
# examples/run.sh [arguments of wend-solve]
# Gets what is missing, builds the solver and runs it; with no arguments, on a sample board.
set -euo pipefail
# shellcheck source=cmake/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cmake/setup.sh"

need_tools
need_libraries cli11 nlohmann_json
build_target wend-solve

if [[ $# == 0 ]]; then
  set -- "7 2 5/8 1 -1/6 3 4"
  say "solving the sample board \"$1\"; try --help"
fi
exec "$build/bin/wend-solve" "$@"
