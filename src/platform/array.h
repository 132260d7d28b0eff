#ifndef NQ_PLATFORM_ARRAY_H
#define NQ_PLATFORM_ARRAY_H

#include <stdlib.h>

/* The array with room for `count` items of `size` bytes, or NULL, which leaves it as it was. */
static inline void *nq_with_room(void *array, size_t count, size_t *capacity, size_t size) {
  if (array && count <= *capacity) return array;
  size_t larger = count + count / 2 + 16;
  void *grown = realloc(array, larger * size);
  if (grown) *capacity = larger;
  return grown;
}

#endif
