/* The cells of split 2, and their weights. Journals depend on every rule here, so none may change.
 *
 * The first colour is the one with more queens. If both have as many, it is the one with fewer of
 * the board's edge lines. It is moved to the top left corner. A family is all the cells that have
 * one span of rows, one span of columns and one size of each quarter. Where the board's symmetries
 * take several families to each other, only one of them is counted. The symmetries that take a
 * family to itself give its sets their weights. docs/chunks.md has the whole definition.
 */
#ifndef NQ_ENGINES_JOIN_FAMILIES_H
#define NQ_ENGINES_JOIN_FAMILIES_H

#include "engines/join/tiling.h"

/* Returns false to end the visits. */
typedef bool (*nq_family_visitor)(nq_tiling *tiling, const nq_tile *family);

/* Visits the families with this many heavy queens, as tiles whose lists belong to the tiling. In
 * each list, the sets with a key of at most any one value are neighbours, and the keys of A rise.
 * Returns false if memory is short. */
bool nq_visit_families(nq_tiling *tiling, int n, int queens, nq_family_visitor visit);

#endif
