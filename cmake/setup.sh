# shellcheck shell=bash
# Shared by examples/run.sh, tests/run.sh and .ci/run: gets missing packages and builds.
# Nothing here reads standard input, writes standard output or changes the working folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${WEND_BUILD_DIR:-$root/build}
headers=${WEND_HEADERS_DIR:-}
[[ -z $headers || $headers == /* ]] || headers=$PWD/$headers
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

say() { echo "wend: $*" >&2; }
has() { command -v "$1" >/dev/null; }

has_header() {
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    "${CXX:-c++}" -E -x c++ - >/dev/null 2>&1
}

# Asks on the terminal, since standard input may hold boards. Without a terminal the answer is no.
agrees() {
  local answer
  [[ -t 2 ]] && read -r -p "wend: $1 [y/N] " answer </dev/tty && [[ $answer == [yY]* ]]
}

# Installs Debian packages: directly as root, otherwise after asking. Fails if it did not.
apt_install() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  has apt-get || return 1
  if [[ $(id -u) != 0 ]]; then
    has sudo && agrees "run \`sudo apt-get install $*\`?" || return 1
    apt=(sudo "${apt[@]}")
  fi
  say "installing $*"
  # One unreachable source fails the update, yet the others may have the packages.
  "${apt[@]}" update </dev/null >&2 || true
  "${apt[@]}" install -y --no-install-recommends "$@" </dev/null >&2
}

need_tools() {
  local missing=()
  has "${CXX:-c++}" || has g++ || has clang++ || missing+=(g++)
  has cmake || missing+=(cmake)
  has make || has ninja || missing+=(make)
  [[ ${#missing[@]} != 0 ]] || return 0
  say "missing: ${missing[*]}"
  apt_install "${missing[@]}" || { say "install ${missing[*]} and try again" && exit 2; }
}

# need_libraries NAME... takes the names under which CMake keeps its downloads. If
# WEND_HEADERS_DIR is set, they must be there, and nothing is installed or downloaded.
need_libraries() {
  local name header package missing=()
  for name; do
    case $name in
      cli11) header=CLI/CLI.hpp package=libcli11-dev ;;
      nlohmann_json) header=nlohmann/json.hpp package=nlohmann-json3-dev ;;
      doctest) header=doctest/doctest.h package=doctest-dev ;;
    esac
    if [[ -n $headers ]]; then
      [[ -f $headers/$header ]] || { say "WEND_HEADERS_DIR has no $header" && exit 2; }
      continue
    fi
    [[ -f $build/_deps/$name-src/CMakeLists.txt ]] || has_header $header || missing+=("$package")
  done
  [[ ${#missing[@]} != 0 ]] || return 0
  say "missing: ${missing[*]}"
  apt_install "${missing[@]}" || say "not installed; CMake will download pinned releases instead"
}

# Shows only the files being compiled, or all the output if the command fails.
quietly() {
  local log=$build/setup.log
  if ! "$@" </dev/null 2>&1 | tee "$log" | { grep --line-buffered 'Building CXX' >&2 || true; }; then
    cat "$log" >&2
    say "failed: $*"
    exit 2
  fi
}

# build_target TARGET [CMAKE_OPTION...]
build_target() {
  local target=$1
  shift
  if [[ ! -f $build/CMakeCache.txt ]]; then
    say "building in $build; later runs reuse it"
    has make || set -- -G Ninja "$@"
  fi
  mkdir -p "$build"
  quietly cmake -S "$root" -B "$build" -DWEND_BUILD_PROGRAMS=ON "-DWEND_HEADERS_DIR=$headers" "$@"
  quietly cmake --build "$build" --config Release --parallel "$jobs" --target "$target"
}
