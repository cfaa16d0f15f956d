#!/usr/bin/env bash
# benchmarks/compile_time.sh [RUNS]
# Builds the README's first example at -O2, beside the same search written by hand, and prints the
# median of the processor's seconds.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
runs=${1:-5}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

cp benchmarks/doubling_by_hand.cpp "$work/by_hand.cpp"
awk '/^```/ { if (inside) exit; inside = /cpp/; next } inside' README.md >"$work/wend.hpp.cpp"
sed 's|wend/wend.hpp|wend/strategies/bfs.hpp|' "$work/wend.hpp.cpp" >"$work/bfs.hpp.cpp"
names=(by_hand bfs.hpp wend.hpp)

TIMEFORMAT='%U %S'
for ((run = 0; run < runs; ++run)); do
  for name in "${names[@]}"; do
    { time "${CXX:-c++}" -std=c++20 -O2 -Iinclude -pthread "$work/$name.cpp" -o "$work/out" 2>&3; } \
      3>&2 2>>"$work/$name.times"
  done
done

for name in "${names[@]}"; do
  echo "$name $(awk '{ print $1 + $2 }' "$work/$name.times" | sort -n | sed -n "$((runs / 2 + 1))p")"
done | awk 'NR == 1 { base = $2 } { printf "%-9s %5.2f s  %4.1f times\n", $1, $2, $2 / base }'
