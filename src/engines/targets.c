#include "engines/targets.h"

#include "platform/cpu.h"

#define DECLARE_TARGET(name)                              \
  extern const nq_join_kernel nq_join_kernel_##name;      \
  NQ_DECLARE_PARTICLE_FILTER(nq_filter_particles_##name); \
  NQ_DECLARE_SEARCH(nq_search_##name)
#define TARGET(kernel, name, slowness)                                                     \
  (nq_target) {                                                                            \
    kernel, &nq_join_kernel_##name, nq_search_##name, nq_filter_particles_##name, slowness \
  }

DECLARE_TARGET(portable);
DECLARE_TARGET(avx512);
DECLARE_TARGET(avx2);
DECLARE_TARGET(neon);

int nq_usable_targets(nq_target targets[NQ_MAX_TARGETS]) {
  int count = 0;
#if defined(__x86_64__)
  if (nq_cpu_runs_avx512()) targets[count++] = TARGET(NQ_KERNEL_AVX512, avx512, 0.5);
  if (nq_cpu_runs_avx2()) targets[count++] = TARGET(NQ_KERNEL_AVX2, avx2, 1);
#elif defined(__aarch64__)
  targets[count++] = TARGET(NQ_KERNEL_NEON, neon, 1.5);
#endif
  targets[count++] = TARGET(NQ_KERNEL_PORTABLE, portable, 2);
  return count;
}

bool nq_find_target(nq_kernel kernel, nq_target *target) {
  nq_target targets[NQ_MAX_TARGETS];
  for (int i = 0, count = nq_usable_targets(targets); i < count; i++) {
    if (kernel != NQ_KERNEL_AUTO && kernel != targets[i].kernel) continue;
    *target = targets[i];
    return true;
  }
  return false;
}

int nq_kernel_usable(nq_kernel kernel) {
  nq_target target;
  return nq_find_target(kernel, &target);
}

nq_target nq_other_target(nq_kernel kernel) {
  nq_target targets[NQ_MAX_TARGETS];
  const int count = nq_usable_targets(targets);
  return targets[count > 1 && targets[0].kernel == kernel];
}
