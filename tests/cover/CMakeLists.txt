foreach(name sum histogram extreme fewest stops)
  quti_add_test(cover_${name} ${name}.c questions.c)
endforeach()
