/* Multiplies the two colours' counts, cell by cell, and sums them with their weights. */
#ifndef NQ_ENGINES_JOIN_KERNEL_DOT_H
#define NQ_ENGINES_JOIN_KERNEL_DOT_H

#include "core/total.h"
#include "engines/join/kernel/cell_counts.h"
#include "engines/join/tile.h"
#include "parallel/workspace.h"

#define nq_cell_counts_dot NQ_PER_TARGET(nq_cell_counts_dot)

/* `first` is indexed by (A, C) and (B, D), and `second` by (A, D) and (B, C). Adds to *sum. */
nq_status nq_cell_counts_dot(const nq_tile *tile, const nq_cell_counts *first,
                             const nq_cell_counts *second, nq_workspace *workspace, nq_total *sum);

#endif
