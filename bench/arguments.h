#ifndef NQ_BENCH_ARGUMENTS_H
#define NQ_BENCH_ARGUMENTS_H

#include <stdlib.h>

/* 0 unless the text is a number from `least` to `most`. */
static inline int number_argument(const char *text, int least, int most) {
  char *end = NULL;
  long value = strtol(text, &end, 10);
  return *end == '\0' && value >= least && value <= most ? (int)value : 0;
}

#endif
