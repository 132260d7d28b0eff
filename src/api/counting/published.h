/* Counts that others have published. They only ever check a result. */
#ifndef NQ_API_COUNTING_PUBLISHED_H
#define NQ_API_COUNTING_PUBLISHED_H

#include <stdbool.h>

#include "core/total.h"

/* Sets *count, unless the result is NQ_REFERENCE_NONE. */
nq_reference nq_published_count(int n, bool unique, nq_total *count);

/* H + 2R, where a half turn leaves H solutions unchanged, and a quarter turn R. n <= NQ_MAX_N */
uint64_t nq_published_rotations(int n);

#endif
