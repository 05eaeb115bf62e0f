target_sources(quti_objects PRIVATE
  arena.c automaton.c blocks.c clusters.c count.c dive.c duel.c ferrers.c few.c field.c graph.c
  guess.c halves.c join.c largest.c layout.c legal.c lines.c lookout.c matching.c offer.c
  patterns.c place.c plain.c queens.c ranks.c roots.c scan.c search.c seek.c sweep.c tally.c
  trace.c)
