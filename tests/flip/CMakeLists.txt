add_library(flip_reference STATIC reference.c)
target_link_libraries(flip_reference PUBLIC test_support)

foreach(name exact kernel quick stop table)
  quti_add_test(flip_${name} ${name}.c)
  target_link_libraries(test_flip_${name} PRIVATE flip_reference)
endforeach()
