/* Exact totals. A count is at most n!, and 32! < 2^118, so no sum of an empty board overflows. */
#ifndef NQ_CORE_TOTAL_H
#define NQ_CORE_TOTAL_H

#include "nqueens.h"

__extension__ typedef unsigned __int128 nq_total;

static inline nq_uint128 nq_total_export(nq_total total) {
  return (nq_uint128){.low = (uint64_t)total, .high = (uint64_t)(total >> 64)};
}

static inline nq_total nq_total_import(nq_uint128 value) {
  return (nq_total)value.high << 64 | value.low;
}

#endif
