wend_executable_each(suites bench- . _benchmark.cpp)
wend_executable_each(plain_programs bench- . _main.cpp)

target_link_libraries(bench-ida PRIVATE wend::compiled)

add_custom_target(benchmarks)
foreach(name IN LISTS suites plain_programs)
  target_include_directories(${name} PRIVATE . ../tests ../examples)
  target_compile_definitions(${name} PRIVATE
    WEND_BIN_DIR="${PROJECT_BINARY_DIR}/bin" WEND_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
  if(name IN_LIST suites)
    target_link_libraries(${name} PRIVATE benchmark::benchmark_main)
  endif()

  # Boost is only a baseline, and too large a download for that.
  get_target_property(source ${name} SOURCES)
  file(STRINGS "${source}" boost_includes REGEX "^#include <boost/")
  if(boost_includes AND NOT Boost_FOUND)
    message(STATUS "Boost not found: ${name} is left out")
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    continue()
  elseif(boost_includes)
    target_link_libraries(${name} PRIVATE Boost::headers)
  endif()
  add_dependencies(benchmarks ${name})
endforeach()
