/* This asks the CPU itself. GCC's __builtin_cpu_supports knows only Intel and AMD as vendors, and
 * so finds no AVX2 on a Hygon. */
#include "platform/cpu.h"

#ifdef __x86_64__
#include <cpuid.h>
#include <stdatomic.h>

enum { KNOWN = 1, AVX2 = 2, AVX512 = 4 };

static bool has_all(unsigned bits, unsigned wanted) {
  return (bits & wanted) == wanted;
}

static unsigned find_features(void) {
  enum { YMM_STATE = 0x06, ZMM_STATE = 0xe0 }; /* bits of XCR0: what the system saves */
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) ||
      !has_all(ecx, bit_OSXSAVE | bit_AVX | bit_POPCNT) ||
      !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx))
    return KNOWN;
  unsigned saved = 0;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
  if (!has_all(saved, YMM_STATE) || !has_all(ebx, bit_AVX2 | bit_BMI | bit_BMI2)) return KNOWN;
  const bool is_wide =
      has_all(saved, ZMM_STATE) && has_all(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512VL);
  return KNOWN | AVX2 | (is_wide ? AVX512 : 0);
}

/* A virtual machine takes tens of microseconds for each CPUID, so the answer is kept. */
static bool has(unsigned feature) {
  static atomic_uint features;
  if (!features) features = find_features();
  return features & feature;
}
#else
#define has(feature) false
#endif

bool nq_cpu_runs_avx2(void) {
  return has(AVX2);
}

bool nq_cpu_runs_avx512(void) {
  return has(AVX512);
}
