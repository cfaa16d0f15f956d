#!/usr/bin/env bash
# .ci/tidy.sh WORK_DIR JOBS COMPILER_FLAG...
# Runs clang-tidy on all the code. Most of its time goes to the headers that every file includes,
# so files are joined into a few units. They are pasted together, not included, because some checks
# look only at the main file.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
work=$1 jobs=$2
shift 2
mkdir -p "$work"

# -Wreturn-type: inside a namespace, `main` loses its implicit return.
# -Wdeprecated-declarations: libstdc++ 12 trips it within std::stable_sort.
# -Wc2y-extensions: doctest uses `__COUNTER__`.
flags=("$@" -Wno-return-type -Wno-deprecated-declarations -Wno-c2y-extensions
  "-I$PWD/tests" "-I$PWD/examples" "-I$PWD/benchmarks"
  '-DWEND_BIN_DIR="bin"' '-DWEND_SOURCE_DIR="."' '-DWEND_MPIEXEC="mpirun"' '-DWEND_CXX_COMPILER="c++"'
  -DWEND_HAS_CUDA)

tidy() { "${CLANG_TIDY:-clang-tidy}" --quiet --config-file=.clang-tidy "$1" -- "${flags[@]}" "${@:2}" 2>&1; }

# A file that is a program by itself gets a namespace, with its includes lifted out ahead of it. A
# program of several files has its own, and needs only another name for `main`.
paste_files() {
  local file number=0
  for file; do
    if [[ $file == examples/wend-*/main.cpp ]]; then
      echo "// pasted from $file"
      sed "s/^int main(/int main_$((++number))(/" "$file"
    elif grep -qE '^(int main\(|[A-Z_]*BENCHMARK|extern "C" int LLVMFuzzer)' "$file"; then
      awk '/^#if/ { ++depth } /^#endif/ { --depth } /^#include/ && !depth' "$file"
      echo "namespace pasted_$((++number)) {"
      echo "// pasted from $file"
      sed 's/^#include.*//' "$file"
      echo "}"
    else
      echo "// pasted from $file"
      cat "$file"
    fi
  done
}

# Turns places in the unit back into places in its files.
locate() {
  awk -F: -v OFS=: -v unit="$1" '
    NR == FNR {
      if (sub(/^\/\/ pasted from /, "")) { name = $0; start = FNR }
      file[FNR] = name; line[FNR] = FNR - start
      next
    }
    $1 == unit { $1 = file[$2]; $2 = line[$2] }
    !/^[0-9]+ warnings? generated/' "$1" -
}

# check_unit NAME FILE...
check_unit() {
  local name=$1 unit=$work/$1.cpp start=$SECONDS status=0 folders output
  shift
  [[ $# != 0 ]] || return 0
  paste_files "$@" >"$unit"
  mapfile -t folders < <(dirname "$@" | sort -u | sed "s|^|-iquote$PWD/|")
  output=$(tidy "$unit" "${folders[@]}") || status=1
  locate "$unit" <<<"$output"$'\n'"$name: $# files, $((SECONDS - start)) s"
  return $status
}

running=0 failed=0
finish_one() {
  wait -n || failed=1
  running=$((running - 1))
}
start() {
  ((running < jobs)) || finish_one
  check_unit "$@" &
  running=$((running + 1))
}

shopt -s globstar nullglob
(cd include && printf '#include "%s"\n' wend/**/*.hpp) >"$work/every_header.cpp"
tests=(tests/**/*_test.cpp)
half=$((${#tests[@]} / 2))
mapfile -t others < <(find benchmarks examples/course examples/problems tests -name '*.cpp' ! -name '*_test.cpp' \
  ! -path tests/support/main.cpp | sort)

start tests-2 "$work/every_header.cpp" "${tests[@]:half}"
start others "${others[@]}"
start tests-1 "${tests[@]:0:half}"
start programs examples/support/*.cpp examples/wend-*/*.cpp
while ((running > 0)); do finish_one; done
exit $failed
