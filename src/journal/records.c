#include "journal/records.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/array.h"
#include "core/failure.h"
#include "journal/shard.h"
#include "platform/bits.h"

/* Q(32) is below 2^76 and has millions of chunks, and a search counts in 64 bits. */
enum { SUM_BITS = 72, MOST_WRITERS = (1 << 24) - 1, PAGE_CHUNKS = 256, HASH_SLOTS = 1 << 14 };

struct nq_record_page {
  uint64_t low[PAGE_CHUNKS];
  uint32_t high[PAGE_CHUNKS]; /* (writer + 1) << 8 | the sum's top byte; 0 if there is no record */
  float seconds[];
};

static uint64_t all_pages(const nq_records *records) {
  return nq_divide_up(records->header.chunks, PAGE_CHUNKS);
}

static size_t page_bytes(const nq_records *records) {
  return sizeof(nq_record_page) + (records->keep_times ? PAGE_CHUNKS * sizeof(float) : 0);
}

uint64_t nq_records_bytes(const nq_records *records) {
  return records->page_count * page_bytes(records);
}

uint64_t nq_records_full_bytes(const nq_records *records) {
  return all_pages(records) * page_bytes(records);
}

void nq_records_free(nq_records *records) {
  for (uint64_t i = 0; records->pages && i < all_pages(records); i++) free(records->pages[i]);
  free((void *)records->pages);
  free(records->contributors);
  free(records->conflicts);
  free(records->by_hash);
  *records = (nq_records){0};
}

nq_status nq_records_add_writer(nq_records *records, const nq_writer *writer, const char *path,
                                uint32_t *index) {
  if (!records->by_hash) records->by_hash = calloc(HASH_SLOTS, sizeof *records->by_hash);
  if (!records->by_hash) return NQ_ERROR_MEMORY;
  uint32_t *slot =
      &records->by_hash[crc32(0, (const Bytef *)writer->text, (uInt)strlen(writer->text)) %
                        HASH_SLOTS];
  *index = *slot;
  if (*slot < records->contributor_count && records->contributors[*slot].path == path &&
      strcmp(records->contributors[*slot].writer.text, writer->text) == 0)
    return NQ_OK;
  if (records->contributor_count == MOST_WRITERS) return NQ_ERROR_MEMORY;
  nq_contributor *all = nq_with_room(records->contributors, records->contributor_count + 1,
                                     &records->contributor_capacity, sizeof *all);
  if (!all) return NQ_ERROR_MEMORY;
  records->contributors = all;
  *index = *slot = (uint32_t)records->contributor_count++;
  all[*index] = (nq_contributor){.writer = *writer, .path = path};
  return NQ_OK;
}

static bool find(const nq_records *records, uint64_t chunk, nq_record *record) {
  const nq_record_page *page = records->pages[chunk / PAGE_CHUNKS];
  const size_t i = chunk % PAGE_CHUNKS;
  if (!page || !page->high[i]) return false;
  *record = (nq_record){.sum = (nq_total)(page->high[i] & 0xff) << 64 | page->low[i],
                        .chunk = chunk,
                        .seconds = records->keep_times ? page->seconds[i] : 0,
                        .writer = (page->high[i] >> 8) - 1};
  return true;
}

bool nq_records_next(const nq_records *records, uint64_t chunk, nq_record *record) {
  for (; records->pages && chunk < records->header.chunks; chunk++) {
    if (find(records, chunk, record)) return true;
    if (!records->pages[chunk / PAGE_CHUNKS]) chunk |= PAGE_CHUNKS - 1;
  }
  return false;
}

static void store(nq_records *records, const nq_record *record) {
  nq_record_page *page = records->pages[record->chunk / PAGE_CHUNKS];
  const size_t i = record->chunk % PAGE_CHUNKS;
  page->low[i] = (uint64_t)record->sum;
  page->high[i] = (record->writer + 1) << 8 | (uint32_t)(record->sum >> 64);
  if (records->keep_times) page->seconds[i] = record->seconds;
  records->sum += record->sum;
  records->seconds += record->seconds;
  records->contributors[record->writer].chunks++;
  records->contributors[record->writer].seconds += record->seconds;
}

