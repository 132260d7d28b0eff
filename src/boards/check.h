#ifndef NQ_BOARDS_CHECK_H
#define NQ_BOARDS_CHECK_H

#include <stdbool.h>

#include "nqueens.h"

/* The attack on a square by the highest queen above it, or NQ_FAULT_NONE. */
nq_verdict nq_attack_from_above(const int32_t *columns, nq_square square);

bool nq_position_is_sound(const nq_position *position);

#endif
