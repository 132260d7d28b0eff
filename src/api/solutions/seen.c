/* A hash table with open addressing. It holds whole solutions, so no answer rests on a hash. */
#include "api/solutions/seen.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = sizeof(uint64_t), SMALL_N = 256 };

static uint64_t line_of(const unsigned char *entry) {
  uint64_t line = 0;
  memcpy(&line, entry, LINE_BYTES);
  return line;
}

/* The entry that has the key, or the free one where it belongs. The hash is FNV-1a. */
static unsigned char *find(const nq_seen_set *set, const unsigned char *key, size_t size) {
  uint64_t hash = 0xcbf29ce484222325U;
  for (size_t i = 0; i < size; i++) hash = (hash ^ key[i]) * 0x100000001b3U;
  for (hash ^= hash >> 32;; hash++) {
    unsigned char *entry = set->entries + (hash & (set->capacity - 1)) * (LINE_BYTES + size);
    if (!line_of(entry) || memcmp(entry + LINE_BYTES, key, size) == 0) return entry;
  }
}

static bool grow(nq_seen_set *set, size_t size) {
  nq_seen_set larger = {.capacity = set->capacity ? 2 * set->capacity : 2};
  larger.entries = calloc(larger.capacity, LINE_BYTES + size);
  if (!larger.entries) return false;
  for (size_t i = 0; i < set->capacity; i++) {
    const unsigned char *entry = set->entries + i * (LINE_BYTES + size);
    if (line_of(entry)) memcpy(find(&larger, entry + LINE_BYTES, size), entry, LINE_BYTES + size);
  }
  free(set->entries);
  set->entries = larger.entries;
  set->capacity = larger.capacity;
  return true;
}

/* The image whose bytes come first stands for all eight. NULL if memory is short. */
static const int32_t *least_image(nq_seen_set *set, const nq_position *solution) {
  const int n = solution->n;
  const size_t size = n * sizeof *set->images;
  if (!set->images) set->images = malloc(2 * size);
  if (!set->images) return NULL;
  int32_t *image = set->images + n;
  for (int symmetry = 0; symmetry < 8; symmetry++) {
    for (int i = 0; i < n; i++) {
      const int32_t row = symmetry & 1 ? n - 1 - i : i;
      const int32_t column = symmetry & 2 ? n - 1 - solution->columns[i] : solution->columns[i];
      image[symmetry & 4 ? column : row] = symmetry & 4 ? row : column;
    }
    if (symmetry == 0 || memcmp(image, set->images, size) < 0) memcpy(set->images, image, size);
  }
  return set->images;
}

void nq_seen_free(nq_seen_set *set) {
  free(set->entries);
  free(set->images);
}

bool nq_seen_add(nq_seen_set *set, const nq_position *solution, uint64_t *earlier) {
  const int32_t *columns = set->up_to_symmetry ? least_image(set, solution) : solution->columns;
  if (!columns) return false;
  unsigned char narrow[SMALL_N] = {0};
  const bool small = solution->n <= SMALL_N;
  for (int row = 0; small && row < solution->n; row++) narrow[row] = (unsigned char)columns[row];
  const unsigned char *key = small ? narrow : (const unsigned char *)columns;
  const size_t size = solution->n * (small ? 1 : sizeof *solution->columns);
  if (4 * (set->count + 1) > 3 * set->capacity && !grow(set, size)) return false;
  unsigned char *entry = find(set, key, size);
  *earlier = line_of(entry);
  if (*earlier) return true;
  memcpy(entry, &solution->line, LINE_BYTES);
  memcpy(entry + LINE_BYTES, key, size);
  set->count++;
  return true;
}
