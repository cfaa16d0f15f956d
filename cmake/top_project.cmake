# Everything beyond the library. A project that includes wend never reads this file.

option(WEND_BUILD_PROGRAMS "Build the programs and the examples" ON)
option(WEND_BUILD_TESTS "Build the tests" OFF)
option(WEND_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(WEND_BUILD_FUZZERS "Build the libFuzzer targets (needs clang)" OFF)
option(WEND_MPI "Build the MPI program and its tests if MPI is found" ON)
option(WEND_WERROR "Treat warnings as errors" OFF)

if(NOT (WEND_BUILD_PROGRAMS OR WEND_BUILD_TESTS OR WEND_BUILD_BENCHMARKS OR WEND_BUILD_FUZZERS))
  return()
endif()
if(CMAKE_VERSION VERSION_LESS 3.24)
  message(FATAL_ERROR "wend's programs and tests need CMake 3.24. "
    "For the library alone, pass -DWEND_BUILD_PROGRAMS=OFF.")
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()
if(NOT CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 20)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The generator expression keeps multi-configuration generators from adding a sub-folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")

# On a large unit, g++ otherwise spends a tenth of its time collecting garbage.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  string(PREPEND CMAKE_CXX_FLAGS "--param=ggc-min-heapsize=1500000 ")
endif()

# The library with the project's own warnings; all code built here links this.
add_library(wend-strict INTERFACE)
target_link_libraries(wend-strict INTERFACE wend::wend)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  file(STRINGS cmake/warnings.txt wend_warnings)
  target_compile_options(wend-strict INTERFACE ${wend_warnings} $<$<BOOL:${WEND_WERROR}>:-Werror>)
endif()

# wend_executable(NAME SOURCE...) builds bin/NAME.
function(wend_executable name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE wend-strict)
endfunction()

# wend_executable_each(TARGETS PREFIX FOLDER SUFFIX) builds each FOLDER/<name>SUFFIX as
# bin/PREFIX<name>, and lists the new targets in TARGETS.
function(wend_executable_each targets prefix folder suffix)
  get_filename_component(folder "${folder}" ABSOLUTE)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*${suffix}")
  set(names "")
  foreach(source IN LISTS sources)
    string(REPLACE "${suffix}" "" name "${prefix}${source}")
    wend_executable(${name} "${folder}/${source}")
    list(APPEND names ${name})
  endforeach()
  set(${targets} ${names} PARENT_SCOPE)
endfunction()

include(cmake/dependencies.cmake)

if(WEND_BUILD_PROGRAMS)
  add_subdirectory(examples)
endif()
if(WEND_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(WEND_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(WEND_BUILD_FUZZERS)
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "WEND_BUILD_FUZZERS needs clang; try `cmake --preset fuzz`.")
  endif()
  wend_executable_each(fuzzers fuzz- tests/fuzz _fuzz.cpp)
  foreach(fuzzer IN LISTS fuzzers)
    target_include_directories(${fuzzer} PRIVATE tests)
    target_compile_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
