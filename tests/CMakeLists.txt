option(QUTI_FUZZ "Build the libFuzzer targets instead of the tests; scripts/fuzz sets it" OFF)
if(QUTI_FUZZ)
  add_subdirectory(fuzz)
  return()
endif()

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
pkg_check_modules(ISL IMPORTED_TARGET isl)
if(NOT CMOCKA_FOUND OR NOT ISL_FOUND)
  message(STATUS "The tests need cmocka and isl, and are left out")
  return()
endif()

add_library(test_support STATIC support/support.c)
target_include_directories(test_support PUBLIC support)
target_link_libraries(test_support PUBLIC quti_internal PkgConfig::CMOCKA)

# Builds the program test_NAME from the given sources, and runs it as the test NAME.
function(quti_add_test name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

foreach(folder core cli cover path place flip verify)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()
