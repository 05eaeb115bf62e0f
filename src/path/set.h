/* A hash set of points, numbered in the order in which they came, each with a value beside it. */
#ifndef QI_PATH_SET_H
#define QI_PATH_SET_H

#include "path/vector.h"

/* Start it as {.run = run}, and reset it before use. */
typedef struct {
    qi_run *run;
    qi_step *cells; /* each point, followed by its value */
    size_t count, stride, cell_capacity;
    uint64_t *slots; /* 0, or half of a point's hash above its number plus one */
    size_t slot_count, slot_capacity;
} qi_path_set;

/* Empties the set, which keeps its memory. From now on, values have `value_size` bytes. */
void qi_path_set_reset(qi_path_set *set, size_t value_size);
void qi_path_set_free(qi_path_set *set);

/* Finds the point's number. A new point has the highest number, and a zeroed value. */
quti_status qi_path_set_add(qi_path_set *set, qi_step point, size_t *number, bool *is_new);

/* SIZE_MAX if the point is not there. */
size_t qi_path_set_find(const qi_path_set *set, qi_step point);

static inline qi_step qi_path_set_point(const qi_path_set *set, size_t number)
{
    return set->cells[number * set->stride];
}

/* Adding a point may move the values. */
static inline void *qi_path_set_value(const qi_path_set *set, size_t number)
{
    return set->cells + number * set->stride + 1;
}

#endif
