/* Breadth-first search over all stacks, 64 at a time, in two bits a stack.
 *
 * A stack is a pattern and a twist. The pattern gives each place a label: a burnt pancake has its
 * own, and plain ones share them in pairs, 1 with 2 and so on. The twist has a bit for each label:
 * whether the pancake is burnt side up, or whether the larger of the pair lies above. A flip takes
 * a pattern to a pattern, and toggles the bits of the labels that it lifts whole, whatever the
 * twist. So all twists of a pattern, as a row of bits, move together.
 *
 * One bitmap has the stacks within d flips, and the other is filled with those within d + 1. */
#include "flip/table.h"

#include "job/job.h"

#include <math.h>

enum {
    MOST_PANCAKES = 20, /* more would overflow the counts */
    WORD_LABELS = 6,    /* the labels whose bits choose within a word */
    TASK_PATTERNS = 8192,
    MOST_HARDEST = 10
};

typedef _Atomic uint64_t word;

typedef struct {
    qi_run *run;
    size_t n;
    size_t sharing; /* pancakes to a label; the last label of an odd plain stack has one */
    size_t labels, twisting;

    /* A multiset of labels is the sum of their weights. A pattern's rank is the sum, over its
     * places, of offset[the multiset down to that place][its label]. */
    size_t weight[MOST_PANCAKES + 1];
    uint64_t *offset;
    size_t everything;    /* the multiset of a whole stack */
    size_t patterns, row; /* `row` is words for a pattern */
    uint64_t full;        /* a word with every stack reached */

    word *reached, *next;
    bool sparse;
    _Atomic uint64_t count;
} table;

static uint64_t read_word(const word *at)
{
    return atomic_load_explicit(at, memory_order_relaxed);
}

static size_t copies_of(const table *t, size_t multiset, size_t label)
{
    return multiset / t->weight[label] % (t->sharing + 1);
}

/* offset[multiset][labels] is the number of patterns of the multiset. */
static uint64_t *offsets_of(const table *t, size_t multiset)
{
    return t->offset + multiset * (t->labels + 1);
}

static void count_patterns(table *t)
{
    offsets_of(t, 0)[t->labels] = 1;
    for (size_t multiset = 1; multiset <= t->everything; multiset++) {
        uint64_t *offsets = offsets_of(t, multiset);
        for (size_t label = 0; label < t->labels; label++) {
            offsets[label + 1] = offsets[label];
            if (copies_of(t, multiset, label))
                offsets[label + 1] += offsets_of(t, multiset - t->weight[label])[t->labels];
        }
    }
    t->patterns = offsets_of(t, t->everything)[t->labels];
}

static void unrank(const table *t, uint64_t rank, uint8_t *pattern)
{
    size_t multiset = t->everything;
    for (size_t place = t->n; place-- > 0;) {
        const uint64_t *offsets = offsets_of(t, multiset);
        size_t label = 0;
        for (size_t other = 1; other < t->labels; other++)
            label += offsets[other] <= rank;
        pattern[place] = (uint8_t)label;
        rank -= offsets[label];
        multiset -= t->weight[label];
    }
}

/* What the flip of i + 1 pancakes does to a pattern. */
typedef struct {
    size_t row;     /* the first word of the new pattern */
    size_t across;  /* toggles the index of a word in its row */
    size_t toggled; /* the one label that it toggles within a word and the flip before did not */
} neighbour;

static void find_neighbours(const table *t, size_t rank, neighbour *neighbours)
{
    uint8_t pattern[MOST_PANCAKES];
    unrank(t, rank, pattern);
    size_t above[MOST_PANCAKES + 1]; /* the multiset above each place, as an index of `offset` */
    above[0] = 0;
    size_t seen = t->sharing == 1 ? SIZE_MAX : 0;
    size_t twist = 0;
    for (size_t i = 0; i < t->n; i++) {
        size_t label = pattern[i];
        above[i + 1] = above[i] + t->weight[label] * (t->labels + 1);
        rank -= t->offset[above[i + 1] + label];
        size_t flipped = rank;
        for (size_t j = 0; j <= i; j++)
            flipped += t->offset[above[i + 1] - above[j] + pattern[j]];
        size_t whole = seen & (size_t)1 << label;
        seen |= (size_t)1 << label;
        twist ^= whole;
        neighbours[i] = (neighbour){flipped * t->row, twist >> WORD_LABELS,
                                    (size_t)__builtin_ctzll(whole | 1 << WORD_LABELS)};
    }
}

