# shellcheck shell=bash
# The steps of .ci/run, one function each. They run in the checkout, under `set -e`.

: "${root:?}" "${jobs:?}"
work=${WEND_CI_DIR:-$root/build-ci}
mapfile -t warnings <cmake/warnings.txt
flags=(-std=c++20 "${warnings[@]}" -Werror "-I$root/include")

# g++ otherwise spends a tenth of its time on a large unit collecting garbage.
gcc_flags=-DCMAKE_CXX_FLAGS=--param=ggc-min-heapsize=3000000

# clang is some percent faster with its heap on huge pages.
on_huge_pages() { GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864 "$@"; }

# The quicker of clang's instruction selectors takes a fifth off the time to compile for a sanitizer.
sanitizer_flags='-O1 -mllvm -fast-isel'

mpi_flags() { pkg-config --cflags-only-I mpi-c | sed 's/-I/-isystem/g; s/$/ -DOMPI_SKIP_MPICXX/'; }
headers() { (cd include && find wend -name '*.hpp' | sort); }
sources() { find "$@" -name '*.[chit]pp' -o -name '*.in[cl]' -o -name '*.cuh' | sort; }

# The headers that a user may name: those in the manual, and those that the two lists include.
public_headers() {
  grep -rhoE '[<"]wend/[a-z0-9_/]+\.hpp' README.md docs include/wend/{wend,tiles}.hpp \
    tests/promises/headers.hpp | cut -c 2- | sort -u
}

