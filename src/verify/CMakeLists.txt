target_sources(quti_objects PRIVATE
  verifier.c answer.c check.c fields.c set.c piece.c
  flip.c flip_replay.c flip_search.c flip_table.c
  path.c path_bounds.c path_flood.c path_rides.c path_route.c path_table.c
  cover.c place.c judge.c placements.c walk.c witness.c)
