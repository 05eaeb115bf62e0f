/* Polynomials that count placements. There is a variable for each kind of men, and the coefficient
 * of x^a y^b counts the ways to put down a men of one kind and b of the other. A square where both
 * may stand is the factor 1 + x + y, and the board is the product of its squares.
 *
 * Powers past a kind's count are dropped, so every such factor has an inverse. Coefficients wrap
 * round at a power of two that exceeds every final answer, so signs and overflow do no harm.
 *
 * A polynomial is an array of `words` limbs: `limbs` for each term, with the exponents as the
 * digits of the term's number. An operation that sees the run halt returns early. */
#ifndef QI_COVER_RING_H
#define QI_COVER_RING_H

#include "cover/scene.h"

enum { QI_COVER_VARIABLES = 32 };

typedef struct {
    qi_run *run;
    size_t variables, terms, limbs, words;
    uint32_t men;
    uint32_t count[QI_COVER_VARIABLES];
    size_t stride[QI_COVER_VARIABLES];
    uint32_t admits[QI_COVER_REGIONS]; /* a bit for each variable that may stand there */
    uint32_t *present;                 /* by term: the variables whose exponent is not 0 */
} qi_cover_ring;

/* Sizes a ring for these kinds without allocating. Returns false if it is past all reach. */
bool qi_cover_ring_plan(qi_cover_ring *ring, const qi_cover_kind *kinds, size_t count);
quti_status qi_cover_ring_init(qi_cover_ring *ring, qi_run *run);

/* Sets `board` to the product of `sizes[r]` squares of each region r. Overwrites `scratch`. */
void qi_cover_ring_board(const qi_cover_ring *ring, const uint32_t *sizes, mp_limb_t *board,
                         mp_limb_t *scratch);

/* Looks at one square of the placements that `ways` counts. Those that leave it empty go to
 * `empty`, those with one of `unwanted` on it are dropped, and the rest stay in `ways`. */
void qi_cover_ring_split(const qi_cover_ring *ring, size_t region, uint32_t unwanted,
                         mp_limb_t *ways, mp_limb_t *empty);

void qi_cover_ring_add(const qi_cover_ring *ring, mp_limb_t *to, const mp_limb_t *from);

/* `product` is neither factor. Fastest if `a` is the sparser. */
void qi_cover_ring_multiply(const qi_cover_ring *ring, mp_limb_t *product, const mp_limb_t *a,
                            const mp_limb_t *b);

/* The last coefficient of the product, alone. */
void qi_cover_ring_dot(const qi_cover_ring *ring, mp_limb_t *last, const mp_limb_t *a,
                       const mp_limb_t *b);

/* The coefficient that has every man on the board. */
static inline const mp_limb_t *qi_cover_ring_last(const qi_cover_ring *ring, const mp_limb_t *ways)
{
    return ways + ring->words - ring->limbs;
}

#endif
