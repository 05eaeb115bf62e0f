/* Arithmetic on truncated polynomials with coefficients of a fixed number of limbs. */
#include "cover/ring.h"

#include <math.h>
#include <string.h>

_Static_assert(GMP_NUMB_BITS == 64, "a limb is half of a qi_u128");

enum { POLL_WORK = 1 << 16, INLINE_LIMBS = 6 };
#define MOST_WORDS 0x1p36

/* Calls a kernel with the number of limbs as a constant, where that is small. */
#define WITH_LIMBS(ring, kernel, ...)                                                              \
    switch ((ring)->limbs) {                                                                       \
    case 1:                                                                                        \
        kernel(1, ring, __VA_ARGS__);                                                              \
        break;                                                                                     \
    case 2:                                                                                        \
        kernel(2, ring, __VA_ARGS__);                                                              \
        break;                                                                                     \
    case 3:                                                                                        \
        kernel(3, ring, __VA_ARGS__);                                                              \
        break;                                                                                     \
    case 4:                                                                                        \
        kernel(4, ring, __VA_ARGS__);                                                              \
        break;                                                                                     \
    default:                                                                                       \
        kernel((ring)->limbs, ring, __VA_ARGS__);                                                  \
    }

QI_COVER_INLINE void add(size_t limbs, mp_limb_t *to, const mp_limb_t *from)
{
    if (limbs > INLINE_LIMBS) {
        mpn_add_n(to, to, from, (mp_size_t)limbs);
        return;
    }
    mp_limb_t carry = 0;
    for (size_t i = 0; i < limbs; i++) {
        mp_limb_t sum;
        mp_limb_t first = __builtin_add_overflow(to[i], from[i], &sum);
        carry = first + __builtin_add_overflow(sum, carry, &to[i]);
    }
}

QI_COVER_INLINE void subtract(size_t limbs, mp_limb_t *to, const mp_limb_t *from)
{
    if (limbs > INLINE_LIMBS) {
        mpn_sub_n(to, to, from, (mp_size_t)limbs);
        return;
    }
    mp_limb_t borrow = 0;
    for (size_t i = 0; i < limbs; i++) {
        mp_limb_t difference;
        mp_limb_t first = __builtin_sub_overflow(to[i], from[i], &difference);
        borrow = first + __builtin_sub_overflow(difference, borrow, &to[i]);
    }
}

QI_COVER_INLINE void add_product(size_t limbs, mp_limb_t *restrict to, const mp_limb_t *a,
                                 const mp_limb_t *b)
{
    for (size_t i = 0; i < limbs; i++) {
        if (limbs > INLINE_LIMBS) {
            if (a[i])
                mpn_addmul_1(to + i, b, (mp_size_t)(limbs - i), a[i]);
            continue;
        }
        qi_u128 carry = 0;
        for (size_t j = 0; i + j < limbs; j++) {
            carry += (qi_u128)a[i] * b[j] + to[i + j];
            to[i + j] = (mp_limb_t)carry;
            carry >>= 64;
        }
    }
}

QI_COVER_INLINE bool is_zero(size_t limbs, const mp_limb_t *number)
{
    for (size_t i = 0; i < limbs; i++)
        if (number[i])
            return false;
    return true;
}

/* Adds `cost` to `*work`, and now and then asks whether to stop. */
QI_COVER_INLINE bool should_stop(const qi_cover_ring *ring, size_t *work, size_t cost)
{
    *work += cost;
    if (*work < POLL_WORK)
        return false;
    *work = 0;
    return qi_run_should_stop(ring->run);
}

bool qi_cover_ring_plan(qi_cover_ring *ring, const qi_cover_kind *kinds, size_t count)
{
    *ring = (qi_cover_ring){.variables = count, .terms = 1};
    if (count > QI_COVER_VARIABLES)
        return false;
    double bits = 2; /* of a bound on the placements, in which kinds may share squares */
    for (size_t v = 0; v < count; v++) {
        const qi_cover_kind *kind = &kinds[v];
        if ((double)ring->terms * (kind->count + 1) > MOST_WORDS)
            return false;
        ring->men += kind->count;
        ring->count[v] = kind->count;
        ring->stride[v] = ring->terms;
        ring->terms *= kind->count + 1;
        for (uint32_t i = 0; i < kind->count && i < kind->room; i++)
            bits += log2((double)(kind->room - i) / (i + 1));
        for (size_t r = 0; r < QI_COVER_REGIONS; r++)
            ring->admits[r] |= (uint32_t)kind->stands[r] << v;
    }
    ring->limbs = 1 + (size_t)(fmax(bits, 0) / GMP_NUMB_BITS);
    ring->words = ring->terms * ring->limbs;
    return (double)ring->terms * (double)ring->limbs <= MOST_WORDS;
}

