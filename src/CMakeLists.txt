# Reading text, which the command needs as well as the library.
add_library(quti_text OBJECT text/fold.c text/near.c text/number.c)
target_include_directories(quti_text PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(quti_text PUBLIC PkgConfig::QUTI_DEPS m)

add_library(quti_objects OBJECT
  base/big.c base/cpu.c base/error.c base/pool.c base/run.c base/settings.c
  job/journal.c job/round.c job/threads.c
  board/betza.c board/board.c board/moves.c board/names.c board/piece.c
  army/army.c army/walk.c)
target_include_directories(quti_objects PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(quti_objects PUBLIC quti_text Threads::Threads)

foreach(folder cover path place flip verify)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()

# The library with its inner names in reach, for the tests and for quti-mpi.
add_library(quti_internal STATIC)
target_link_libraries(quti_internal PUBLIC quti_objects quti_text)
