foreach(name exact kernel quick stop table)
  quti_add_test(flip_${name} ${name}.c reference.c)
endforeach()
