foreach(name sum histogram extreme)
  quti_add_test(cover_${name} ${name}.c questions.c)
endforeach()
