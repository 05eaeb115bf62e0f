/* Sets up the space of a stack with distinct sizes, and rates its nodes. */
#include "flip/distinct.h"

#include <stdlib.h>

static bool is_loose(const uint8_t *stack, size_t n, size_t place)
{
    return (place < n) & qi_flip_is_gap(stack[place], stack[place + 1]);
}

/* The chance that a side goes on, in 16ths of what an average side has. A closing flip is worth
 * half for each loose pancake that it uses up; slack gives about two ways out in `gaps`. */
static size_t rate_side(const uint8_t *stack, const uint8_t *inverse, size_t n, size_t way_out)
{
    qi_flip_joins joins = qi_flip_find_joins(stack, inverse);
    size_t chance = 0;
    for (size_t j = 0; j < 2; j++)
        chance += (size_t)(32 * joins.closes[j]) >> is_loose(stack, n, joins.lift[j]);
    return (chance >> is_loose(stack, n, 0)) + way_out;
}

/* A loose pancake can be joined either way up, which doubles the solutions to be expected. */
static int rate(const qi_flip_space *space, const uint8_t *node, size_t gaps, size_t slack)
{
    size_t n = space->n;
    const uint8_t *inverse = node + space->stride / 2;
    size_t way_out = slack ? 1 + 32 * slack / (gaps + slack) : 0;
    size_t chance = rate_side(node, inverse, n, way_out) * rate_side(inverse, node, n, way_out);
    if (chance == 0)
        return -1;
    size_t loose = 0;
    for (size_t i = 0; i < n && !space->burnt; i += 16) {
        /* Past the plate there are no gaps, so the bytes beyond it count for nothing. */
        uint8_t sum = 0;
        for (size_t j = 0; j < 16; j++) {
            uint8_t above = (uint8_t)(node[i + j] - node[i + j + 1] + 1) & 0xFD;
            uint8_t below = (uint8_t)(node[i + j + 1] - node[i + j + 2] + 1) & 0xFD;
            sum = (uint8_t)(sum +
                            ((above != 0) & (below != 0) & ((uint8_t)(i + j) < (uint8_t)(n - 1))));
        }
        loose += sum;
    }
    return (int)(loose + is_loose(node, n, 0)) * QI_FLIP_BIT + qi_flip_log(chance);
}

static bool is_distinct(const qi_flip_problem *problem)
{
    for (size_t i = 0; i < problem->n; i++)
        if ((size_t)abs(problem->stack[i]) == problem->n)
            return true;
    return false;
}

/* Writes each burnt block as two entries, and returns how many entries there are. */
static size_t contract_burnt(const int32_t *stack, size_t n, uint8_t *entries, uint8_t *weight)
{
    uint8_t rank[QI_MAX_SEARCHED + 1] = {0}; /* at first, which sizes lead a block */
    size_t blocks = 0;
    for (size_t i = 0; i < n; i++)
        rank[abs(stack[i])] = i == 0 || stack[i] != stack[i - 1] + 1;
    for (size_t size = 1; size <= n; size++) {
        size_t leads = rank[size];
        rank[size] = (uint8_t)blocks;
        blocks += leads;
    }
    if (2 * blocks >= QI_FLIP_ENTRIES)
        return 2 * blocks;
    size_t count = 0;
    for (size_t i = 0; i < n; i++) {
        if (i == 0 || stack[i] != stack[i - 1] + 1) {
            entries[count++] = (uint8_t)(2 * rank[abs(stack[i])] + (stack[i] < 0));
            entries[count] = entries[count - 1] ^ 1;
            count++;
        }
        weight[count - 1]++;
    }
    return count;
}

static void choose_kernel(qi_flip_space *space, qi_simd simd)
{
#if QI_X86
    /* A stack that fits half a vector gains nothing from the whole. */
    if (simd == QI_SIMD_AVX512 && space->n >= 32)
        qi_flip_kernel_avx512(space);
    else if (simd != QI_SIMD_SCALAR)
        qi_flip_kernel_avx2(space);
    else
#endif
        qi_flip_kernel_scalar(space);
    (void)simd;
}

bool qi_flip_space_distinct(qi_flip_space *space, const qi_flip_problem *problem, qi_simd simd)
{
    if (!is_distinct(problem))
        return false;
    *space = (qi_flip_space){.burnt = problem->burnt, .rate = rate};

    /* Pancakes that lie sorted on the plate stay there: a sequence that sorts the stack also sorts
     * it without them. */
    size_t n = problem->n;
    while (n > 0 && problem->stack[n - 1] == (int32_t)n)
        n--;
    uint8_t *stack = space->root;
    if (problem->burnt) {
        n = contract_burnt(problem->stack, n, stack, space->weight[0]);
        if (n >= QI_FLIP_ENTRIES)
            return false;
    } else {
        for (size_t i = 0; i < n; i++) {
            stack[i] = (uint8_t)(problem->stack[i] - 1);
            space->weight[0][i] = 1;
        }
    }
    space->n = n;
    choose_kernel(space, simd);

    size_t width = space->stride / 2;
    for (size_t i = n; i < width; i++)
        stack[i] = (uint8_t)i;
    for (size_t i = 0; i < width; i++) {
        stack[width + stack[i]] = (uint8_t)i;
        space->weight[1][stack[i]] = space->weight[0][i];
        space->gaps += i < n && qi_flip_is_gap(stack[i], stack[i + 1]);
    }
    return true;
}
