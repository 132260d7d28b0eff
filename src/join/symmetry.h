/* The weights that let one cell stand for its images under the board's eight symmetries.
 *
 * A cell (A, B, C, D) counts nq_row_weight(A, B) times the lesser of nq_column_weight(A, C) and
 * nq_column_weight(A, D). Stored sums depend on these rules, so they never change.
 */
#ifndef NQ_JOIN_SYMMETRY_H
#define NQ_JOIN_SYMMETRY_H

#include "join/geometry.h"

/* The layers that count have from this many white queens in even rows up to all of them. */
int nq_first_layer(int n);

/* The least image of a set. Only an A that is its own key counts. */
nq_set nq_set_key(int n, int parity, nq_set set);

/* From 0 to 4. */
int nq_row_weight(int n, nq_set a, nq_set b);
int nq_column_weight(int n, nq_set a, int parity, nq_set columns);

/* Lists sets of `size` lines and returns how many. If `by_key`, it lists those that can have a
 * weight, in order of key: those with a weight for any one A then come first. */
int nq_list_sets(int n, int parity, int size, bool by_key, nq_set *sets);

#endif
