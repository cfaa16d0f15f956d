# Release is -O2, the level at which wend is tuned and measured. Only the default changes:
# -DCMAKE_CXX_FLAGS_RELEASE still decides.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE_INIT "${CMAKE_CXX_FLAGS_RELEASE_INIT}")
