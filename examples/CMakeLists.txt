add_library(wend-program-headers INTERFACE)
target_include_directories(wend-program-headers INTERFACE .)
target_link_libraries(wend-program-headers INTERFACE
  wend-strict CLI11::CLI11 nlohmann_json::nlohmann_json)

# A program's small files are compiled as one, since most of the time goes on the headers that they
# share. The long ones stay apart, to be compiled side by side; CLI11 is not worth optimising.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(wend-solve/job.cpp wend-solve/graph_searches.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(support/options.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)

# The code in FOLDER, without main.cpp, built once for the programs that share it. These libraries
# do not link each other, which lets make compile them side by side.
function(wend_shared_code name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(sources)
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PRIVATE wend-program-headers)
  else()
    add_library(${name} INTERFACE)
  endif()
endfunction()

wend_shared_code(wend-solve-code wend-solve)
wend_shared_code(wend-support support)

set(programs "")
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" wend-*)
foreach(name IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  set(libraries wend-support wend-program-headers)
  if(name STREQUAL "wend-solve")
    list(FILTER sources INCLUDE REGEX "/main\\.cpp$")
    list(PREPEND libraries wend-solve-code)
  elseif(name STREQUAL "wend-solve-mpi")
    if(NOT MPI_CXX_FOUND)
      continue()
    endif()
    list(PREPEND libraries wend-solve-code MPI::MPI_CXX)
  endif()
  if(sources)
    wend_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${libraries})
    list(APPEND programs ${name})
  endif()
endforeach()
set(wend_programs ${programs} PARENT_SCOPE)

wend_executable_each(examples example- problems .cpp)

add_custom_target(programs)
foreach(name IN LISTS programs examples)
  add_dependencies(programs ${name})
endforeach()
