#!/usr/bin/env bash
# WEND_DATA_DIR=FOLDER [WEND_HEADERS_DIR=FOLDER] tests/cuda/run.sh
# Builds wend with CUDA, then checks and times it on this machine's GPU. The first folder holds
# korf100.txt, korf-felner-easy10.txt and korf-felner50.txt: a board on each line, with
# `# optimal=N`. The second, for a machine with no network, holds CLI/, nlohmann/ and doctest/.
# It skips only if the machine has no card. A time that misses its target is only reported.
set -euo pipefail
# shellcheck source=cmake/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cmake/setup.sh"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# wend is not asked, since it would also say no if its own build or the driver were broken.
has_card() {
  [[ ${CUDA_VISIBLE_DEVICES-all} != '' ]] || return 1
  compgen -G '/dev/nvidia[0-9]*' >/dev/null || [[ $(nvidia-smi -L 2>/dev/null) == *'GPU '[0-9]* ]]
}

# A kernel that hangs must fail too.
bounded() { timeout --foreground --kill-after=10 1h "$@"; }

need_tools
need_libraries cli11 nlohmann_json doctest
build_target wend-solve -DWEND_BUILD_TESTS=ON -DWEND_CUDA=ON
bin=$build/bin
code=0
refusal=$(bounded "$bin/wend-solve" --device gpu --optimal "1 2/0 3" 2>&1 >/dev/null) || code=$?
if [[ $code != 0 ]]; then
  [[ $code == 2 ]] || fail "wend-solve ended with code $code: $refusal"
  ! has_card || fail "this machine has a card, but: $refusal"
  echo "skipped: $refusal"
  exit 0
fi

data=${WEND_DATA_DIR:?must name the folder of the published boards}
lengths() { sed -n 's/^[^#].*optimal=\([0-9]*\).*/\1/p' "$data/$1"; }
for file in korf100.txt korf-felner-easy10.txt korf-felner50.txt; do
  [[ -n $(lengths $file) ]] || fail "$data/$file has no boards with their lengths"
done
has compute-sanitizer || fail "compute-sanitizer is not on PATH"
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
  bounded "$bin/wend-solve" "$data/$1" --goal blank-first --optimal --json "${@:2}" |
    tee "$answers" &&
    diff <(lengths "$1") <(sed -n '/"optimal":true/s/.*"length":\([0-9]*\).*/\1/p' "$answers")
}

# run_tests COMMAND... fails if a test skips itself, or if none asserts anything.
# shellcheck disable=SC2317
run_tests() {
  local output=$logs/doctest.out
  bounded "$@" 2>&1 | tee "$output" &&
    ! grep -q 'skipped: no GPU' "$output" && grep -qE 'assertions: +[1-9]' "$output"
}

check tests run_tests "$bin/gpu-tests"
for tool in memcheck initcheck racecheck synccheck; do
  check "sanitizer-$tool" run_tests compute-sanitizer --tool $tool --error-exitcode 1 \
    "$bin/gpu-tests" --test-case='*every shape*,*transposition table*'
done

check build-tables bounded "$bin/wend-tables" build --size 5 --goal blank-first
check node-count bounded "$bin/gpu-rate" \
  "$(grep '^[0-9]' "$data/korf-felner50.txt" | tail -n 1)" 20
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
