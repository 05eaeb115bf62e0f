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

add_library(quti_shared SHARED)
target_link_libraries(quti_shared PRIVATE quti_objects quti_text)
set_target_properties(quti_shared PROPERTIES
  OUTPUT_NAME quti EXPORT_NAME quti VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_library(quti::quti ALIAS quti_shared)

# An archive hides no names by itself, so the static library is one object with the inner ones made
# local.
set(objects $<TARGET_OBJECTS:quti_objects> $<TARGET_OBJECTS:quti_text>)
add_custom_command(OUTPUT quti.o
  COMMAND "${CMAKE_LINKER}" -r -o quti.o ${objects}
  COMMAND "${CMAKE_OBJCOPY}" --localize-hidden quti.o
  DEPENDS quti_objects quti_text ${objects}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(quti_static STATIC "${CMAKE_CURRENT_BINARY_DIR}/quti.o")
target_link_libraries(quti_static INTERFACE PkgConfig::QUTI_DEPS Threads::Threads m)
set_target_properties(quti_static PROPERTIES
  OUTPUT_NAME quti EXPORT_NAME static LINKER_LANGUAGE C
  ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

foreach(library quti_shared quti_static)
  target_include_directories(${library} INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()
