/* The portable kernel: eight bytes at a time, in loops that a compiler can turn into vectors. */
#include "flip/distinct.h"

#include <string.h>

#define KERNEL
enum { VECTOR = 16 };

QI_FLIP_INLINE void flip_arrays(uint8_t *restrict child, const uint8_t *restrict stack,
                                const uint8_t *restrict inverse, size_t lift, size_t width)
{
    memcpy(child, stack, width);
    size_t i = 0;
    for (uint64_t word = 0; i + sizeof word <= lift; i += sizeof word) {
        memcpy(&word, stack + lift - i - sizeof word, sizeof word);
        word = __builtin_bswap64(word);
        memcpy(child + i, &word, sizeof word);
    }
    for (; i < lift; i++)
        child[i] = stack[lift - 1 - i];

    uint8_t last = (uint8_t)(lift - 1);
    for (i = 0; i < width; i += VECTOR)
        for (size_t j = 0; j < VECTOR; j++) {
            uint8_t place = inverse[i + j];
            child[width + i + j] = place <= last ? (uint8_t)(last - place) : place;
        }
}

#include "flip/kernel.h"

void qi_flip_kernel_scalar(qi_flip_space *space)
{
    install(space);
}
