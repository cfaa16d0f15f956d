include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/wend-targets.cmake")

if("compiled" IN_LIST wend_FIND_COMPONENTS AND NOT TARGET wend::compiled)
  include("${CMAKE_CURRENT_LIST_DIR}/wend-compiled.cmake")
  wend_add_compiled("${CMAKE_CURRENT_LIST_DIR}/../../wend/wend.cpp")
endif()
