add_executable(quti-mpi follower.c leader.c main.c transport.c)
target_link_libraries(quti-mpi PRIVATE quti_cli quti_internal MPI::MPI_C)
set_target_properties(quti-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS quti-mpi COMPONENT mpi)
