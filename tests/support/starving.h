/* Makes one allocation fail. The linker sends the project's calls here, with --wrap. */
#ifndef NQ_TESTS_STARVING_H
#define NQ_TESTS_STARVING_H

#include <stdbool.h>

/* The allocation with this number from now, counted from 0, will fail. -1 lets all succeed. */
void starve_allocation(long number);
bool allocation_failed(void);

/* Blocks from the C library's allocator that have not been freed. */
int live_allocations(void);

#endif
