#include "core/arena.h"

#include "platform/bits.h"
#include "platform/host.h"

#ifndef __has_feature
#define __has_feature(name) 0
#endif

/* AddressSanitizer sees one allocation unless it is told which bytes are in use. */
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { GUARD = 64 };
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)0)
enum { GUARD = 0 };
#endif

enum { ALIGNMENT = 64, HUGE_PAGE = 2 << 20 };

bool nq_arena_open(nq_arena *arena, size_t size) {
  *arena = (nq_arena){0};
  bool huge = size >= (size_t)8 * HUGE_PAGE;
  size -= size % ALIGNMENT;
  void *base = nq_allocate_aligned(huge ? HUGE_PAGE : ALIGNMENT, size);
  if (!base) return false;
  if (huge) nq_prefer_huge_pages(base, size);
  ASAN_POISON_MEMORY_REGION(base, size);
  *arena = (nq_arena){.base = base, .size = size};
  return true;
}

void nq_arena_close(nq_arena *arena) {
  nq_free_aligned(arena->base);
  *arena = (nq_arena){0};
}

static bool take(nq_arena *arena, size_t *end, size_t bytes) {
  size_t room = nq_arena_room(arena);
  if (bytes > room || nq_round_up(bytes, ALIGNMENT) + GUARD > room) return false;
  *end += nq_round_up(bytes, ALIGNMENT) + GUARD;
  return true;
}

void *nq_arena_keep(nq_arena *arena, size_t bytes) {
  char *start = arena->base + arena->kept;
  if (!take(arena, &arena->kept, bytes)) return NULL;
  ASAN_UNPOISON_MEMORY_REGION(start, bytes);
  return start;
}

void *nq_arena_scratch(nq_arena *arena, size_t bytes) {
  if (!take(arena, &arena->scratch, bytes)) return NULL;
  char *start = arena->base + arena->size - arena->scratch;
  ASAN_UNPOISON_MEMORY_REGION(start, bytes);
  return start;
}

void nq_arena_trim_kept(nq_arena *arena, const void *latest, size_t bytes) {
  nq_arena_free_kept(arena, (const char *)latest - arena->base);
  (void)nq_arena_keep(arena, bytes);
}

void nq_arena_free_kept(nq_arena *arena, size_t mark) {
  ASAN_POISON_MEMORY_REGION(arena->base + mark, arena->kept - mark);
  arena->kept = mark;
}

void nq_arena_free_scratch(nq_arena *arena, size_t mark) {
  ASAN_POISON_MEMORY_REGION(arena->base + arena->size - arena->scratch, arena->scratch - mark);
  arena->scratch = mark;
}