# Installs those of the Debian packages that are missing, for one step at a time.
need_packages() {
  local package missing=()
  has dpkg-query || return 0
  for package; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  [[ ${#missing[@]} == 0 ]] || { flock 9 && apt_install "${missing[@]}"; } 9>"$work/apt.lock" ||
    { say "install these and try again: ${missing[*]}" && exit 2; }
}

# conda_env NAME PACKAGE... installs packages from conda-forge, once, and prints their folder.
conda_env() {
  local folder=$work/conda/$1
  has micromamba || { say "install micromamba, which gets ${*:2} from conda-forge" && return 2; }
  if [[ $(cat "$folder/wend-packages" 2>/dev/null) != "${*:2}" ]]; then
    rm -rf "$folder"
    flock "$work/conda.lock" micromamba create --yes --quiet --prefix "$folder" \
      --override-channels --channel conda-forge "${@:2}" >&2 || return
    echo "${*:2}" >"$folder/wend-packages"
  fi
  echo "$folder"
}

# Steps share the g++ release build and take turns in it.
in_release() { flock "$work/release.lock" "$@"; }

# Several steps may ask at once.
cuda_toolkit() {
  (flock 9 && conda_env cuda cuda-version=12.9 cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static) \
    9>"$work/cuda.lock"
}

# With CUDA, so that the tests show such a build at work without a driver. The others have none.
configure_release() {
  in_release cmake --preset strict -B "$work/release" --log-level=WARNING \
    -DCMAKE_CXX_COMPILER=g++ $gcc_flags -DCMAKE_REQUIRE_FIND_PACKAGE_MPI=ON \
    "-DCUDAToolkit_ROOT=$(cuda_toolkit)"
}

build_release_programs() {
  configure_release
  in_release cmake --build "$work/release" --parallel "$jobs" --target programs
}

# test_preset PRESET [CMAKE_OPTION...]
test_preset() {
  cmake --preset "$1" -B "$work/$1" --log-level=WARNING "${@:2}"
  on_huge_pages cmake --build "$work/$1" --parallel "$jobs"
  ctest --test-dir "$work/$1" --parallel "$jobs" --output-on-failure --no-tests=error
}

step_tests() {
  configure_release
  WEND_BUILD_DIR=$work/release in_release tests/run.sh
}

# This is also the clang build. UBSan's checks of each pointer double the time to compile, and ASan
# finds most of what they would. The published data is left to the step `tests`.
step_asan() {
  WEND_DATA_DIR='' test_preset asan \
    "-DCMAKE_CXX_FLAGS_DEBUG=$sanitizer_flags -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr"
}

# The programs are not built a third time: their threads are the library's.
step_tsan() {
  build_release_programs
  test_preset tsan -DWEND_BUILD_PROGRAMS=OFF "-DWEND_TEST_BIN_DIR=$work/release/bin" \
    "-DCMAKE_CXX_FLAGS_DEBUG=$sanitizer_flags"
}

# A sanitizer that cannot start, or sees nothing, on this kernel must not pass for a clean run.
step_canaries() {
  local canary=$work/canary
  clang++ -std=c++20 -fsanitize=address,undefined -fno-sanitize-recover=all .ci/canary.cpp \
    -o "$canary-asan"
  clang++ -std=c++20 -fsanitize=thread .ci/canary.cpp -o "$canary-tsan"
  while read -r sanitizer fault report; do
    if "$canary-$sanitizer" "$fault" 2>"$canary.txt" || ! grep "$report" "$canary.txt"; then
      cat "$canary.txt"
      echo "$sanitizer did not report: $report"
      return 1
    fi
  done <<'END'
asan bounds ERROR: AddressSanitizer: heap-buffer-overflow
asan leak ERROR: LeakSanitizer
asan overflow signed integer overflow
tsan race WARNING: ThreadSanitizer: data race
END
}

step_benchmarks() {
  need_packages libbenchmark-dev libboost-dev
  cmake --preset bench -B "$work/bench" --log-level=WARNING -DCMAKE_CXX_COMPILER=g++ \
    -DWEND_BUILD_PROGRAMS=OFF -DWEND_CUDA=OFF -DCMAKE_REQUIRE_FIND_PACKAGE_Boost=ON \
    -DCMAKE_CXX_FLAGS_RELEASE=-O0 $gcc_flags
  cmake --build "$work/bench" --parallel "$jobs"
}

# The release build compiles the CUDA code, with warnings as errors. No card is visible here.
step_cuda() {
  local toolkit code=0 out=$work/cuda solve=("$work/release/bin/wend-solve" --optimal "1 2/0 3")
  toolkit=$(cuda_toolkit)
  export CUDA_VISIBLE_DEVICES=
  build_release_programs
  rm -rf "$out" && mkdir "$out"
  "${solve[@]}" --json | grep -F '"length":1'
  "${solve[@]}" --device gpu 2>"$out/message" || code=$?
  cat "$out/message"
  grep -qE 'no NVIDIA driver|no GPU was found' "$out/message"
  [[ $code == 2 ]]
  WEND_BUILD_DIR=$work/release in_release tests/cuda/run.sh | grep '^skipped: '
  tests/cuda/check_run.sh

  in_release cmake --install "$work/release" --prefix "$out/installed" >/dev/null
  cmake -S tests/packaging -B "$out/consumer" -DROUTE=cuda "-DCMAKE_PREFIX_PATH=$out/installed" \
    "-DCUDAToolkit_ROOT=$toolkit"
  cmake --build "$out/consumer" --target gpu
  "$out/consumer/gpu" | grep '^refused: '
}

step_packaging() {
  local conan
  need_packages git dpkg-dev file
  conan=$(conda_env conan conan=2)
  PATH=$PATH:$conan/bin
  build_release_programs
  in_release tests/packaging/run.sh "$work/release"
}

# Each header must compile alone. As a module of clang's, it sees only what it includes itself, yet
# is read once and not by every header above it. The standard headers form one module, so the four
# main headers are also checked in the usual way.
step_headers() {
  local mpi out=$work/headers standard check
  read -r -a mpi < <(mpi_flags)
  check=(clang++ "${flags[@]}" "${mpi[@]}" -fsyntax-only -x c++ /dev/null)
  standard=$(clang++ -E -M -x c++ - <<<'#include <vector>' | grep -oE '[^ ]+/vector\b' | head -n 1)
  rm -rf "$out" && mkdir "$out"
  {
    echo 'module standard [system] {'
    grep -rhE '^#include <[a-z_]+>' include | sort -u | sed -E "s|.*<(.*)>.*|header \"${standard%/*}/\1\"|"
    echo 'export * } module wend {'
    headers | awk -v folder="$root/include" '{ print "module m" NR " { header \"" folder "/" $0 "\" export * }" }'
    echo '}'
  } >"$out/map"
  "${check[@]}" -fmodules -fno-implicit-module-maps "-fmodule-map-file=$out/map" \
    "-fmodules-cache-path=$out" -Xclang -fmodules-local-submodule-visibility -include wend/wend.hpp
  [[ -z $(grep -rLx --include='*.hpp' '#pragma once' include | tee /dev/stderr) ]]
  printf 'wend/%s.hpp\n' wend strategies/long_proof mpi/cluster | xargs -I{} "${check[@]}" -include {}
  # Nothing else builds the fallbacks for the operating system.
  "${check[@]}" -DWEND_PORTABLE_OS -include wend/tiles.hpp
}

# Each strategy's header is enough to state a problem and solve it, and the manual names it.
step_own_headers() {
  local file header name
  local -A arguments=([Bidirectional]=9 [BidirectionalDijkstra]=9 [AStar]=h [WeightedAStar]='h,2'
    [ParallelAStar]=h [Greedy]=h [IdaStar]=h [LongProof]=h [Beam]=h [Anytime]=h [Stages]='Idle{}')
  while read -r file; do
    header=${file##*/}
    name=$(grep -oP "\| .$header. \| .\K\w+" docs/strategies.md) ||
      { echo "docs/strategies.md does not name $header" && return 1; }
    clang++ "${flags[@]}" -fsyntax-only -include "$file" "-DSTRATEGY=$name{${arguments[$name]:-}}" \
      tests/ports/own_header.cpp
  done < <(grep -l 'Status search(' include/wend/strategies/*.hpp)
}

# A definition that lacks `inline` fails here. Each compiler takes one unit.
step_link() {
  local mpi unit=$work/everything
  read -r -a mpi < <(mpi_flags)
  headers | sed 's/.*/#include "&"/' >"$unit-1.cpp"
  { tac "$unit-1.cpp" && echo 'int main() {}'; } >"$unit-2.cpp"
  g++ "${flags[@]}" "${mpi[@]}" -c "$unit-1.cpp" -o "$unit-1.o"
  clang++ "${flags[@]}" "${mpi[@]}" -c "$unit-2.cpp" -o "$unit-2.o"
  mpicxx "$unit-1.o" "$unit-2.o" -pthread -o "$unit"
  "$unit"
}

# The programs and examples use public names only.
step_layers() {
  local header
  sources include | xargs awk -f .ci/layers.awk
  { sources include src examples && find README.md docs -name '*.md'; } | xargs awk -f .ci/macros.awk
  for header in $(public_headers); do
    [[ $(grep '^#include' "include/$header" | sed -n '1p; $p') == *hide_macros*restore_macros* ]] ||
      { echo "$header must begin with hide_macros.inc and end with restore_macros.inc" && return 1; }
  done
  ! sources examples | xargs grep -nE '\bdetail *::|:: *detail\b'
}

step_format() {
  need_packages clang-format-19
  sources include examples tests benchmarks .ci | xargs clang-format-19 --dry-run --Werror
}

# From version 22, clang-tidy passes over the system's headers, which halves its time.
step_tidy() {
  local mpi tools
  read -r -a mpi < <(mpi_flags)
  need_packages libbenchmark-dev libboost-dev
  tools=$(conda_env tidy clang-tools=22 clang-22)
  CLANG_TIDY=$tools/bin/clang-tidy on_huge_pages .ci/tidy.sh "$work/tidy" "$jobs" "${flags[@]}" "${mpi[@]}"
}

step_python() {
  local scripts
  need_packages mypy flake8
  mapfile -t scripts < <(find examples benchmarks docs -name '*.py')
  flake8 --max-line-length 110 --extend-ignore E203 "${scripts[@]}" conanfile.py
  mypy --strict --cache-dir "$work/mypy" "${scripts[@]}"
  # Conan comes without types.
  mypy --strict --cache-dir "$work/mypy" --ignore-missing-imports --allow-subclassing-any conanfile.py
}

# The replay page's files, and the header that is made of them.
step_page() {
  need_packages eslint node-css-tree
  NODE_PATH=/usr/share/nodejs eslint --format unix --no-eslintrc --config src/page/.eslintrc.json \
    src/page/*.js tests/tiles/pictures/*.js
  NODE_PATH=/usr/share/nodejs node .ci/lint_css.js src/page/style.css
  src/page/generate.sh --check
}

step_shell() {
  need_packages shellcheck
  find .ci cmake src docs examples tests benchmarks -name '*.sh' -exec shellcheck -x .ci/run {} +
}
