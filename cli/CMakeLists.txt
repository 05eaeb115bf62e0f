# All but main, which quti-mpi replaces.
add_library(quti_cli OBJECT
  ask.c bars.c batch.c batch_flip.c batch_path.c batch_reader.c command.c completions.c csv.c
  headline.c help.c progress.c quiet.c reading.c scene.c stacks.c status.c svg.c svg_board.c
  svg_charts.c terminal.c text.c text_flip.c text_piece.c verify.c view.c)
target_include_directories(quti_cli PUBLIC .)
target_link_libraries(quti_cli PUBLIC quti_text Threads::Threads)

# The static library has only the public names, so the command can use no other.
add_executable(quti main.c)
target_link_libraries(quti PRIVATE quti_cli quti_text quti_static)
set_target_properties(quti PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
