set(WEND_TEST_UNITS 2 CACHE STRING "Join each kind of test file into so many units; 0 joins none")
set(WEND_TEST_SUITE "" CACHE STRING "Build and run only this doctest suite")
set(WEND_TEST_BIN_DIR "" CACHE PATH "Test the programs in this folder, not this build's")
option(WEND_TEST_DOCS "Compile and run the code in the docs" ON)

if(WEND_TEST_BIN_DIR)
  set(bin_dir "${WEND_TEST_BIN_DIR}")
elseif(WEND_BUILD_PROGRAMS)
  set(bin_dir "${PROJECT_BINARY_DIR}/bin")
else()
  message(FATAL_ERROR "The tests run the programs: set WEND_BUILD_PROGRAMS or WEND_TEST_BIN_DIR.")
endif()

# wend_test(NAME COMMAND...) adds a test that leaves the user's own table cache alone.
function(wend_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES
    TIMEOUT 600 ENVIRONMENT "WEND_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache")
endfunction()

# Containers run as root and have few cores, and Open MPI never frees some of its own memory.
function(wend_test_uses_mpi name)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    OMPI_MCA_hwloc_base_binding_policy=none PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo ASAN_OPTIONS=detect_leaks=0)
endfunction()

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
if(NOT MPI_CXX_FOUND OR NOT MPIEXEC_EXECUTABLE)
  list(FILTER files EXCLUDE REGEX "^mpi/")
endif()
set(suite_filter "")
if(WEND_TEST_SUITE)
  set(suite_filter --test-suite=${WEND_TEST_SUITE})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    file(STRINGS ${file} mentions REGEX "(test_suite|TEST_SUITE[A-Z_]*)\\(\"${WEND_TEST_SUITE}\"")
    if(NOT mentions)
      list(REMOVE_ITEM files ${file})
    endif()
  endforeach()
endif()

add_library(wend-test-settings INTERFACE)
target_include_directories(wend-test-settings INTERFACE . ../examples)
target_link_libraries(wend-test-settings INTERFACE
  wend-strict wend::compiled doctest::doctest nlohmann_json::nlohmann_json)
target_compile_definitions(wend-test-settings INTERFACE
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS WEND_BIN_DIR="${bin_dir}" WEND_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  WEND_CXX_COMPILER="${CMAKE_CXX_COMPILER}"
  $<$<BOOL:${MPI_CXX_FOUND}>:WEND_MPIEXEC="${MPIEXEC_EXECUTABLE}">)

if(TARGET wend::cuda)
  target_link_libraries(wend-test-settings INTERFACE wend::cuda)
  target_compile_definitions(wend-test-settings INTERFACE WEND_HAS_CUDA)
endif()

# At -Og, g++ cannot tell well what is uninitialised.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  string(PREPEND CMAKE_CXX_FLAGS "-Wno-maybe-uninitialized ")
endif()

# Compiling takes far longer than running, so no test is optimised more than its run time calls for.
# With g++, -Og compiles in a quarter more time than -O0, and runs as fast as -O1.
# Neighbouring files instantiate the same templates, so joining them saves much of the rest.
function(wend_test_files target level)
  target_sources(${target} PRIVATE ${ARGN})
  target_link_libraries(${target} PRIVATE wend-test-settings)
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug" OR level STREQUAL "-O0")
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:${level}>)
  endif()
  if(WEND_TEST_UNITS AND ARGN)
    list(LENGTH ARGN count)
    math(EXPR batch "(${count} + ${WEND_TEST_UNITS} - 1) / ${WEND_TEST_UNITS}")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${batch})
    # g++ takes an included file for a header, where a type of an unnamed namespace is suspect.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endfunction()

string(JOIN | light "^(co[a-z]+|graph|mpi|ports|programs|promises|tiles/pictures)/" "^tiles/solver"
  "^strategies/(beam|changing_world|compact|equal_states|every_strategy|honest_claims)"
  "^strategies/(ida_star|may_follow|path_questions|random_walk|stages)"
  "^(grid/map|tiles/(erase_loops|io/moves|io/read_labels|misplaced|state_count))_test")
set(light_files ${files})
set(heavy_files ${files})
list(FILTER light_files INCLUDE REGEX "${light}")
list(FILTER heavy_files EXCLUDE REGEX "${light}")
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(wend-light-tests OBJECT)
wend_test_files(wend-light-tests -O0 support/main.cpp ${light_files})
add_library(wend-heavy-tests OBJECT)
wend_test_files(wend-heavy-tests -Og ${heavy_files})
# Of a function that several have, the first copy is kept: so the most optimised come first.
wend_executable(wend-tests $<TARGET_OBJECTS:wend-compiled> $<TARGET_OBJECTS:wend-heavy-tests>
  $<TARGET_OBJECTS:wend-light-tests>)
set_target_properties(wend-tests PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(wend-tests PRIVATE wend-test-settings)

foreach(file IN LISTS files)
  string(REPLACE "_test.cpp" "" name ${file})
  wend_test(${name} wend-tests --source-file=*/tests/${file} ${suite_filter})
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 |skipped: no GPU")
  if(name MATCHES "^mpi/")
    wend_test_uses_mpi(${name})
  endif()
endforeach()

if(MPI_CXX_FOUND)
  wend_executable_each(mpi_programs "" mpi _main.cpp)
  foreach(name IN LISTS mpi_programs)
    wend_test_files(${name} -O0)
    target_link_libraries(${name} PRIVATE MPI::MPI_CXX)
  endforeach()
endif()

# What tests/cuda/run.sh needs, without the wait for all the other tests.
if(TARGET wend::cuda AND WEND_BUILD_PROGRAMS)
  add_executable(gpu-tests EXCLUDE_FROM_ALL support/main.cpp cuda/card_test.cpp)
  add_executable(gpu-rate EXCLUDE_FROM_ALL cuda/rate_main.cpp)
  target_link_libraries(gpu-tests PRIVATE wend-test-settings)
  target_link_libraries(gpu-rate PRIVATE wend-test-settings)
  add_custom_target(gpu-checks)
  add_dependencies(gpu-checks gpu-tests gpu-rate wend-tables)
endif()

if(WEND_TEST_DOCS)
  add_subdirectory(docs)
endif()
