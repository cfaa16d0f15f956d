# wend_add_cuda(SOURCE INCLUDE_DIR NVCC_FLAG...) makes wend::cuda, if there is a CUDA toolkit that
# suits this build, and else leaves the reason in wend_cuda_missing.
#
# nvcc compiles one small file, so it is run as a command. Enabling CMake's CUDA language would take
# several times as long, and would change the project that includes wend.
function(wend_add_cuda source include_dir)
  set(wend_cuda_missing "it needs CMake 3.17, and a native 64-bit build on Linux" PARENT_SCOPE)
  if(CMAKE_VERSION VERSION_LESS 3.17 OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
      OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    return()
  endif()
  set(wend_cuda_missing "no CUDA toolkit of version 11.8 or later was found" PARENT_SCOPE)
  find_package(CUDAToolkit 11.8 QUIET)
  if(NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE OR NOT TARGET CUDA::cudart_static)
    return()
  endif()
  set(nvcc "${CUDAToolkit_NVCC_EXECUTABLE}" -std=c++17)
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND nvcc -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  set(wend_cuda_missing "nvcc refuses the system's g++; set CMAKE_CUDA_HOST_COMPILER" PARENT_SCOPE)
  execute_process(COMMAND ${nvcc} -E -x cu /dev/null RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    return()
  endif()
  set(wend_cuda_missing "" PARENT_SCOPE)

  # Machine code for each generation from Turing on, and PTX that the driver compiles for later ones.
  set(codes compute_75,sm_75,sm_80,sm_86,sm_90)
  if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
    string(APPEND codes ,sm_100,sm_120)
  endif()
  set(object "${CMAKE_CURRENT_BINARY_DIR}/wend_cuda.o")
  set(headers card.hpp cuda_card.cuh node.hpp step.hpp transpositions.hpp)
  list(TRANSFORM headers PREPEND "${include_dir}/wend/cuda/")
  add_custom_command(OUTPUT "${object}" DEPENDS "${source}" ${headers} VERBATIM
    COMMAND ${nvcc} -O2 -lineinfo -Xcompiler=-fPIC -arch=compute_75 -code=${codes} ${ARGN}
      "-I${include_dir}" -c "${source}" -o "${object}")

  add_library(wend-cuda STATIC EXCLUDE_FROM_ALL "${object}")
  add_library(wend::cuda ALIAS wend-cuda)
  set_target_properties(wend-cuda PROPERTIES LINKER_LANGUAGE CXX)
  # The static runtime looks for the driver only when it is called, so a program starts without one.
  target_link_libraries(wend-cuda PUBLIC wend::wend PRIVATE CUDA::cudart_static)
endfunction()
