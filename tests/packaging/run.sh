#!/usr/bin/env bash
# tests/packaging/run.sh BUILD_DIR
# Builds and runs a small project outside the checkout by every route to wend. BUILD_DIR holds
# built programs, which go into the packages. Needs git, pkg-config, dpkg-dev and conan.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "${1:?give the build folder}" && pwd)
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset CXXFLAGS LDFLAGS CMAKE_BUILD_TYPE
cxx=${CXX:-c++}

mkdir consumer
cp "$root"/tests/packaging/{CMakeLists.txt,main.cpp,layers.cpp,solver.cpp,solver_main.cpp} consumer

fail() { echo "$*" >&2 && return 1; }

check_answer() {
  local answer
  answer=$("$1")
  [[ $answer == "wend $version: 5 moves, 8 steps" ]] || fail "wrong answer: $answer"
}

# Configuring fails if wend so much as looks for a package of its programs or tests.
no_packages=(--no-warn-unused-cli -DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=NEVER)
for name in CLI11 NLOHMANN_JSON DOCTEST BENCHMARK; do
  no_packages+=("-DFETCHCONTENT_SOURCE_DIR_$name=$work/absent")
done

# with_cmake FOLDER CMAKE_OPTION...
with_cmake() {
  local folder=$1 leaked
  cmake -S consumer -B "$folder" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "-DVERSION=$version" \
    "${no_packages[@]}" "${@:2}"
  cmake --build "$folder"
  check_answer "$folder/consumer"
  leaked=$(grep '"command"' "$folder/compile_commands.json" | grep -oE ' -[^ ]+' |
    grep -vE '^ -(std=.*20|isystem|pthread|o|c)$' || true)
  [[ -z $leaked ]] || fail "flags leaked: $leaked"
}

check_layers() {
  local answer
  cmake --build "$1" --target layers
  answer=$("$1/layers")
  [[ $answer == "4 cells, 12 miles, 5 moves" ]] || fail "wrong answer: $answer"
}

# with_prefix FOLDER PREFIX [CMAKE_OPTION...]
with_prefix() {
  diff -r "$root/include" "$2/include"
  with_cmake "$1" -DROUTE=find_package "-DCMAKE_PREFIX_PATH=$work/$2" "${@:3}"
  grep -qF "wend_DIR:PATH=$work/$2/" "$1/CMakeCache.txt" || fail "found another wend"
}

# with_flags PROGRAM FLAG...
with_flags() {
  "$cxx" -std=c++20 consumer/main.cpp "${@:2}" -o "$1"
  check_answer "./$1"
}

# The library alone, moved after installing.
install_library() {
  cmake -S "$root" -B "$1-build" -DWEND_BUILD_PROGRAMS=OFF "${no_packages[@]}"
  cmake --install "$1-build" --prefix "$work/$1-first"
  mv "$1-first" "$1"
}

check_programs() {
  local bin=$work/$1/bin program board
  export WEND_CACHE_DIR=$work/cache
  for program in solve showme walk jumble tables; do
    "$bin/wend-$program" --version | grep -F "$version"
  done
  "$bin/wend-solve" --json "1 2 3/4 6 8/7 0 5" | grep -F '"moves":"LDRUL"'
  board=$("$bin/wend-jumble" --size 3 --moves 4 --seed 1)
  "$bin/wend-solve" --json "$board" | grep -F '"length":4'
}

# A project that asks for an earlier release gets this one.
route_find_package() {
  install_library installed
  with_prefix found installed -DVERSION=1.1
  check_layers found
}

route_compiled() {
  install_library with-source
  cmake -S consumer -B compiled -DROUTE=compiled "-DCMAKE_PREFIX_PATH=$work/with-source"
  cmake --build compiled --target solver
  [[ $(compiled/solver) == "5 moves" ]] || fail "the compiled solver gave a wrong answer"
}

route_components() {
  local configure=(cmake -S consumer -B components -DROUTE=components "-DCMAKE_PREFIX_PATH=$work/parts")
  install_library parts
  "${configure[@]}" -DNEEDED=compiled
  ! "${configure[@]}" "-DNEEDED=compiled;nonsense" 2>refusal || fail "an unknown component was found"
  grep -F "no component 'nonsense'" refusal
}

route_add_subdirectory() {
  with_cmake added -DROUTE=add_subdirectory "-DSOURCE=$root"
  cmake --install added --prefix "$work/added-prefix"
  [[ ! -e added-prefix ]] || fail "wend added itself to the project's installation"
}

# From a repository of the files as they are now, committed or not.
route_fetch_content() {
  local git=(git --git-dir "$work/wend.git" --work-tree "$root" -C "$root")
  git init --quiet --bare --initial-branch main wend.git
  "${git[@]}" add CMakeLists.txt LICENSE cmake include src examples tests benchmarks
  "${git[@]}" -c user.name=wend -c user.email= -c commit.gpgsign=false commit --quiet -m Snapshot
  with_cmake fetched -DROUTE=FetchContent "-DSOURCE=file://$work/wend.git"
  check_layers fetched
}

route_conan() {
  local settings=(--no-remote -s compiler.cppstd=20 -s build_type=Debug)
  export CONAN_HOME=$work/conan-home
  conan profile detect
  conan create "$root" "${settings[@]}"
  conan install --requires "wend/$version" -g CMakeToolchain -of conan "${settings[@]}"
  cmake -S consumer -B conan -DROUTE=find_package "-DVERSION=$version" -DCMAKE_BUILD_TYPE=Debug \
    --toolchain "$work/conan/conan_toolchain.cmake"
  grep -qF "wend_DIR:PATH=$CONAN_HOME/" conan/CMakeCache.txt || fail "found another wend"
  cmake --build conan
  check_answer conan/consumer
}

route_pkg_config() {
  local flags
  install_library pc
  export PKG_CONFIG_LIBDIR=$work/pc/share/pkgconfig
  pkg-config --exact-version "$version" wend
  read -r -a flags < <(pkg-config --cflags --libs wend)
  [[ ${#flags[@]} == 2 && ${flags[1]} == -pthread ]] || fail "flags leaked: ${flags[*]}"
  with_flags by-pkg-config "${flags[@]}"
}

route_bare_include() { with_flags by-include -I "$root/include"; }

route_archive() {
  cpack --config "$build/CPackConfig.cmake" -G TGZ -B "$work/packages"
  mkdir archive
  tar -xf packages/wend-*.tar.gz -C archive --strip-components 1
  with_prefix from-archive archive
  check_programs archive
}

route_deb() {
  cpack --config "$build/CPackConfig.cmake" -G DEB -B "$work/packages"
  dpkg-deb --extract packages/wend_*.deb deb
  with_prefix from-deb deb/usr
  check_layers from-deb
  check_programs deb/usr
  dpkg-deb --field packages/wend_*.deb Depends | grep -F libstdc++
}

passed=0 failed=0
for route in find_package compiled components add_subdirectory fetch_content conan pkg_config \
  bare_include archive deb; do
  # In the background because bash ignores `set -e` in a command whose status is tested.
  "route_$route" >"$route.log" 2>&1 &
  if wait $!; then
    echo "$route: passed"
    passed=$((passed + 1))
  else
    cat "$route.log"
    echo "$route: FAILED"
    failed=$((failed + 1))
  fi
done
echo "packaging: $passed passed, $failed failed"
[[ $failed == 0 ]]
