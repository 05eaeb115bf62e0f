/* The space of any stack, burnt or not, whose sizes may repeat.
 *
 * A node lists each pancake's upper end, and then the plate's. A burnt pancake of size s has the
 * ends 2s and, on the burnt side, 2s + 1; a plain one has the end s on both sides. The sorted stack
 * has two kinds of pair: twins, of one size and the same way up, and one step from each size to the
 * next. Any other pair is a gap, and so is each step past the first between two sizes. A flip
 * changes one pair, and so closes at most one gap.
 *
 * Twins are never parted: the second can follow the first through any sequence. The bound by
 * components holds as in waste.c, with an end as a vertex. */
#include "flip/space.h"

#include <stdlib.h>
#include <string.h>

enum { ENDS = 2 * QI_FLIP_ENTRIES, NO_STEP = 0, NO_MOVE = 3 };

typedef struct {
    const uint16_t *upper;
    size_t n;
    unsigned burnt;
    uint8_t steps[QI_FLIP_ENTRIES]; /* from each size to the next */
    uint8_t runs[QI_FLIP_ENTRIES];  /* of twins, of each size */
} survey;

/* The size from which two ends that meet are a step up, or NO_STEP. */
static unsigned step_of(unsigned a, unsigned b, unsigned burnt)
{
    unsigned low = a < b ? a : b;
    return a + b == 2 * low + 1 && (low & burnt) == burnt ? low >> burnt : NO_STEP;
}

static void take_survey(survey *s, const qi_flip_space *space, const uint8_t *node)
{
    s->upper = (const void *)node;
    s->n = space->n;
    s->burnt = space->burnt;
    size_t sizes = (size_t)(s->upper[s->n] >> s->burnt) + 1;
    memset(s->steps, 0, sizes);
    memset(s->runs, 0, sizes);
    for (size_t i = 0; i < s->n; i++) {
        s->steps[step_of(s->upper[i] ^ s->burnt, s->upper[i + 1], s->burnt)]++;
        if (s->upper[i] != s->upper[i + 1])
            s->runs[s->upper[i] >> s->burnt]++;
    }
}

static bool is_gap_above(const survey *s, size_t place)
{
    unsigned step = step_of(s->upper[place - 1] ^ s->burnt, s->upper[place], s->burnt);
    return s->upper[place - 1] != s->upper[place] && (step == NO_STEP || s->steps[step] > 1);
}

/* The slack that a flip uses. */
static unsigned cost_of(const survey *s, size_t lift)
{
    unsigned top = s->upper[0];
    unsigned below = s->upper[lift];
    if (s->upper[lift - 1] == below || (lift == 1 && !s->burnt))
        return NO_MOVE;
    if (top == (s->upper[lift - 1] ^ s->burnt))
        return 1; /* the same pair again */
    unsigned step = step_of(top, below, s->burnt);
    bool joins = (top ^ s->burnt) == below || (step != NO_STEP && s->steps[step] == 0);
    return 2U - joins - is_gap_above(s, lift);
}

typedef struct {
    uint16_t parent[ENDS]; /* 0 for an end that is not in use */
    size_t count;          /* components among the ends in use */
} components;

static unsigned find_root(components *c, unsigned end)
{
    if (!c->parent[end]) {
        c->parent[end] = (uint16_t)end;
        c->count++;
    }
    while (c->parent[end] != end)
        end = c->parent[end] = c->parent[c->parent[end]];
    return end;
}

static void join(components *c, unsigned a, unsigned b)
{
    a = find_root(c, a);
    b = find_root(c, b);
    c->parent[a] = (uint16_t)b;
    c->count -= a != b;
}