quti_status qi_cover_ring_init(qi_cover_ring *ring, qi_run *run)
{
    ring->run = run;
    ring->present = qi_alloc(run, ring->terms, sizeof *ring->present);
    if (!ring->present)
        return qi_run_failure(run);
    size_t work = 0;
    for (size_t v = 0; v < ring->variables; v++) {
        size_t stride = ring->stride[v];
        for (size_t term = stride; term < stride * (ring->count[v] + 1); term++) {
            ring->present[term] = ring->present[term - stride] | 1U << v;
            if (should_stop(ring, &work, 1))
                return qi_run_failure(run);
        }
    }
    return QUTI_OK;
}

/* Multiplies `ways` by the sum of `variables`, in place. */
static void shift(const qi_cover_ring *ring, uint32_t variables, mp_limb_t *ways, size_t *work)
{
    size_t limbs = ring->limbs;
    for (size_t term = ring->terms; term-- > 0 && !should_stop(ring, work, limbs);) {
        mp_limb_t *to = ways + term * limbs;
        memset(to, 0, limbs * sizeof *to);
        for (uint32_t left = variables & ring->present[term]; left; left &= left - 1)
            add(limbs, to, to - ring->stride[__builtin_ctz(left)] * limbs);
    }
}

/* Multiplies `board` by (1 + the sum of `variables`)^squares, by the binomial theorem. */
static void add_squares(const qi_cover_ring *ring, uint32_t variables, uint32_t squares,
                        mp_limb_t *board, mp_limb_t *power)
{
    size_t limbs = ring->limbs;
    size_t work = 0;
    mpz_t ways;
    mpz_init_set_ui(ways, 1);
    memcpy(power, board, ring->words * sizeof *board);
    for (uint32_t men = 1; men <= squares && men <= ring->men; men++) {
        if (qi_run_should_stop(ring->run))
            break;
        shift(ring, variables, power, &work);
        mpz_mul_ui(ways, ways, squares - men + 1);
        mpz_divexact_ui(ways, ways, men);
        size_t size = mpz_size(ways) < limbs ? mpz_size(ways) : limbs;
        for (size_t at = 0; at < ring->words && !should_stop(ring, &work, limbs); at += limbs) {
            if (is_zero(limbs, power + at))
                continue;
            for (size_t i = 0; i < size; i++)
                mpn_addmul_1(board + at + i, power + at, (mp_size_t)(limbs - i),
                             mpz_getlimbn(ways, (mp_size_t)i));
            work += size * limbs;
        }
    }
    mpz_clear(ways);
}

void qi_cover_ring_board(const qi_cover_ring *ring, const uint32_t *sizes, mp_limb_t *board,
                         mp_limb_t *scratch)
{
    memset(board, 0, ring->words * sizeof *board);
    board[0] = 1;
    bool done[QI_COVER_REGIONS] = {0};
    for (size_t r = 0; r < QI_COVER_REGIONS; r++) {
        if (done[r] || !ring->admits[r])
            continue;
        uint32_t squares = 0;
        for (size_t other = r; other < QI_COVER_REGIONS; other++) {
            if (ring->admits[other] == ring->admits[r]) {
                done[other] = true;
                squares += sizes[other];
            }
        }
        add_squares(ring, ring->admits[r], squares, board, scratch);
    }
}