void nq_records_replace(nq_records *records, const nq_record *record) {
  nq_record old = {0};
  find(records, record->chunk, &old);
  records->sum -= old.sum;
  records->contributors[old.writer].chunks--;
  store(records, record);
}

static nq_status take_conflict(nq_records *records, const nq_record *kept, const nq_record *other,
                               char *message) {
  if (records->keep_conflicts) {
    nq_record *all = nq_with_room(records->conflicts, records->conflict_count + 1,
                                  &records->conflict_capacity, sizeof *all);
    if (!all) return NQ_ERROR_MEMORY;
    records->conflicts = all;
    all[records->conflict_count++] = *other;
    return NQ_OK;
  }
  const nq_contributor *first = &records->contributors[kept->writer];
  const nq_contributor *second = &records->contributors[other->writer];
  char sums[2][NQ_DECIMAL_SIZE];
  return nq_fail(message, NQ_ERROR_MISMATCH,
                 "chunk %" PRIu64
                 " has two sums: %s in %.200s (%s) and %s in %.200s (%s); a merge with `settle` "
                 "recounts it",
                 kept->chunk, nq_to_decimal(nq_total_export(kept->sum), sums[0]), first->path,
                 first->writer.text, nq_to_decimal(nq_total_export(other->sum), sums[1]),
                 second->path, second->writer.text);
}

nq_status nq_records_add(nq_records *records, const nq_record *record, char *message) {
  if (record->sum >> SUM_BITS)
    return nq_fail(message, NQ_ERROR_MISMATCH,
                   "%s: the sum of chunk %" PRIu64 " passes 2^%d, which no chunk does",
                   records->contributors[record->writer].path, record->chunk, SUM_BITS);
  if (!records->pages)
    records->pages = (nq_record_page **)calloc(all_pages(records), sizeof(void *));
  if (!records->pages) return NQ_ERROR_MEMORY;
  nq_record_page **page = &records->pages[record->chunk / PAGE_CHUNKS];
  if (!*page) {
    records->page_count++;
    if (records->most_bytes && nq_records_bytes(records) > records->most_bytes)
      return NQ_ERROR_MEMORY_LIMIT;
    *page = calloc(1, page_bytes(records));
    if (!*page) return NQ_ERROR_MEMORY;
  }
  nq_record kept;
  if (find(records, record->chunk, &kept))
    return kept.sum == record->sum ? NQ_OK : take_conflict(records, &kept, record, message);
  store(records, record);
  records->count++;
  return NQ_OK;
}

uint64_t nq_records_shards(const nq_records *records) {
  uint64_t shards = 1;
  for (size_t i = 0; i < records->contributor_count; i++)
    shards = NQ_MAX(shards, nq_writer_shards(&records->contributors[i].writer));
  return shards;
}

nq_status nq_records_coverage(const nq_records *records, char *message) {
  enum { NAMED = 6 };
  const uint64_t missing = records->header.chunks - records->count;
  if (missing == 0) return NQ_OK;
  const uint64_t shards = nq_records_shards(records);
  char list[NAMED * 64] = "";
  size_t length = 0;
  for (uint64_t chunk = 0, named = 0; named < NQ_MIN(missing, NAMED); chunk++) {
    if (records->pages && find(records, chunk, &(nq_record){0})) continue;
    length +=
        snprintf(list + length, sizeof list - length, "%s%" PRIu64, named++ ? ", " : "", chunk);
    if (shards > 1)
      length +=
          snprintf(list + length, sizeof list - length, " (shard %" PRIu64 "/%" PRIu64 ")",
                   nq_shard_of(nq_sharding_of(&records->header.problem, shards), chunk), shards);
  }
  return nq_fail(message, NQ_INCOMPLETE, "%" PRIu64 " of %" PRIu64 " chunks are missing: %s%s%s",
                 missing, records->header.chunks, list, missing > NAMED ? " and more" : "",
                 records->torn_lines
                     ? "; a last line with no line end was left out, since it may be cut short"
                     : "");
}
