#!/usr/bin/env bash
# Checks that tests/cuda/run.sh fails when it should, with stand-ins for the card and the programs.
set -euo pipefail
script=$(dirname "${BASH_SOURCE[0]}")/run.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{bin,data,no-boards,headers/{CLI,nlohmann,doctest}}
touch "$work"/headers/{CLI/CLI.hpp,nlohmann/json.hpp,doctest/doctest.h}
for name in korf100 korf-felner-easy10 korf-felner50; do
  echo '1 0/2 3 # optimal=1' >"$work/data/$name.txt"
  touch "$work/no-boards/$name.txt"
done

# One program stands in for all, and misbehaves as $FAULT says.
cat >"$work/stand-in" <<'END'
#!/usr/bin/env bash
case ${0##*/}:$FAULT in
  nvidia-smi:no-card | nvidia-smi:crash) exit 9 ;;
  nvidia-smi:*) echo 'GPU 0: Stand-in' ;;
  wend-solve:no-card | wend-solve:no-toolkit) echo 'no GPU to use' >&2 && exit 2 ;;
  wend-solve:crash) exit 139 ;;
  wend-solve:wrong-length) echo '{"length":3,"optimal":true}' ;;
  wend-solve:no-proof) echo '{"length":1,"optimal":false}' ;;
  wend-solve:*) echo '{"length":1,"optimal":true}' ;;
  gpu-tests:tests-skip) printf 'skipped: no GPU\nassertions: 5\n' ;;
  gpu-tests:no-tests) echo 'assertions: 0' ;;
  gpu-tests:tests-fail | compute-sanitizer:bad-access) echo 'assertions: 5' && exit 1 ;;
  gpu-tests:*) echo 'assertions: 5' ;;
  compute-sanitizer:*) exec "${@:5}" ;;
  gpu-rate:wrong-count | wend-tables:no-tables | cmake:no-build) exit 1 ;;
  gpu-rate:*) echo 'G nodes a second: 1' ;;
esac
END
chmod +x "$work/stand-in"
for name in cmake nvidia-smi compute-sanitizer wend-solve wend-tables gpu-tests gpu-rate; do
  ln -s ../stand-in "$work/bin/$name"
done

# expect CODE PATTERN SETTING...
expect() {
  local code=0
  env -u CUDA_VISIBLE_DEVICES "PATH=$work/bin:$PATH" "WEND_BUILD_DIR=$work" FAULT=none \
    "WEND_DATA_DIR=$work/data" "WEND_HEADERS_DIR=$work/headers" "${@:3}" "$script" \
    >"$work/output" 2>&1 || code=$?
  if [[ $code == "$1" ]] && grep -q "$2" "$work/output"; then return; fi
  cat "$work/output"
  echo "with ${*:3}: expected code $1 and '$2', got code $code" >&2
  exit 1
}

expect 0 '^all50 .* passed'
expect 0 'target >= 12: MISSED'
compgen -G '/dev/nvidia[0-9]*' >/dev/null || expect 0 '^skipped: ' FAULT=no-card
expect 0 '^skipped: ' FAULT=no-toolkit CUDA_VISIBLE_DEVICES=
expect 1 'has a card' FAULT=no-toolkit
expect 1 'code 139' FAULT=crash
expect 2 'failed: cmake' FAULT=no-build
expect 2 'has no CLI/CLI.hpp' "WEND_HEADERS_DIR=$work/data"
expect 1 'must name the folder' WEND_DATA_DIR=
expect 1 'has no boards' "WEND_DATA_DIR=$work/no-boards"
for fault in tests-fail tests-skip no-tests; do expect 1 '^tests .*FAILED' FAULT=$fault; done
expect 1 '^sanitizer-memcheck .*FAILED' FAULT=bad-access
expect 1 '^build-tables .*FAILED' FAULT=no-tables
expect 1 '^node-count .*FAILED' FAULT=wrong-count
for fault in wrong-length no-proof; do expect 1 '^all50 .*FAILED' FAULT=$fault; done
echo 'tests/cuda/run.sh fails when it should'
