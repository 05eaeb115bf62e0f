/* Seeded random numbers for the local searches, the same on every machine (SplitMix64). */
#ifndef QI_COVER_RANDOM_H
#define QI_COVER_RANDOM_H

#include <stdint.h>

static inline uint32_t qi_cover_random_below(uint64_t *state, uint32_t bound)
{
    uint64_t mixed = *state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)((mixed >> 32) * bound >> 32);
}

#endif
