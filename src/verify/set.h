/* A set of byte strings, numbered in the order in which they came, so that it is also the queue of
 * a breadth-first search. */
#ifndef QI_VERIFY_SET_H
#define QI_VERIFY_SET_H

#include "verify/check.h"

/* Start it as {check}. */
typedef struct {
    qi_check *check;
    size_t count;
    char *bytes;
    size_t *starts; /* of each key in `bytes`, and of the next to come */
    size_t byte_capacity, start_capacity;
    uint64_t *slots; /* 32 bits of a key's hash above its number + 1; 0 if free */
    size_t slot_count;
} qi_set;

/* Gives the key's number, which for a new key is the old `count`. Spends work. */
quti_status qi_set_add(qi_set *set, const void *key, size_t size, size_t *number);

/* `count` if the key is not there. */
size_t qi_set_find(const qi_set *set, const void *key, size_t size);

void qi_set_copy_key(const qi_set *set, size_t number, void *key);

/* Frees its memory, and leaves it empty. */
void qi_set_clear(qi_set *set);

#endif