/* ways = empty * (1 + wanted + unwanted), solved for `empty` term by term. */
QI_COVER_INLINE void split(size_t limbs, const qi_cover_ring *ring, uint32_t wanted,
                           uint32_t unwanted, mp_limb_t *restrict ways, mp_limb_t *restrict empty)
{
    size_t work = 0;
    for (size_t term = 0; term < ring->terms && !should_stop(ring, &work, limbs); term++) {
        mp_limb_t *kept = ways + term * limbs;
        mp_limb_t *vacant = empty + term * limbs;
        for (size_t i = 0; i < limbs; i++) {
            vacant[i] = kept[i];
            kept[i] = 0;
        }
        for (uint32_t left = wanted & ring->present[term]; left; left &= left - 1)
            add(limbs, kept, vacant - ring->stride[__builtin_ctz(left)] * limbs);
        subtract(limbs, vacant, kept);
        for (uint32_t left = unwanted & ring->present[term]; left; left &= left - 1)
            subtract(limbs, vacant, vacant - ring->stride[__builtin_ctz(left)] * limbs);
    }
}

void qi_cover_ring_split(const qi_cover_ring *ring, size_t region, uint32_t unwanted,
                         mp_limb_t *ways, mp_limb_t *empty)
{
    uint32_t admitted = ring->admits[region];
    WITH_LIMBS(ring, split, admitted & ~unwanted, admitted & unwanted, ways, empty)
}

QI_COVER_INLINE void add_all(size_t limbs, const qi_cover_ring *ring, mp_limb_t *restrict to,
                             const mp_limb_t *from)
{
    size_t work = 0;
    for (size_t at = 0; at < ring->words && !should_stop(ring, &work, limbs); at += limbs)
        add(limbs, to + at, from + at);
}

void qi_cover_ring_add(const qi_cover_ring *ring, mp_limb_t *to,
                       const mp_limb_t *from){WITH_LIMBS(ring, add_all, to, from)}

/* Counts up the exponents from variable `first` on, each to its bound, and moves `*term` along.
 * Returns false after the last. */
QI_COVER_INLINE bool next_term(const qi_cover_ring *ring, size_t first, const uint32_t *bounds,
                               uint32_t *exponents, size_t *term)
{
    for (size_t v = first; v < ring->variables; v++) {
        if (exponents[v] < bounds[v]) {
            exponents[v]++;
            *term += ring->stride[v];
            return true;
        }
        *term -= exponents[v] * ring->stride[v];
        exponents[v] = 0;
    }
    return false;
}

QI_COVER_INLINE void multiply(size_t limbs, const qi_cover_ring *ring, mp_limb_t *restrict product,
                              const mp_limb_t *a, const mp_limb_t *b)
{
    uint32_t used[QI_COVER_VARIABLES] = {0};
    uint32_t spare[QI_COVER_VARIABLES] = {0};
    uint32_t exponents[QI_COVER_VARIABLES] = {0};
    size_t work = 0;
    size_t i = 0;
    do {
        if (is_zero(limbs, a + i * limbs))
            continue;
        for (size_t v = 0; v < ring->variables; v++)
            spare[v] = ring->count[v] - used[v];
        size_t row = 0;
        do {
            for (size_t j = row; j <= row + spare[0]; j++) {
                add_product(limbs, product + (i + j) * limbs, a + i * limbs, b + j * limbs);
                if (should_stop(ring, &work, limbs * limbs))
                    return;
            }
        } while (next_term(ring, 1, spare, exponents, &row));
    } while (next_term(ring, 0, ring->count, used, &i));
}

void qi_cover_ring_multiply(const qi_cover_ring *ring, mp_limb_t *product, const mp_limb_t *a,
                            const mp_limb_t *b)
{
    memset(product, 0, ring->words * sizeof *product);
    WITH_LIMBS(ring, multiply, product, a, b)
}

QI_COVER_INLINE void dot(size_t limbs, const qi_cover_ring *ring, mp_limb_t *restrict last,
                         const mp_limb_t *a, const mp_limb_t *b)
{
    size_t work = 0;
    for (size_t at = 0; at < ring->words && !should_stop(ring, &work, limbs * limbs); at += limbs)
        add_product(limbs, last, a + at, b + ring->words - limbs - at);
}

void qi_cover_ring_dot(const qi_cover_ring *ring, mp_limb_t *last, const mp_limb_t *a,
                       const mp_limb_t *b)
{
    memset(last, 0, ring->limbs * sizeof *last);
    WITH_LIMBS(ring, dot, last, a, b)
}
