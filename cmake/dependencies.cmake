# What the programs, tests and benchmarks use: the system's package first, else a pinned release.

include(FetchContent)

# Of a download only the headers are used. Its own CMake files stay unread, so its options, install
# rules and policies cannot reach this build.
function(wend_header_package name minimum_version include_dir)
  FetchContent_Declare(${name} ${ARGN} SOURCE_SUBDIR headers-only
    FIND_PACKAGE_ARGS ${minimum_version} CONFIG)
  FetchContent_MakeAvailable(${name})
  if(NOT TARGET ${name}::${name})
    FetchContent_GetProperties(${name} SOURCE_DIR source_dir)
    add_library(${name}::${name} INTERFACE IMPORTED)
    target_include_directories(${name}::${name} INTERFACE "${source_dir}/${include_dir}")
  endif()
endfunction()

if(WEND_BUILD_PROGRAMS OR WEND_BUILD_TESTS OR WEND_BUILD_BENCHMARKS)
  wend_header_package(CLI11 2.1 include
    URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.2.tar.gz)
  wend_header_package(nlohmann_json 3.10 single_include
    URL https://github.com/nlohmann/json/releases/download/v3.11.3/json.tar.xz)
endif()

if(WEND_BUILD_TESTS)
  wend_header_package(doctest 2.4.8 .
    URL https://github.com/doctest/doctest/archive/refs/tags/v2.4.11.tar.gz)
endif()

if(WEND_BUILD_BENCHMARKS)
  set(BENCHMARK_ENABLE_TESTING OFF)
  set(BENCHMARK_ENABLE_INSTALL OFF)
  set(BENCHMARK_ENABLE_WERROR OFF)
  FetchContent_Declare(benchmark
    URL https://github.com/google/benchmark/archive/refs/tags/v1.8.3.tar.gz
    FIND_PACKAGE_ARGS 1.7 CONFIG)
  FetchContent_MakeAvailable(benchmark)
  find_package(Boost QUIET CONFIG)
endif()

if(WEND_MPI AND WEND_BUILD_PROGRAMS)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
  if(NOT MPI_CXX_FOUND)
    message(STATUS "MPI not found: wend-solve-mpi is left out")
  endif()
endif()
