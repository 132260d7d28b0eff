/* A pass takes some streamed groups down the tree, and past every block. */
#ifndef NQ_ENGINES_JOIN_KERNEL_PASS_H
#define NQ_ENGINES_JOIN_KERNEL_PASS_H

#include "engines/join/kernel/filter.h"
#include "engines/join/kernel/steps.h"

#define nq_pass_run NQ_PER_TARGET(nq_pass_run)

enum { MOST_SEGMENTS = 16 };

/* Neighbouring groups that have the same rows, and so share their tables. */
typedef struct {
  nq_quarter quarter;
  nq_set columns; /* of any of its groups */
  nq_diagonals diagonals;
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

/* The pass must have a segment, and room for two vectors after its words. */
nq_status nq_pass_run(const nq_pass *pass, const nq_lanes *lanes, const nq_workspace *workspace);

#endif
