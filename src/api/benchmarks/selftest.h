#ifndef NQ_API_BENCHMARKS_SELFTEST_H
#define NQ_API_BENCHMARKS_SELFTEST_H

#include "engines/targets.h"

/* nq_selftest for any targets, of which the last is the reference. Tests pass faulty ones. */
nq_status nq_selftest_targets(const nq_target *targets, int count, double seconds, uint64_t seed,
                              const nq_options *options, nq_selftest_result *result);

#endif
