target_sources(quti_objects PRIVATE
  solve.c lattice.c set.c trail.c
  stock.c plane.c fan.c detour.c tube.c counts.c survey.c
  grid.c retrace.c diameter.c
  ends.c leaper_ends.c rider_ends.c layout.c zigzag.c strip.c
  ways.c plane_ways.c within.c sweep.c horizon.c)
