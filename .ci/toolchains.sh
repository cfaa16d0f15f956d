# shellcheck shell=bash
# The steps of .ci/run for other toolchains. Each builds a sample of the tests, and installs what it
# needs, so that the other steps run without it.

: "${root:?}" "${work:?}" "${jobs:?}" "${flags:?}" "${gcc_flags:?}"

# Those of the library's tests that need no POSIX and compile quickly.
sample=(ports/generic core/os core/worker_group tiles/tables/cache)

# Another toolchain must not see all of /usr/include, so it gets links to three folders of it.
link_libraries() {
  local name
  libraries=$1/libraries
  mkdir -p "$libraries/include"
  for name in CLI doctest nlohmann; do ln -sfn "/usr/include/$name" "$libraries/include/$name"; done
  ln -sfn include "$libraries/single_include"
}

# build_tests PROGRAM "TEST..." COMPILER [FLAG...]
build_tests() {
  local program=$1 tests
  read -r -a tests <<<"$2"
  link_libraries "$(dirname "$program")"
  { echo '#include "support/main.cpp"' && printf '#include "%s_test.cpp"\n' "${tests[@]}"; } \
    >"$program.cpp"
  "$3" "${flags[@]}" "-I$root/tests" -isystem "$libraries/include" "$program.cpp" -o "$program" "${@:4}"
}

# build_programs FOLDER "TARGET..." CMAKE_OPTION...
build_programs() {
  local targets
  read -r -a targets <<<"$2"
  link_libraries "$1"
  cmake -B "$1" --log-level=WARNING -DWEND_WERROR=ON -DWEND_MPI=OFF -DWEND_CUDA=OFF \
    "-DFETCHCONTENT_SOURCE_DIR_"{CLI11,NLOHMANN_JSON}"=$libraries" "${@:3}"
  cmake --build "$1" --parallel "$jobs" --target "${targets[@]}"
}

step_libcxx() {
  local out=$work/libcxx
  need_packages clang-16 libc++-16-dev libc++abi-16-dev
  build_tests "$out/tests" "${sample[*]}" clang++-16 -stdlib=libc++ -pthread -include wend/tiles.hpp
  "$out/tests"
  build_programs "$out" wend-solve -DCMAKE_CXX_COMPILER=clang++-16 \
    -DCMAKE_CXX_FLAGS=-stdlib=libc++ -DCMAKE_BUILD_TYPE=None
  tests/ports/solve.sh "$out/bin/wend-solve"
}

# Optimised, because many of g++'s warnings come only then.
step_newest() {
  local out=$work/newest gcc
  gcc=$(conda_env gcc gxx=16)
  export LD_LIBRARY_PATH=$gcc/lib
  build_tests "$out/tests" "${sample[*]}" "$gcc/bin/g++" -std=c++23 -pthread -include wend/tiles.hpp
  "$out/tests"
  build_programs "$out" wend-solve "-DCMAKE_CXX_COMPILER=$gcc/bin/g++" -DCMAKE_CXX_STANDARD=23 \
    "$gcc_flags"
  tests/ports/solve.sh "$out/bin/wend-solve"
}

# Flags that change floating point. Optimised, because only then do compilers act on them.
step_floats() {
  local out=$work/floats
  need_packages clang-19
  build_tests "$out/gcc" ports/real g++ -O2 -ffast-math -pthread
  "$out/gcc"
  build_tests "$out/clang" ports/real clang++-19 -O2 -ffast-math -pthread
  "$out/clang"
  if [[ $(uname -m) == x86_64 ]]; then
    build_tests "$out/x87" ports/real g++ -O2 -mfpmath=387 -pthread
    "$out/x87"
  fi
}

step_arm() {
  local out=$work/arm
  need_packages g++-aarch64-linux-gnu qemu-user
  build_tests "$out/tests" "${sample[*]}" aarch64-linux-gnu-g++ -pthread
  qemu-aarch64 -L /usr/aarch64-linux-gnu "$out/tests"
}

step_windows() {
  local out=$work/windows mingw=x86_64-w64-mingw32-g++-posix
  need_packages g++-mingw-w64-x86-64-posix wine wine64
  export WINEPREFIX=$out/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  build_tests "$out/tests.exe" "${sample[*]}" $mingw -static -Wa,-mbig-obj \
    -include ports/after_windows.hpp
  wine "$out/tests.exe"
  $mingw "${flags[@]}" -fsyntax-only -include wend/wend.hpp -include windows.h -x c++ /dev/null
  build_programs "$out" "wend-solve wend-tables" -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_CXX_COMPILER=$mingw -DCMAKE_EXE_LINKER_FLAGS=-static "$gcc_flags" \
    "-DCMAKE_CXX_FLAGS_RELEASE=-Og -Wa,-mbig-obj"
  tests/ports/solve.sh wine "$out/bin/wend-solve.exe"
  WEND_CACHE_DIR=tests/promises/stored wine "$out/bin/wend-tables.exe" verify
  wineserver --wait
}

# The link is not optimised, because the package has only those system libraries ready built.
step_wasm() {
  local out=$work/wasm tools
  tools=$(conda_env emscripten emscripten=4)
  export PATH=$tools/bin:$PATH CONDA_PREFIX=$tools
  build_tests "$out/tests.js" ports/generic em++ -fno-exceptions -fno-rtti \
    -DDOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS -DDOCTEST_CONFIG_NO_POSIX_SIGNALS \
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=128MB
  node "$out/tests.js"
  em++ "${flags[@]}" -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB tests/ports/solver.cpp -o "$out/solver.js"
  node "$out/solver.js"
}

step_manners() {
  local out=$work/manners bare=(-fno-exceptions -fno-rtti -pthread)
  mkdir -p "$out/single/wend"
  cmake "-DOUTPUT=$out/single/wend/wend.hpp" -P cmake/single_header.cmake
  build_tests "$out/tests" ports/generic g++ "${bare[@]}" \
    -DDOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS
  "$out/tests"
  ! grep '#include "' "$out/single/wend/wend.hpp" || return 1
  g++ "-I$out/single" "${flags[@]}" "${bare[@]}" -O2 tests/ports/manners.cpp -o "$out/manners"
  "$out/manners" | grep '^handled: .*time limit'
  clang++ "${flags[@]}" -fsyntax-only -include wend/tiles.hpp -DWEND_ERROR_HANDLER=on_wend_error \
    -x c++ /dev/null
}