/* Exchanges the stacks whose twists differ in this label; WORD_LABELS stands for none. */
static uint64_t toggle(uint64_t stacks, size_t label)
{
    static const uint64_t clear[] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
                                     0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF,
                                     UINT64_MAX};
    unsigned distance = (1U << label) % 64;
    return (stacks & clear[label]) << distance | (stacks >> distance & clear[label]);
}

/* While few patterns are reached, each of them writes to its neighbours. */
static void push(table *t, size_t first, const neighbour *neighbours)
{
    for (size_t w = 0; w < t->row; w++) {
        uint64_t stacks = read_word(&t->reached[first + w]);
        if (!stacks)
            continue;
        atomic_fetch_or_explicit(&t->next[first + w], stacks, memory_order_relaxed);
        for (size_t i = 0; i < t->n; i++) {
            stacks = toggle(stacks, neighbours[i].toggled);
            word *target = &t->next[neighbours[i].row + (w ^ neighbours[i].across)];
            if (stacks & ~read_word(target))
                atomic_fetch_or_explicit(target, stacks, memory_order_relaxed);
        }
    }
}

/* Later, each pattern that is not yet full reads from its neighbours. */
static void pull(table *t, size_t first, const neighbour *neighbours)
{
    for (size_t w = 0; w < t->row; w++) {
        uint64_t stacks = 0;
        for (size_t i = t->n; i-- > 0;) {
            stacks |= read_word(&t->reached[neighbours[i].row + (w ^ neighbours[i].across)]);
            stacks = toggle(stacks, neighbours[i].toggled);
        }
        atomic_store_explicit(&t->next[first + w], stacks | read_word(&t->reached[first + w]),
                              memory_order_relaxed);
    }
}

static size_t task_end(const table *t, size_t task)
{
    return (task + 1) * TASK_PATTERNS < t->patterns ? (task + 1) * TASK_PATTERNS : t->patterns;
}

static quti_status expand_task(void *context, unsigned worker, size_t task)
{
    (void)worker;
    table *t = context;
    uint64_t idle = t->sparse ? 0 : t->full;
    for (size_t rank = task * TASK_PATTERNS; rank < task_end(t, task); rank++) {
        size_t first = rank * t->row;
        size_t w = 0;
        while (w < t->row && read_word(&t->reached[first + w]) == idle)
            w++;
        if (w == t->row) {
            for (w = 0; !t->sparse && w < t->row; w++)
                atomic_store_explicit(&t->next[first + w], idle, memory_order_relaxed);
            continue;
        }
        neighbour neighbours[MOST_PANCAKES];
        find_neighbours(t, rank, neighbours);
        (t->sparse ? push : pull)(t, first, neighbours);
    }
    return QUTI_OK;
}

static quti_status count_task(void *context, unsigned worker, size_t task)
{
    (void)worker;
    table *t = context;
    uint64_t count = 0;
    for (size_t w = task * TASK_PATTERNS * t->row; w < task_end(t, task) * t->row; w++) {
        uint64_t stacks = read_word(&t->next[w]);
        if (stacks)
            count += (uint64_t)__builtin_popcountll(stacks);
    }
    t->count += count;
    return QUTI_OK;
}

static void write_stack(const table *t, size_t rank, size_t twist, int32_t *stack)
{
    uint8_t pattern[MOST_PANCAKES];
    unrank(t, rank, pattern);
    for (size_t i = 0; i < t->n; i++) {
        int32_t label = pattern[i];
        int32_t twisted = (int32_t)(twist >> label & 1);
        if (t->sharing == 1) {
            stack[i] = twisted ? -label - 1 : label + 1;
        } else {
            stack[i] = 2 * label + 1 + twisted;
            twist ^= (size_t)1 << label;
        }
    }
}

