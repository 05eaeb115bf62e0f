target_sources(quti_objects PRIVATE
  cover.c plain.c scene.c kinds.c placements.c memo.c
  sum.c sum_direct.c sum_halves.c sum_crowd.c bundle.c front.c ring.c ring_kernels.c
  labels.c terms.c
  field.c tables.c bits.c grid.c grid_bounds.c
  histogram.c order.c
  extreme.c anneal.c plan.c search.c peace.c
  fewest.c fewest_sizes.c fewest_segments.c fewest_sets.c
  sets.c sets_local.c prices.c tree.c node.c endgame.c sweep.c)
