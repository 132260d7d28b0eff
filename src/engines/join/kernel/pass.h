/* A pass takes some streamed groups down the tree, and past every block. */
#ifndef NQ_ENGINES_JOIN_KERNEL_PASS_H
#define NQ_ENGINES_JOIN_KERNEL_PASS_H

#include "engines/join/kernel/steps.h"

#define nq_segment_begin NQ_PER_TARGET(nq_segment_begin)
#define nq_pass_run NQ_PER_TARGET(nq_pass_run)

enum { MOST_SEGMENTS = 16 };

/* Some squares, at most one in each row. */
typedef struct {
  uint64_t columns; /* a word */
  uint64_t rows;    /* 1 in the nibble of each row that has a square */
} nq_squares;

/* Neighbouring groups that have the same rows, and so share their tables. */
typedef struct {
  nq_quarter quarter;
  nq_squares diagonal[DIAGONALS];
  nq_set columns; /* of any of its groups */
  int groups;
  size_t end; /* of its words, in bytes */
} nq_segment;

typedef struct {
  nq_segment segments[MOST_SEGMENTS];
  int segment_count;
  int first_group, groups; /* among the counters */
  /* The words and markers of all groups. The room after them takes what each filter lets by. */
  char *words;
  size_t room, word_bytes;
  nq_plane *tables;
  nq_counters *counters;
} nq_pass;

/* Starts a segment with no groups. */
void nq_segment_begin(nq_segment *segment, const nq_quarter *quarter);

/* The pass must have a segment, and room for a vector after its words. */
nq_status nq_pass_run(const nq_pass *pass, const nq_lanes *lanes, const nq_workspace *workspace);

#endif
