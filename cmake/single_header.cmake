# cmake -DOUTPUT=wend.hpp -P cmake/single_header.cmake
# Writes <wend/wend.hpp> as one file, less the lines that hold only a comment.
cmake_minimum_required(VERSION 3.14)

if(NOT OUTPUT)
  message(FATAL_ERROR "Name the file to write: cmake -DOUTPUT=wend.hpp -P ${CMAKE_CURRENT_LIST_FILE}")
endif()
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

# Appends a header, with each of wend's own in the place where it is first included. So one
# that several headers need must not be included under an `#if`.
function(append header)
  get_property(is_done GLOBAL PROPERTY "done ${header}" SET)
  if(is_done)
    return()
  endif()
  set_property(GLOBAL PROPERTY "done ${header}" TRUE)

  file(READ "${root}/include/${header}" text)
  string(REGEX REPLACE "\n( *//[^\n]*|#pragma once)" "" text "\n${text}")
  if(NOT header STREQUAL "wend/wend.hpp")
    string(REGEX REPLACE "\n#include \"wend/system/[a-z]+_macros.inc\"" "" text "${text}")
  endif()
  string(REGEX REPLACE "\n\n+" "\n" text "${text}")
  while(text MATCHES "\n#include \"(wend/[^\"]+)\"[^\n]*")
    string(FIND "${text}" "${CMAKE_MATCH_0}" start)
    string(LENGTH "${CMAKE_MATCH_0}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${text}" 0 ${start} before)
    string(SUBSTRING "${text}" ${end} -1 text)
    file(APPEND "${OUTPUT}" "${before}")
    append(${CMAKE_MATCH_1})
  endwhile()
  file(APPEND "${OUTPUT}" "${text}")
endfunction()

file(READ "${root}/LICENSE" license)
file(WRITE "${OUTPUT}" "/* wend, a library for state-space search, as one header.\n\n${license}*/\n"
  "#ifndef WEND_SINGLE_HEADER\n#define WEND_SINGLE_HEADER")
append(wend/wend.hpp)
file(APPEND "${OUTPUT}" "#endif\n")