static size_t count_strays(const survey *s)
{
    components c = {0};
    unsigned plate = s->upper[s->n];
    find_root(&c, s->upper[0]);
    for (size_t place = 1; place <= s->n; place++)
        if (is_gap_above(s, place))
            join(&c, s->upper[place - 1] ^ s->burnt, s->upper[place]);
    for (unsigned size = 1; size < plate >> s->burnt; size++) {
        unsigned lower = size << s->burnt | s->burnt;
        if (s->steps[size] == 0)
            join(&c, lower, lower + 1);
        if (s->runs[size] > 1)
            join(&c, lower ^ s->burnt, lower);
    }
    return c.count - 1;
}

static size_t list(const qi_flip_space *space, qi_flip_batch *batch, qi_flip_move *moves,
                   size_t room)
{
    size_t count = 0;
    for (; batch->next < batch->count && count + QI_FLIP_ENTRIES <= room; batch->next++) {
        qi_flip_move made = batch->made[batch->next];
        survey s;
        take_survey(&s, space, batch->nodes + batch->next * space->stride);
        size_t first = count;
        unsigned most = batch->closing_only ? 0 : made.slack < 2 ? made.slack : 2;
        for (size_t lift = 1; lift <= s.n; lift++) {
            unsigned cost = cost_of(&s, lift);
            if (cost <= most && lift != made.lift)
                moves[count++] = (qi_flip_move){(uint32_t)batch->next,
                                                (uint16_t)(made.slack - cost), (uint8_t)lift, 0};
        }
        if (count > first + 1 && count_strays(&s) > made.slack)
            count = first;
    }
    return count;
}

static void make(const qi_flip_space *space, const uint8_t *parents, const qi_flip_move *moves,
                 size_t count, uint8_t *children)
{
    for (size_t i = 0; i < count; i++) {
        const uint16_t *parent = (const void *)(parents + moves[i].parent * space->stride);
        uint16_t *child = (void *)(children + i * space->stride);
        memcpy(child, parent, space->stride);
        for (size_t j = 0, lift = moves[i].lift; j < lift; j++)
            child[j] = parent[lift - 1 - j] ^ space->burnt;
    }
}

/* The runs of one size can end up in any order, and a plain run between two gaps either way up. */
static int rate(const qi_flip_space *space, const uint8_t *node, size_t gaps, size_t slack)
{
    (void)gaps;
    survey s;
    take_survey(&s, space, node);
    size_t strays = count_strays(&s);
    if (strays > slack)
        return -1;
    int rating = 2 * QI_FLIP_BIT * (int)(slack - strays < 2 ? slack - strays : 2);
    bool gap_above = true;
    for (size_t i = 0; i < s.n; i++) {
        if (s.upper[i] == s.upper[i + 1])
            continue;
        bool gap_below = is_gap_above(&s, i + 1);
        rating += qi_flip_log(s.runs[s.upper[i] >> s.burnt]--);
        rating += gap_above && gap_below && !s.burnt ? QI_FLIP_BIT : 0;
        gap_above = gap_below;
    }
    return rating;
}

void qi_flip_space_general(qi_flip_space *space, const qi_flip_problem *problem)
{
    *space = (qi_flip_space){.burnt = problem->burnt, .list = list, .make = make, .rate = rate};
    unsigned burnt = problem->burnt;
    uint16_t upper[QI_FLIP_ENTRIES] = {0};
    unsigned largest = 0;
    size_t n = 0;
    for (size_t i = 0; i < problem->n; i++) {
        unsigned size = (unsigned)abs(problem->stack[i]);
        largest = size > largest ? size : largest;
        if (i == 0 || problem->stack[i] != problem->stack[i - 1])
            upper[n++] = (uint16_t)(size << burnt | (problem->stack[i] < 0));
        space->weight[0][n - 1]++;
    }
    upper[n] = (uint16_t)((largest + 1) << burnt);
    space->n = n;
    space->stride = (n / 8 + 1) * 8 * sizeof upper[0];
    memcpy(space->root, upper, space->stride);

    survey s;
    take_survey(&s, space, (const void *)upper);
    for (size_t size = 1; size <= largest; size++)
        space->gaps += (size_t)s.runs[size] - 1 + (s.steps[size] == 0);
}
