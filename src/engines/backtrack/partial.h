/* A partly filled board, and the ways to go on from it. */
#ifndef NQ_ENGINES_BACKTRACK_PARTIAL_H
#define NQ_ENGINES_BACKTRACK_PARTIAL_H

#include "engines/backtrack/search.h"

typedef struct {
  nq_search_problem rest;      /* the empty rows */
  uint64_t columns;            /* the empty ones, of which there are as many */
  uint8_t column[NQ_MAX_ROWS]; /* by coordinate, in the rows that have a queen */
} nq_partial;

/* A square of the index-th empty row. */
typedef struct {
  uint8_t index, column;
} nq_choice;

typedef enum { NQ_BY_ROWS, NQ_TIGHTEST_FIRST } nq_order;

/* If the board's queens attack each other, the result has a row with no open square. */
void nq_partial_of_board(nq_partial *partial, const nq_board *board);

int nq_count_open_squares(const nq_partial *partial);

void nq_place_queen(nq_partial *child, const nq_partial *parent, nq_choice choice);

/* Lists the open squares of the next line to fill, and returns how many: none if some line has
 * none. There must be an empty row. Journals of boards depend on NQ_TIGHTEST_FIRST as it is. */
int nq_list_choices(const nq_partial *partial, nq_order order, nq_choice choices[NQ_MAX_ROWS]);

#endif
