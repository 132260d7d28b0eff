/* What this CPU and its operating system can run. */
#ifndef NQ_PLATFORM_CPU_H
#define NQ_PLATFORM_CPU_H

#include <stdbool.h>

/* Whether every instruction set that the target is compiled with is there. The lists must match
 * the flags in src/meson.build. */
bool nq_cpu_runs_avx2(void);
bool nq_cpu_runs_avx512(void);

#endif
