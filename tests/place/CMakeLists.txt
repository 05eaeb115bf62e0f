foreach(name counts known stops witnesses)
  quti_add_test(place_${name} ${name}.c armies.c)
endforeach()
