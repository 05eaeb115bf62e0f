foreach(name counts witnesses)
  quti_add_test(place_${name} ${name}.c armies.c)
endforeach()