/* The hardest stacks are those that the last step added. */
static quti_status list_hardest(const table *t, qi_flip_result *result)
{
    for (size_t w = 0; w < t->patterns * t->row && result->hardest_count < MOST_HARDEST; w++) {
        if (w % (1 << 20) == 0 && qi_run_should_stop(t->run))
            return qi_run_status(t->run);
        uint64_t stacks = t->full & ~read_word(&t->next[w]);
        for (; stacks && result->hardest_count < MOST_HARDEST; stacks &= stacks - 1)
            write_stack(t, w / t->row, w % t->row * 64 + (size_t)__builtin_ctzll(stacks),
                        result->hardest + t->n * result->hardest_count++);
    }
    return QUTI_OK;
}

static quti_status spread(table *t, qi_flip_result *result)
{
    size_t tasks = (t->patterns + TASK_PATTERNS - 1) / TASK_PATTERNS;
    uint64_t total = (uint64_t)t->patterns << t->twisting;
    t->reached[(t->patterns - 1) * t->row] = 1; /* the sorted pattern ranks last */
    result->histogram[result->depths++] = 1;
    for (uint64_t count = 1; count < total; count = t->count) {
        qi_run_report_fraction(t->run, (double)count / (double)total);
        t->sparse = count < t->patterns * t->row / 2;
        t->count = 0;
        QI_TRY(qi_job_for_each(t->run, tasks, expand_task, t));
        QI_TRY(qi_job_for_each(t->run, tasks, count_task, t));
        result->histogram[result->depths++] = t->count - count;
        qi_run_add_nodes(t->run, t->count - count);
        word *older = t->reached;
        t->reached = t->next;
        t->next = older;
    }
    return list_hardest(t, result);
}

static quti_status check_memory(const qi_flip_problem *problem, qi_run *run)
{
    double digits = -log10(4); /* of the bytes needed */
    for (size_t size = 1; size <= problem->n; size++)
        digits += log10((double)size * (problem->burnt ? 2 : 1));
    const double most_digits = 18;
    if (digits > most_digits)
        return qi_run_halt(run, QI_HALT_REFUSED,
                           "a table of %zu would need over 10^%.0f bytes of memory", problem->n,
                           floor(digits));
    const double other_tables = 1.02;
    double bytes = pow(10, digits) * other_tables;
    double room = (double)qi_pool_room(&run->pool);
    if (bytes <= room)
        return QUTI_OK;
    char needed[QI_BYTES_TEXT];
    char allowed[QI_BYTES_TEXT];
    return qi_run_halt(run, QI_HALT_REFUSED,
                       "a table of %zu would need %s of memory, and the limit leaves %s",
                       problem->n, qi_bytes_format(needed, bytes), qi_bytes_format(allowed, room));
}

quti_status qi_flip_table(const qi_flip_problem *problem, qi_run *run, qi_flip_result *result)
{
    QI_TRY(check_memory(problem, run));
    size_t n = problem->n;
    table t = {.run = run, .n = n, .sharing = problem->burnt ? 1 : 2, .weight = {1}};
    t.labels = (n + t.sharing - 1) / t.sharing;
    t.twisting = n / t.sharing;
    for (size_t label = 0; label < t.labels; label++) {
        t.weight[label + 1] = t.weight[label] * (t.sharing + 1);
        t.everything += t.weight[label] * (label < t.twisting ? t.sharing : 1);
    }
    bool short_row = t.twisting < WORD_LABELS;
    t.row = short_row ? 1 : (size_t)1 << (t.twisting - WORD_LABELS);
    t.full = short_row ? ((uint64_t)1 << (1U << t.twisting)) - 1 : UINT64_MAX;

    result->histogram = qi_alloc(run, 3 * n + 1, sizeof *result->histogram);
    result->hardest = qi_alloc(run, MOST_HARDEST * n, sizeof *result->hardest);
    t.offset = qi_alloc(run, (t.everything + 1) * (t.labels + 1), sizeof *t.offset);
    if (result->histogram && result->hardest && t.offset) {
        count_patterns(&t);
        t.reached = qi_alloc(run, t.patterns * t.row, sizeof *t.reached);
        t.next = qi_alloc(run, t.patterns * t.row, sizeof *t.next);
    }
    quti_status status = t.reached && t.next ? spread(&t, result) : qi_run_failure(run);
    qi_free(run, t.offset);
    qi_free(run, t.reached);
    qi_free(run, t.next);
    return status;
}
