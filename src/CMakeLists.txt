# Reading text, which the command needs as well as the library.
add_library(quti_text OBJECT
  base/error.c text/fold.c text/lines.c text/near.c text/number.c text/options.c)
target_include_directories(quti_text PUBLIC . ../include)
target_link_libraries(quti_text PUBLIC PkgConfig::QUTI_DEPS m)

add_library(quti_objects OBJECT
  base/big.c base/cpu.c base/pool.c base/run.c base/settings.c
  job/journal.c job/round.c job/threads.c
  board/betza.c board/board.c board/fen.c board/moves.c board/names.c board/piece.c board/square.c
  army/army.c army/walk.c
  question/answer.c question/army.c question/cover.c question/flip.c question/path.c
  question/piece.c question/place.c question/placement.c question/question.c question/route.c
  question/setup.c question/sink.c question/stack.c question/typed_flip.c question/typed_path.c
  question/walls.c question/words.c)
target_link_libraries(quti_objects PUBLIC quti_text Threads::Threads)

foreach(folder cover path place flip verify)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()

# The library with its inner names in reach, for the tests and for quti-mpi.
add_library(quti_internal STATIC)
target_link_libraries(quti_internal PUBLIC quti_objects quti_text)
