# wend_add_compiled(SOURCE) makes wend::compiled: wend::wend, with the slowest parts compiled once.
# An installed wend holds the source and not a binary, so it suits every compiler and its flags.
function(wend_add_compiled source)
  add_library(wend-compiled STATIC EXCLUDE_FROM_ALL "${source}")
  add_library(wend::compiled ALIAS wend-compiled)
  # So that it can go into a shared library too.
  set_target_properties(wend-compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(wend-compiled PUBLIC WEND_COMPILED)
  target_link_libraries(wend-compiled PUBLIC wend::wend)
endfunction()
