/* What the machine offers. */
#ifndef QI_BASE_CPU_H
#define QI_BASE_CPU_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { QI_SIMD_SCALAR, QI_SIMD_AVX2, QI_SIMD_AVX512 } qi_simd;

/* Vector kernels stand inside `#if QI_X86`, and each of their functions carries its level's
 * attribute. The AVX-512 level leaves out VBMI, which some processors lack. */
#if defined(__x86_64__)
#define QI_X86 1
#define QI_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))
#ifdef QI_EMULATE_AVX512 /* see base/avx512.h */
#define QI_TARGET_AVX512 QI_TARGET_AVX2
#else
#define QI_TARGET_AVX512                                                                           \
    __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")))
#endif
#else
#define QI_X86 0
#endif

/* The best level that this processor runs. */
qi_simd qi_cpu_simd(void);

const char *qi_simd_name(qi_simd simd);
bool qi_simd_parse(const char *name, qi_simd *simd);

/* The cores and the bytes that this process may use, given its affinity, limits and cgroup. */
unsigned qi_cpu_cores(void);
uint64_t qi_cpu_memory(void);

/* Seconds on a clock that never goes back. */
double qi_cpu_clock(void);

#endif
