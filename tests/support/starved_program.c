/* Linked into a copy of the program. Allocation number $NQ_STARVE fails, Jansson's included. */
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "starving.h"

static void report(void) {
  if (live_allocations() > 0) (void)fputs("LEAK\n", stderr);
  if (!allocation_failed()) (void)fputs("UNTOUCHED\n", stderr);
}

__attribute__((constructor)) static void starve(void) {
  const char *number = getenv("NQ_STARVE");
  json_set_alloc_funcs(malloc, free);
  starve_allocation(number ? strtol(number, NULL, 10) : -1);
  if (atexit(report) != 0) abort();
}
