cmake_minimum_required(VERSION 3.14...3.25)

file(STRINGS include/wend/core/version.hpp wend_version REGEX "version = \"")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" wend_version "${wend_version}")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" wend_is_top)
if(wend_is_top AND NOT DEFINED CMAKE_USER_MAKE_RULES_OVERRIDE_CXX)
  set(CMAKE_USER_MAKE_RULES_OVERRIDE_CXX "${CMAKE_CURRENT_SOURCE_DIR}/cmake/default_flags.cmake")
endif()

project(wend VERSION ${wend_version} LANGUAGES CXX
  DESCRIPTION "Header-only C++20 state-space search, with a sliding-tile puzzle solver")

find_package(Threads REQUIRED)
add_library(wend INTERFACE)
add_library(wend::wend ALIAS wend)
target_compile_features(wend INTERFACE cxx_std_20)
target_link_libraries(wend INTERFACE Threads::Threads)

option(WEND_CUDA "Offer wend::cuda and --device gpu if the CUDA toolkit is found" ${wend_is_top})
if(WEND_CUDA)
  include(cmake/wend-cuda.cmake)
  if(WEND_WERROR)
    set(wend_nvcc_flags --Werror=all-warnings -Xcompiler=-Wall,-Wextra,-Wshadow,-Wconversion,-Werror)
  endif()
  wend_add_cuda("${PROJECT_SOURCE_DIR}/src/wend_cuda.cu" "${PROJECT_SOURCE_DIR}/include"
    ${wend_nvcc_flags})
  if(wend_cuda_missing)
    message(STATUS "wend's GPU search is left out: ${wend_cuda_missing}")
  endif()
endif()

if(wend_is_top)
  target_include_directories(wend INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  add_custom_target(single-header VERBATIM COMMAND "${CMAKE_COMMAND}"
    "-DOUTPUT=${PROJECT_BINARY_DIR}/single/wend/wend.hpp"
    -P "${PROJECT_SOURCE_DIR}/cmake/single_header.cmake")
  include(cmake/top_project.cmake)
else()
  # SYSTEM, as an installed copy is: another project's warning flags are not meant for wend.
  target_include_directories(wend SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
endif()

option(WEND_COMPILED "Offer wend::compiled, which compiles the tile solver once" OFF)
if(WEND_COMPILED OR wend_is_top)
  include(cmake/wend-compiled.cmake)
  wend_add_compiled("${PROJECT_SOURCE_DIR}/src/wend.cpp")
  target_link_libraries(wend-compiled PRIVATE $<TARGET_NAME_IF_EXISTS:wend-strict>)
endif()

option(WEND_INSTALL "Give wend install rules" ${wend_is_top})
if(WEND_INSTALL)
  include(cmake/install.cmake)
endif()
