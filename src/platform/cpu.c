#include "platform/cpu.h"

/* The builtin also checks that the operating system saves the wide registers. */
#ifdef __x86_64__
#define HAS(feature) (__builtin_cpu_init(), __builtin_cpu_supports(feature))
#else
#define HAS(feature) false
#endif

bool nq_cpu_runs_avx2(void) {
  return HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt");
}

bool nq_cpu_runs_avx512(void) {
  return nq_cpu_runs_avx2() && HAS("avx512f") && HAS("avx512bw") && HAS("avx512vl");
}
