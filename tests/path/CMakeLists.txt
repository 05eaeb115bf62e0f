add_library(path_reference STATIC reference.c program.c)
target_link_libraries(path_reference PUBLIC test_support PRIVATE PkgConfig::ISL)

foreach(subject known plane board ends ways within stops)
  quti_add_test(path_${subject} ${subject}.c)
  target_link_libraries(test_path_${subject} PRIVATE path_reference)
endforeach()
