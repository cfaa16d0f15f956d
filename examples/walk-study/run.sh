#!/usr/bin/env bash
# examples/walk-study/run.sh [SECTION...]
# Builds the programs, runs the experiments of docs/random-walk.md, and rewrites its tables and
# figures. With arguments, only those sections.
set -euo pipefail
# shellcheck source=cmake/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cmake/setup.sh"

missing=()
has python3 || missing+=(python3)
has gnuplot || missing+=(gnuplot-nox)
if [[ ${#missing[@]} != 0 ]]; then
  say "missing: ${missing[*]}"
  apt_install "${missing[@]}" || { say "install ${missing[*]} and try again" && exit 2; }
fi
need_tools
need_libraries cli11 nlohmann_json
for program in wend-walk wend-solve wend-jumble; do build_target $program; done

exec python3 -B "$root/examples/walk-study/study.py" --bin "$build/bin" "$@"
