/* The AVX2 kernel: 32 entries at a time. */
#include "flip/distinct.h"

#if QI_X86
#include <immintrin.h>

#define KERNEL QI_TARGET_AVX2
enum { VECTOR = 32 };

KERNEL QI_FLIP_INLINE __m256i load(const uint8_t *bytes)
{
    return _mm256_loadu_si256((const void *)bytes);
}

/* Where the pancakes at these places go. A narrow node's places are small enough to have a sign. */
KERNEL QI_FLIP_INLINE __m256i move_places(__m256i places, __m256i last, size_t width)
{
    __m256i mirrored = _mm256_sub_epi8(last, places);
    if (width <= INT8_MAX + 1)
        return _mm256_blendv_epi8(mirrored, places, mirrored);
    return _mm256_blendv_epi8(places, mirrored,
                              _mm256_cmpeq_epi8(_mm256_min_epu8(places, last), places));
}

KERNEL QI_FLIP_INLINE void flip_arrays(uint8_t *child, const uint8_t *stack, const uint8_t *inverse,
                                       size_t lift, size_t width)
{
    const __m256i backwards = _mm256_set_epi64x(0x0001020304050607, 0x08090A0B0C0D0E0F,
                                                0x0001020304050607, 0x08090A0B0C0D0E0F);
    __m256i counting = _mm256_set_epi64x(0x1F1E1D1C1B1A1918, 0x1716151413121110, 0x0F0E0D0C0B0A0908,
                                         0x0706050403020100);
    __m256i last = _mm256_set1_epi8((char)(lift - 1));
#pragma GCC unroll 4
    for (size_t i = 0; i < width; i += VECTOR) {
        const uint8_t *mirror = stack + lift - i;
        __m256i halves =
            _mm256_loadu2_m128i((const void *)(mirror - VECTOR), (const void *)(mirror - 16));
        __m256i unmoved =
            width <= INT8_MAX + 1
                ? _mm256_sub_epi8(last, counting)
                : _mm256_cmpeq_epi8(_mm256_subs_epu8(_mm256_set1_epi8((char)lift), counting),
                                    _mm256_setzero_si256());
        _mm256_storeu_si256(
            (void *)(child + i),
            _mm256_blendv_epi8(_mm256_shuffle_epi8(halves, backwards), load(stack + i), unmoved));
        counting = _mm256_add_epi8(counting, _mm256_set1_epi8(VECTOR));
        _mm256_storeu_si256((void *)(child + width + i),
                            move_places(load(inverse + i), last, width));
    }
}

#include "flip/kernel.h"

void qi_flip_kernel_avx2(qi_flip_space *space)
{
    install(space);
}
#endif
