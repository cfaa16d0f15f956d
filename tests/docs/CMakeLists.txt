# Each cpp block of the docs becomes a program and a test; check.cmake covers excerpts and links.

include(markdown.cmake)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

wend_doc_pages(pages "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS)
foreach(page IN LISTS pages)
  set(path "${PROJECT_SOURCE_DIR}/${page}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  get_filename_component(stem ${page} NAME_WE)
  wend_read_page("${path}")
  set(number 0)
  foreach(line IN LISTS blocks)
    math(EXPR number "${number} + 1")
    set(name doc-${stem}-${number})
    string(REGEX MATCH "#include [<\"](wend/)?mpi[./]" uses_mpi "${code_${line}}")
    string(REGEX MATCH "#include <wend/cuda/" uses_cuda "${code_${line}}")
    if(from_${line} OR (uses_mpi AND NOT MPI_CXX_FOUND) OR (uses_cuda AND NOT TARGET wend::cuda))
      continue()
    endif()

    # Copied only when it differs, so that an edit to a page rebuilds no more than it must.
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    file(WRITE "${source}.new" "#line ${line} \"${path}\"\n${code_${line}}")
    file(COPY_FILE "${source}.new" "${source}" ONLY_IF_DIFFERENT)
    wend_executable(${name} "${source}")
    # Quick to compile, quick enough to run, and with assertions.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0 -UNDEBUG>)

    if(uses_cuda)
      target_link_libraries(${name} PRIVATE wend::cuda wend::compiled)
    endif()

    set(test docs/${stem}-${number})
    if(uses_mpi)
      target_link_libraries(${name} PRIVATE MPI::MPI_CXX)
      wend_test(${test} "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} 2 $<TARGET_FILE:${name}>)
      wend_test_uses_mpi(${test})
    else()
      wend_test(${test} ${name})
    endif()
  endforeach()
endforeach()

wend_test(docs/excerpts-and-links
  "${CMAKE_COMMAND}" "-Droot=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check.cmake")
