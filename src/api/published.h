/* Counts that others have published. They only ever check a result. */
#ifndef NQ_API_PUBLISHED_H
#define NQ_API_PUBLISHED_H

#include <stdbool.h>

#include "core/total.h"

/* Sets *count, unless the result is NQ_REFERENCE_NONE. */
nq_reference nq_published_count(int n, bool unique, nq_total *count);

#endif
