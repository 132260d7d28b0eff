#ifndef NQ_CORE_STATISTICS_H
#define NQ_CORE_STATISTICS_H

#include "platform/bits.h"

/* The 97.5th percentile of Student's t, to within 1%. */
static inline double nq_student_t(size_t freedom) {
  static const double exact[] = {12.71, 12.71, 4.30, 3.18};
  const double f = (double)freedom;
  return freedom < NQ_LENGTH(exact) ? exact[freedom] : 1.96 + 2.37 / f + 3.5 / (f * f);
}

#endif
