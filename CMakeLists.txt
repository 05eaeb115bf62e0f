cmake_minimum_required(VERSION 3.18)
project(quti VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Exact, checkable answers to board and stack puzzles")

option(QUTI_TESTS "Build the tests, where their libraries are installed" ON)
option(QUTI_WERROR "Treat warnings as errors" OFF)
option(QUTI_EMULATE_AVX512 "Run the AVX-512 kernels through SIMDe, to test them" OFF)
set(QUTI_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(cmake/Compiler.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(QUTI_DEPS REQUIRED IMPORTED_TARGET gmp jansson libutf8proc zlib)

add_subdirectory(src)
if(EXISTS "${PROJECT_SOURCE_DIR}/src/cover/CMakeLists.txt")
  add_subdirectory(cli)
endif()

if(QUTI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
