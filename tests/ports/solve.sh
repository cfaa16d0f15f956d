#!/usr/bin/env bash
# tests/ports/solve.sh COMMAND...
# Checks a wend-solve that another toolchain built: its tables, checkpoints and files. COMMAND runs
# it, as in `wine wend-solve.exe`.
set -euo pipefail
command=("$@")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$(dirname "${BASH_SOURCE[0]}")"/../promises/stored/{boards.txt,solver-1.wend} "$work"
cd "$work"
export WEND_CACHE_DIR=caché LC_ALL=C.UTF-8

# expect CODE PATTERN ARGUMENT...
expect() {
  local code=0 output
  output=$("${command[@]}" "${@:3}" 2>&1) || code=$?
  [[ $code == "$1" && $output =~ $2 ]] && return
  printf 'wend-solve %s\nexited with %s; expected %s and %s in:\n%s\n' "${*:3}" $code "$1" "$2" "$output"
  return 1
}

expect 0 '"moves":"LDRUL"' --json <<<$'1 2 3\r\n4 6 8\r\n7 0 5\r'
expect 1 unsolvable "2 1 3/4 5 6/7 8 0" --json
expect 0 '"length":5,' 123468705 --json --html "größe.html"
grep -q '</html>' größe.html

# A checkpoint from 1.0 on Linux, and tables that are built once and then read.
job=(boards.txt --tables small --threads 2 --json)
expect 3 '"lower_bound":54' "${job[@]}" --checkpoint solver-1.wend --node-limit 0
expect 0 '"length":54,.*"optimal":true' "${job[@]}" --checkpoint solver-1.wend
tables=$(stat -c '%n %i %y' caché/*.wend-tables)
expect 3 node_limit "${job[@]}" --checkpoint own.wend --node-limit 20000
expect 0 '"length":54,.*"optimal":true' "${job[@]}" --checkpoint own.wend
expect 0 '"length":54,' "${job[@]}" --checkpoint own.wend --node-limit 0
[[ $(stat -c '%n %i %y' caché/*) == "$tables" ]]
[[ $(echo *.wend*) == "own.wend solver-1.wend" ]]
echo "wend-solve: passed"
