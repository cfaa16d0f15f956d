# What the programs, tests and benchmarks use: the system's package first, else a pinned release.

include(FetchContent)

set(WEND_HEADERS_DIR "" CACHE PATH
  "A folder with CLI/, nlohmann/ and doctest/, in place of packages and downloads")

# Of a download only the headers are used. Its own CMake files stay unread, so its options, install
# rules and policies cannot reach this build.
function(wend_header_package name minimum_version include_dir)
  if(WEND_HEADERS_DIR)
    add_library(${name}::${name} INTERFACE IMPORTED)
    target_include_directories(${name}::${name} INTERFACE "${WEND_HEADERS_DIR}")
    return()
  endif()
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
    URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.2.tar.gz
    URL_HASH SHA256=f2d893a65c3b1324c50d4e682c0cdc021dd0477ae2c048544f39eed6654b699a)
  wend_header_package(nlohmann_json 3.10 single_include
    URL https://github.com/nlohmann/json/releases/download/v3.11.3/json.tar.xz
    URL_HASH SHA256=d6c65aca6b1ed68e7a182f4757257b107ae403032760ed6ef121c9d55e81757d)
endif()

if(WEND_BUILD_TESTS)
  wend_header_package(doctest 2.4.8 .
    URL https://github.com/doctest/doctest/archive/refs/tags/v2.4.11.tar.gz
    URL_HASH SHA256=632ed2c05a7f53fa961381497bf8069093f0d6628c5f26286161fbd32a560186)
endif()

if(WEND_BUILD_BENCHMARKS)
  set(BENCHMARK_ENABLE_TESTING OFF)
  set(BENCHMARK_ENABLE_INSTALL OFF)
  set(BENCHMARK_ENABLE_WERROR OFF)
  FetchContent_Declare(benchmark
    URL https://github.com/google/benchmark/archive/refs/tags/v1.8.3.tar.gz
    URL_HASH SHA256=6bc180a57d23d4d9515519f92b0c83d61b05b5bab188961f36ac7b06b0d9e9ce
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
