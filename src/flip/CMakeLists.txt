target_sources(quti_objects PRIVATE
  beam.c distinct.c flip.c frontier.c general.c greedy.c kernel_avx2.c kernel_avx512.c
  kernel_scalar.c rope.c search.c sieve.c space.c table.c walk.c waste.c)
