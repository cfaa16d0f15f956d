#!/usr/bin/env bash
# WEND_DATA_DIR=FOLDER tests/cuda/run.sh
# Builds wend with CUDA, then checks and times it on this machine's GPU. FOLDER holds korf100.txt,
# korf-felner-easy10.txt and korf-felner50.txt: a board on each line, with `# optimal=N`.
# Exits with 1 if a check fails. A time that misses its target is only reported.
set -euo pipefail
# shellcheck source=cmake/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cmake/setup.sh"

need_tools
need_libraries cli11 nlohmann_json doctest
build_target wend-solve -DWEND_BUILD_TESTS=ON -DWEND_CUDA=ON
bin=$build/bin
if ! refusal=$("$bin/wend-solve" --device gpu --optimal "1 2/0 3" 2>&1 >/dev/null); then
  echo "skipped: $refusal"
  exit 0
fi
data=${WEND_DATA_DIR:?must name the folder of the published boards}
build_target gpu-checks
logs=$build/gpu-logs
mkdir -p "$logs"

failed=0
# check NAME COMMAND... keeps the output in a log, and leaves the time in $seconds.
check() {
  local log=$logs/$1.log verdict=passed TIMEFORMAT=%R
  { time "${@:2}" >"$log" 2>&1 || { verdict="FAILED, see $log" && failed=1; }; } 2>"$logs/time"
  seconds=$(tr , . <"$logs/time")
  printf '%-24s %8.2f s  %s\n' "$1" "$seconds" "$verdict"
}

# target WHAT FIGURE '<=' or '>=' GOAL
target() {
  awk "BEGIN { print \"  $1: $2, target $3 $4:\", ($2 $3 $4 ? \"met\" : \"MISSED\") }"
}

# prove FILE OPTION... fails unless each board is proved at its published length.
# shellcheck disable=SC2317 # It is called through `check`.
prove() {
  local answers=$logs/answers.json
  "$bin/wend-solve" "$data/$1" --goal blank-first --optimal --json "${@:2}" | tee "$answers" &&
    diff <(sed -n 's/^[^#].*optimal=\([0-9]*\).*/\1/p' "$data/$1") \
      <(sed -n '/"optimal":true/s/.*"length":\([0-9]*\).*/\1/p' "$answers")
}

check tests "$bin/gpu-tests"
for tool in memcheck initcheck racecheck synccheck; do
  check "sanitizer-$tool" compute-sanitizer --tool $tool --error-exitcode 1 \
    "$bin/gpu-tests" --test-case='*every shape*,*transposition table*'
done

check build-tables "$bin/wend-tables" build --size 5 --goal blank-first
check node-count "$bin/gpu-rate" "$(grep '^[0-9]' "$data/korf-felner50.txt" | tail -n 1)" 20
sed 's/^/  /; /^  G nodes/d' "$logs/node-count.log"
rate=$(sed -n 's/^G nodes a second: //p' "$logs/node-count.log")
target "G nodes a second" "${rate:-0}" '>=' 12

check korf100-warm-up prove korf100.txt
check korf100-cpu prove korf100.txt
check korf100-gpu prove korf100.txt --device gpu
check easy10-in-3-GiB prove korf-felner-easy10.txt --device gpu --gpu-memory 3G
check easy10 prove korf-felner-easy10.txt --device gpu
target seconds "$seconds" '<=' 4
check all50 prove korf-felner50.txt --device gpu
target seconds "$seconds" '<=' 300
exit $failed
