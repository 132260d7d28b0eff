/* The limits of `ulimit -v` and `ulimit -d`. */
#ifndef NQ_MACHINE_ADDRESS_SPACE_H
#define NQ_MACHINE_ADDRESS_SPACE_H

#include <stdint.h>

/* The tighter of the two in bytes, or 0 if there is none. */
uint64_t nq_address_limit(void);

/* What the process may still map under both: at least 1, or 0 if there is no limit. */
uint64_t nq_address_space_left(void);

#endif
