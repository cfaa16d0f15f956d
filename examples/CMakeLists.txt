add_library(wend-program-headers INTERFACE)
target_include_directories(wend-program-headers INTERFACE .)
target_link_libraries(wend-program-headers INTERFACE wend-strict wend::compiled)

# The wait for the first solved board is mostly compiling. So a program's files are compiled as one,
# which reads their headers once, and what does no searching is optimised less.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(is_optimised $<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>)

if(WIN32)
  # These include <windows.h>, whose macros must not reach the files that are joined to them.
  set_source_files_properties(support/signals_windows.cpp support/system_windows.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  # The manifest asks for arguments and file names in UTF-8.
  if(MSVC)
    set(manifest support/utf8.manifest)
    # /sdl makes an error of each call of `getenv` or `_wopen`.
    target_compile_definitions(wend-program-headers INTERFACE _CRT_SECURE_NO_WARNINGS)
  else()
    enable_language(RC)
    set(manifest support/utf8.rc)
  endif()
endif()

# Code that programs share, and its level of optimisation. These libraries wait for no other, so make
# compiles them beside wend::compiled, which takes longest.
function(wend_shared_code name level)
  add_library(${name} STATIC ${ARGN})
  target_compile_options(${name} PRIVATE $<${is_optimised}:${level}>)
  target_link_libraries(${name} PRIVATE wend-program-headers)
  set_target_properties(${name} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
endfunction()

file(GLOB solve_sources CONFIGURE_DEPENDS wend-solve/*.cpp)
list(FILTER solve_sources EXCLUDE REGEX "/main\\.cpp$")
wend_shared_code(wend-solve-code -Og ${solve_sources})
if(TARGET wend::cuda)
  target_link_libraries(wend-solve-code PRIVATE wend::cuda)
  target_compile_definitions(wend-solve-code PRIVATE WEND_HAS_CUDA)
endif()

# Only these two files include CLI11 and nlohmann/json.
set(dependent_sources support/json.cpp support/options.cpp)
file(GLOB support_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" support/*.cpp)
list(REMOVE_ITEM support_sources ${dependent_sources})
wend_shared_code(wend-support -Og ${support_sources})
wend_shared_code(wend-dependencies -O0 ${dependent_sources})
target_link_libraries(wend-support PRIVATE wend-dependencies)
target_link_libraries(wend-dependencies PRIVATE wend-support CLI11::CLI11 nlohmann_json::nlohmann_json)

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
  # The solver is linked before the shared code, so that of a function which both have, the better
  # optimised copy is kept.
  if(name MATCHES "^wend-(solve|showme)")
    list(APPEND sources $<TARGET_OBJECTS:wend-compiled>)
  endif()
  wend_executable(${name} ${sources} ${manifest})
  target_link_libraries(${name} PRIVATE ${libraries})
  list(APPEND programs ${name})
endforeach()
set(wend_programs ${programs} PARENT_SCOPE)

wend_executable_each(examples example- problems .cpp)
wend_executable_each(course course- course .cpp)

# These solve only their own small problems.
foreach(name IN ITEMS own_strategy water_jugs weighted_grid word_ladder)
  target_compile_options(example-${name} PRIVATE $<${is_optimised}:-O0>)
endforeach()

# And these take far longer to compile at -O2 than their small searches would gain.
foreach(name IN LISTS course ITEMS wend-showme)
  target_compile_options(${name} PRIVATE $<${is_optimised}:-Og>)
endforeach()

# A sanitizer's build is optimised a little, which these would not repay.
set(light_targets wend-support wend-dependencies ${examples} ${course})
list(REMOVE_ITEM light_targets example-cube example-pancakes)
foreach(name IN LISTS light_targets)
  target_compile_options(${name} PRIVATE
    $<$<AND:$<CONFIG:Debug>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O0>)
endforeach()

add_custom_target(programs)
foreach(name IN LISTS programs examples course)
  add_dependencies(programs ${name})
endforeach()
