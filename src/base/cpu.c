#include "base/cpu.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static const char *const simd_names[] = {"scalar", "avx2", "avx512"};

qi_simd qi_cpu_simd(void)
{
#if QI_X86
    /* Every processor with BMI2 has LZCNT, which not every compiler can ask about. */
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return QI_SIMD_SCALAR;
#ifndef QI_EMULATE_AVX512
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl"))
        return QI_SIMD_AVX2;
#endif
    return QI_SIMD_AVX512;
#else
    return QI_SIMD_SCALAR;
#endif
}

const char *qi_simd_name(qi_simd simd)
{
    return simd_names[simd];
}

bool qi_simd_parse(const char *name, qi_simd *simd)
{
    for (qi_simd level = QI_SIMD_SCALAR; level <= QI_SIMD_AVX512; level++) {
        if (strcmp(name, simd_names[level]) == 0) {
            *simd = level;
            return true;
        }
    }
    return false;
}

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* A control file holds a limit, a quota and its period, or "max". */
static uint64_t read_limit(const char *group, const char *name)
{
    char text[1024];
    snprintf(text, sizeof text, "/sys/fs/cgroup%s/%s", group, name);
    FILE *file = fopen(text, "re");
    if (!file)
        return UINT64_MAX;
    bool read = fgets(text, sizeof text, file) != NULL;
    fclose(file);
    char *end = text;
    uint64_t limit = read ? strtoull(text, &end, 10) : 0;
    uint64_t period = limit ? strtoull(end, NULL, 10) : 0;
    if (!limit)
        return UINT64_MAX;
    return period ? (limit + period - 1) / period : limit;
}

/* The tightest limit of this process's control group (version 2) and of those above it. */
static uint64_t group_limit(const char *name)
{
    char line[512] = "";
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return UINT64_MAX;
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = strncmp(line, "0::", 3) == 0;
    fclose(file);
    if (!found)
        return UINT64_MAX;
    char *group = line + 3;
    group[strcspn(group, "\n")] = '\0';
    uint64_t limit = read_limit(group, name);
    for (char *slash = strrchr(group, '/'); slash; slash = strrchr(group, '/')) {
        *slash = '\0';
        limit = smaller(limit, read_limit(group, name));
    }
    return limit;
}

unsigned qi_cpu_cores(void)
{
    long cores = 0;
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    if (cores < 1)
        cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 2 ? 1 : (unsigned)smaller((uint64_t)cores, group_limit("cpu.max"));
}

uint64_t qi_cpu_memory(void)
{
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = smaller(bytes, limit.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        bytes = smaller(bytes, limit.rlim_cur);
    bytes = smaller(bytes, read_limit("/memory", "memory.limit_in_bytes")); /* version 1 */
    return smaller(bytes, group_limit("memory.max"));
}

double qi_cpu_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
