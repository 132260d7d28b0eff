/* Guesses at the time and memory that a tile takes. They never affect a sum or a chunk's shape. */
#ifndef NQ_ENGINES_JOIN_MODEL_H
#define NQ_ENGINES_JOIN_MODEL_H

#include "engines/join/tile.h"

/* The placements in a typical group. */
double nq_model_group_size(int n, int queens);

/* With the avx2 kernel: to count a prepared tile, and to prepare it. */
double nq_model_seconds(const nq_tile *tile);
double nq_model_prepare_seconds(const nq_tile *tile);

/* Drops sets from the ends of its lists, until it takes about this long, or is one cell. */
void nq_model_shrink(nq_tile *tile, double seconds);

/* What the prepared tile takes, and what a worker wants besides to count it. */
size_t nq_model_lane_bytes(const nq_tile *tile);
size_t nq_model_counting_bytes(const nq_tile *tile);

/* An arena in which a worker can prepare and count any one of the tile's cells. */
size_t nq_model_least_bytes(const nq_tile *tile);

#endif
