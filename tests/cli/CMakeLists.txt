find_package(Python3 3.9 COMPONENTS Interpreter QUIET)
if(NOT Python3_FOUND)
  message(STATUS "The tests of the command need Python 3, and are left out")
  return()
endif()

set(names answers batches pictures manual long_runs)
if(NOT QUTI_SANITIZE) # a sanitizer adds names to the library, and keeps Python from loading it
  list(APPEND names library)
endif()
if(TARGET quti-mpi)
  list(APPEND names mpi)
endif()

set(environment "QUTI_BUILD=${PROJECT_BINARY_DIR}" "QUTI_MPIRUN=${MPIEXEC_EXECUTABLE}"
                "QUTI_SANITIZE=${QUTI_SANITIZE}")
foreach(name ${names})
  add_test(NAME cli_${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(cli_${name} PROPERTIES
    ENVIRONMENT "${environment}")
endforeach()
