/* A worker's memory: one allocation, handed out from both ends.
 *
 * The size is a hard cap, so a memory limit holds whatever the data turns out to be. Pages become
 * resident only when touched, and so lie near the worker that touches them.
 */
#ifndef NQ_CORE_ARENA_H
#define NQ_CORE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  char *base;
  size_t size;
  size_t kept;    /* bytes in use at the low end, for what outlives a step */
  size_t scratch; /* bytes in use at the high end */
} nq_arena;

bool nq_arena_open(nq_arena *arena, size_t size);
void nq_arena_close(nq_arena *arena);

/* Uninitialised memory aligned to 64 bytes, or NULL if the arena is full. */
void *nq_arena_keep(nq_arena *arena, size_t bytes);
void *nq_arena_scratch(nq_arena *arena, size_t bytes);

static inline size_t nq_arena_room(const nq_arena *arena) {
  return arena->size - arena->kept - arena->scratch;
}

/* Shrinks the latest kept allocation to `bytes`. */
void nq_arena_trim_kept(nq_arena *arena, const void *latest, size_t bytes);

/* Frees all that was taken since `kept` or `scratch` had the value `mark`. */
void nq_arena_free_kept(nq_arena *arena, size_t mark);
void nq_arena_free_scratch(nq_arena *arena, size_t mark);

static inline void nq_arena_clear(nq_arena *arena) {
  nq_arena_free_kept(arena, 0);
  nq_arena_free_scratch(arena, 0);
}

#endif
