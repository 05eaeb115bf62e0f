foreach(name sum histogram extreme fewest)
  quti_add_test(cover_${name} ${name}.c questions.c)
endforeach()
