/* A particle filter (sequential Monte Carlo). A particle is a partly filled board, and a replicate
 * is one population of them, followed from the empty board to the full one. */
#ifndef NQ_ENGINES_MONTE_CARLO_PARTICLES_H
#define NQ_ENGINES_MONTE_CARLO_PARTICLES_H

#include "core/random.h"
#include "engines/monte_carlo/guide.h"

/* Sets *ln_count to the log of an unbiased estimate of the count, which is -INFINITY if no particle
 * could be completed. Otherwise it fills in `solution`, unless that is NULL: the estimate times the
 * chance of drawing any one solution has a mean of 1. All kernels give the same results. */
typedef nq_status (*nq_particle_filter)(const nq_guide *guide, int particles, nq_random random,
                                        nq_workspace *workspace, double *ln_count,
                                        int32_t *solution);

#define NQ_DECLARE_PARTICLE_FILTER(name) \
  nq_status name(const nq_guide *, int, nq_random, nq_workspace *, double *, int32_t *)

typedef struct {
  double ln_weight;  /* since the last resampling */
  double weight;     /* against the heaviest */
  double ln_outlook; /* the guess at its completions that the weight already holds */
  int copies;        /* that resampling gave it */
  /* The column of each placed queen, in the guide's order. Then come the bits of the free lines,
   * numbered as in mean_field.h. */
  uint16_t columns[];
} nq_particle;

/* A word may be read from any line's byte. */
static inline size_t nq_particle_size(const nq_guide *guide) {
  return nq_round_up(sizeof(nq_particle) + 2 * (size_t)guide->placed_rows + 5 * guide->n / 8 + 9,
                     8);
}

/* A replicate's arena. */
static inline size_t nq_particle_memory(const nq_guide *guide, int particles) {
  return 4096 + 12 * (size_t)guide->n + particles * nq_particle_size(guide);
}

#endif
