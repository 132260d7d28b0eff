/* The table of kernels: each instruction set that this build has, with all the code for it.
 */
#ifndef NQ_ENGINES_TARGETS_H
#define NQ_ENGINES_TARGETS_H

#include "engines/backtrack/search.h"
#include "engines/join/kernel.h"
#include "engines/monte_carlo/particles.h"

typedef struct {
  nq_kernel kernel;
  const nq_join_kernel *join;
  nq_search search;
  nq_particle_filter filter_particles;
  double slowness; /* a guess at its time against avx2's, for the first forecast of a run */
} nq_target;

enum { NQ_MAX_TARGETS = 4 };

/* Lists the targets that this CPU runs, the best first and the portable one last. */
int nq_usable_targets(nq_target targets[NQ_MAX_TARGETS]);

/* False if the kernel is not usable. NQ_KERNEL_AUTO finds the best. */
bool nq_find_target(nq_kernel kernel, nq_target *target);

/* The best target with another kernel, if there is one. */
nq_target nq_other_target(nq_kernel kernel);

#endif
