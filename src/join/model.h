/* Guesses at the time and memory that a tile takes. They never affect a sum or a chunk's shape. */
#ifndef NQ_JOIN_MODEL_H
#define NQ_JOIN_MODEL_H

#include <stddef.h>

typedef struct {
  int n;
  int queens[2];  /* by colour: in the even rows */
  int row_sets;   /* even */
  int columns[2]; /* sets, by parity */
} nq_tile_shape;

/* The placements in a typical group. */
double nq_model_group_size(int n, int queens);

/* For one set of odd rows, with the avx2 kernel. */
double nq_model_seconds(const nq_tile_shape *shape);

/* Memory that no number of rounds can shrink. */
size_t nq_model_fixed_bytes(const nq_tile_shape *shape);

/* The placements in a colour's lanes. */
double nq_model_placements(const nq_tile_shape *shape, int colour);

/* The most memory that preparing this many placements of each colour takes. */
double nq_model_lane_bytes(int n, const double placements[2]);

#endif
