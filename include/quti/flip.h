/* Sorting a stack of pancakes that is given as an array. */
#ifndef QUTI_FLIP_H
#define QUTI_FLIP_H

#include <quti/base.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    QUTI_FLIP_BURNT = 1, /* as --burnt: a negative size is burnt side up */
    QUTI_FLIP_QUICK = 2  /* as --quick */
};

/* The most flips that quti_flip_sort writes. Only a run that is stopped early needs over 3 * n. */
#define QUTI_FLIP_ROOM(n) (10 * (n) + 1)

/* Sorts `n` sizes, given top first, which may repeat. Writes each flip, as the pancakes lifted, to
 * `flips`, which has room for QUTI_FLIP_ROOM(n); their number to `length`; and the best proved
 * bound to `lower`, if that is not NULL. The sequence is a shortest one just when the two are
 * equal, as they always are after QUTI_OK without QUTI_FLIP_QUICK.
 *
 * After QUTI_STOPPED the results are valid too, but may not meet. A memory limit that leaves room
 * for no sequence at all gives QUTI_NO_MEMORY. The settings have no checkpoint. */
QUTI_API quti_status quti_flip_sort(const int32_t *sizes, size_t n, unsigned flags,
                                    const quti_settings *settings, uint32_t *flips, size_t *length,
                                    size_t *lower, quti_error *error);

#ifdef __cplusplus
}
#endif

#endif
