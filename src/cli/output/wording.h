/* Lists, quantities and plurals as people read them. */
#ifndef NQ_CLI_OUTPUT_WORDING_H
#define NQ_CLI_OUTPUT_WORDING_H

#include <nqueens.h>

enum { NAME_LIST_SIZE = 128, QUANTITY_SIZE = 32 };

void append_name(char list[NAME_LIST_SIZE], const char *name);

/* These return their buffer. */
const char *usable_kernels(char list[NAME_LIST_SIZE]);
const char *duration_text(double seconds, char text[QUANTITY_SIZE]); /* "3.5 hours" */
const char *bytes_text(double bytes, char text[QUANTITY_SIZE]);      /* "240 MiB", rounded up */
const char *date_text(uint64_t seconds_since_1970,
                      char text[QUANTITY_SIZE]); /* "2026-01-31T23:59:59Z" */

/* The ending of a noun that follows this number. */
static inline const char *plural(uint64_t count) {
  return count == 1 ? "" : "s";
}

#endif
