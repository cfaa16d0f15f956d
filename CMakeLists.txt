cmake_minimum_required(VERSION 3.24)
project(wend VERSION 0.1.0 LANGUAGES CXX)

find_package(Threads REQUIRED)
add_library(wend INTERFACE)
add_library(wend::wend ALIAS wend)
target_include_directories(wend INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(wend INTERFACE cxx_std_20)
target_link_libraries(wend INTERFACE Threads::Threads)
