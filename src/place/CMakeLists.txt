target_sources(quti_objects PRIVATE arena.c field.c place.c plain.c)
