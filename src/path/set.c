/* Open addressing with linear probing, at most half full. */
#include "path/set.h"

#include <string.h>

enum { FIRST_SLOTS = 32, POLL_EVERY = 1 << 16, MOST_POINTS = 1 << 30 };

static uint32_t hash(qi_step point)
{
    uint64_t mixed = (uint64_t)point.dx * UINT64_C(0x9e3779b97f4a7c15) + (uint64_t)point.dy;
    return (uint32_t)((mixed ^ mixed >> 32) * UINT64_C(0xd6e8feb86659fd93) >> 32);
}

static uint64_t slot_value(qi_step point, size_t number)
{
    return (uint64_t)hash(point) << 32 | (number + 1);
}

/* The slot that holds the point, or the empty one where it belongs. */
static uint64_t *probe(const qi_path_set *set, qi_step point)
{
    const uint32_t code = hash(point);
    for (size_t i = code;; i++) {
        uint64_t *slot = &set->slots[i & (set->slot_count - 1)];
        if (!*slot || (*slot >> 32 == code &&
                       qi_step_equal(qi_path_set_point(set, (uint32_t)*slot - 1), point)))
            return slot;
    }
}

void qi_path_set_reset(qi_path_set *set, size_t value_size)
{
    set->count = set->slot_count = 0;
    set->stride = 1 + (value_size + sizeof(qi_step) - 1) / sizeof(qi_step);
}

void qi_path_set_free(qi_path_set *set)
{
    qi_free(set->run, set->cells);
    qi_free(set->run, set->slots);
    *set = (qi_path_set){.run = set->run};
}

/* After a failure the set must be reset. */
static quti_status spread(qi_path_set *set)
{
    if (set->count >= MOST_POINTS)
        return qi_run_halt(set->run, QI_HALT_METHOD, "the search has outgrown its table");
    size_t wanted = set->slot_count ? 2 * set->slot_count : FIRST_SLOTS;
    if (wanted > set->slot_capacity) {
        qi_free(set->run, set->slots);
        set->slots = qi_alloc(set->run, wanted, sizeof *set->slots);
        set->slot_capacity = set->slots ? wanted : 0;
        if (!set->slots)
            return qi_run_failure(set->run);
    } else {
        memset(set->slots, 0, wanted * sizeof *set->slots);
    }
    set->slot_count = wanted;
    for (size_t i = 0; i < set->count; i++) {
        if (i % POLL_EVERY == POLL_EVERY - 1 && qi_run_should_stop(set->run))
            return qi_run_failure(set->run);
        qi_step point = qi_path_set_point(set, i);
        *probe(set, point) = slot_value(point, i);
    }
    return QUTI_OK;
}

quti_status qi_path_set_add(qi_path_set *set, qi_step point, size_t *number, bool *is_new)
{
    if (2 * set->count >= set->slot_count)
        QI_TRY(spread(set));
    uint64_t *slot = probe(set, point);
    *is_new = !*slot;
    if (*is_new) {
        size_t end = (set->count + 1) * set->stride;
        qi_step *cells = qi_grow(set->run, set->cells, &set->cell_capacity, end, sizeof *cells);
        if (!cells)
            return qi_run_failure(set->run);
        set->cells = cells;
        cells[end - set->stride] = point;
        memset(qi_path_set_value(set, set->count), 0, (set->stride - 1) * sizeof *cells);
        *slot = slot_value(point, set->count++);
    }
    *number = (uint32_t)*slot - 1;
    return QUTI_OK;
}

size_t qi_path_set_find(const qi_path_set *set, qi_step point)
{
    uint64_t slot = set->count ? *probe(set, point) : 0;
    return slot ? (uint32_t)slot - 1 : SIZE_MAX;
}
