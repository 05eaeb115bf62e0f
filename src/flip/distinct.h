/* The space of a stack with distinct sizes.
 *
 * A node is two arrays of stride / 2 bytes: a permutation of 0 .. n - 1, top first, and its
 * inverse. Both go on with n, the plate, and n + 1 .. to their ends. A block is a longest run of
 * neighbours with no gap between them, and a block of one is loose. A burnt block is written as a
 * block of two that is never cut, its burnt side being the larger. */
#ifndef QI_FLIP_DISTINCT_H
#define QI_FLIP_DISTINCT_H

#include "flip/space.h"

#define QI_FLIP_INLINE static inline __attribute__((always_inline))

QI_FLIP_INLINE bool qi_flip_is_gap(unsigned a, unsigned b)
{
    return ((a - b + 1) & ~2U) != 0;
}

/* The two flips that put the top pancake on a neighbour in size, and whether each closes a gap. */
typedef struct {
    unsigned lift[2];
    unsigned closes[2];
} qi_flip_joins;

/* Where there is no such flip, reads bytes from the margin and ignores them. */
QI_FLIP_INLINE qi_flip_joins qi_flip_find_joins(const uint8_t *stack, const uint8_t *inverse)
{
    ptrdiff_t top = stack[0];
    ptrdiff_t smaller = inverse[top - 1];
    ptrdiff_t larger = inverse[top + 1];
    return (qi_flip_joins){
        {(unsigned)smaller, (unsigned)larger},
        {(unsigned)(top != 0) & qi_flip_is_gap(stack[smaller - 1], (unsigned)top - 1),
         qi_flip_is_gap(stack[larger - 1], (unsigned)top + 1)}};
}

/* A list in the making. */
typedef struct {
    qi_flip_move *end;
    qi_flip_move made; /* the move that made the node in hand */
    uint32_t parent;
    unsigned side;
} qi_flip_listing;

/* Writes the move in any case, and keeps it or not without a branch. */
QI_FLIP_INLINE void qi_flip_offer(qi_flip_listing *listing, size_t lift, unsigned cost, bool keep)
{
    *listing->end = (qi_flip_move){listing->parent, (uint16_t)(listing->made.slack - cost),
                                   (uint8_t)lift, (uint8_t)listing->side};
    listing->end += keep;
}

/* Lists the moves of a node with slack, on the listing's side, whose arrays are given. */
qi_flip_move *qi_flip_list_wasteful(const qi_flip_space *space, const uint8_t *stack,
                                    const uint8_t *inverse, qi_flip_listing listing);

/* Lists the flips that put the top on a neighbour in size by cutting a block. */
qi_flip_move *qi_flip_list_cutting_joins(const qi_flip_space *space, const uint8_t *stack,
                                         qi_flip_joins joins, qi_flip_listing listing);

/* Each sets the space's `list`, `make` and `stride` from its `n`. */
void qi_flip_kernel_scalar(qi_flip_space *space);
void qi_flip_kernel_avx2(qi_flip_space *space);
void qi_flip_kernel_avx512(qi_flip_space *space);

#endif
