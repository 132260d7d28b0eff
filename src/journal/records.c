#include "journal/records.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/failure.h"
#include "journal/shard.h"
#include "platform/array.h"
#include "platform/bits.h"

/* Q(32) is below 2^76 and has millions of chunks, and a search counts in 64 bits. */
enum { SUM_BITS = 72, MOST_WRITERS = (1 << 24) - 1, PAGE_CHUNKS = 256, HASH_SLOTS = 1 << 14 };

struct nq_record_page {
  uint64_t low[PAGE_CHUNKS];
  uint32_t high[PAGE_CHUNKS]; /* (writer + 1) << 8 | the sum's top byte; 0 if there is no record */
  struct details {
    float seconds;
    nq_date date;
    uint32_t repeat; /* 1 + the index of the first, or 0 */
  } details[];
};

static uint64_t all_pages(const nq_records *records) {
  return nq_divide_up(records->header.chunks, PAGE_CHUNKS);
}

static size_t page_bytes(const nq_records *records) {
  return sizeof(nq_record_page) +
         (records->keep_details ? PAGE_CHUNKS * sizeof(struct details) : 0);
}

/* A report on a contributor takes twice as much again. */
static uint64_t list_bytes(const nq_records *records) {
  return records->contributor_count * 3 * sizeof(nq_contributor) +
         records->repeat_count * sizeof(nq_repeat) +
         records->conflict_count * 2 * sizeof(nq_record);
}

uint64_t nq_records_bytes(const nq_records *records) {
  return records->page_count * page_bytes(records) + list_bytes(records);
}

uint64_t nq_records_full_bytes(const nq_records *records) {
  return all_pages(records) * page_bytes(records) + list_bytes(records);
}

static nq_status check_room(const nq_records *records) {
  const nq_records *other = records->other_split;
  const uint64_t bytes = nq_records_bytes(records) + (other ? nq_records_bytes(other) : 0);
  return records->most_bytes && bytes > records->most_bytes ? NQ_ERROR_MEMORY_LIMIT : NQ_OK;
}

void nq_records_free(nq_records *records) {
  for (uint64_t i = 0; records->pages && i < all_pages(records); i++) free(records->pages[i]);
  free((void *)records->pages);
  free(records->contributors);
  free(records->conflicts);
  free(records->repeats);
  free(records->by_hash);
  *records = (nq_records){0};
}

static uint32_t *slot_of(const nq_records *records, const nq_writer *writer) {
  const uLong hash = crc32(0, (const Bytef *)writer->text, (uInt)strlen(writer->text));
  return &records->by_hash[hash % HASH_SLOTS];
}

/* A slot has the latest of a chain of contributors. A miss only adds an equal one, so the search
 * gives up early. */
static nq_contributor *find_contributor(const nq_records *records, const nq_writer *writer,
                                        const char *path) {
  uint32_t link = records->by_hash ? *slot_of(records, writer) : 0;
  for (int tried = 0; link && tried < 8; tried++) {
    nq_contributor *c = &records->contributors[link - 1];
    if (c->path == path && strcmp(c->writer.text, writer->text) == 0) return c;
    link = c->same_hash;
  }
  return NULL;
}

void nq_records_note_writer(nq_records *records, const nq_writer *writer, const char *path,
                            nq_date date) {
  nq_contributor *known = find_contributor(records, writer, path);
  if (known) known->last_seen = NQ_MAX(known->last_seen, date);
}

nq_status nq_records_add_writer(nq_records *records, const nq_writer *writer, const char *path,
                                uint32_t *index) {
  const nq_contributor *known = find_contributor(records, writer, path);
  if (known) return *index = (uint32_t)(known - records->contributors), NQ_OK;
  if (!records->by_hash) records->by_hash = calloc(HASH_SLOTS, sizeof *records->by_hash);
  if (!records->by_hash) return NQ_ERROR_MEMORY;
  if (records->contributor_count == MOST_WRITERS) return NQ_ERROR_MEMORY;
  nq_contributor *all = nq_with_room(records->contributors, records->contributor_count + 1,
                                     &records->contributor_capacity, sizeof *all);
  if (!all) return NQ_ERROR_MEMORY;
  records->contributors = all;
  uint32_t *slot = slot_of(records, writer);
  *index = (uint32_t)records->contributor_count++;
  all[*index] = (nq_contributor){.writer = *writer, .path = path, .same_hash = *slot};
  *slot = *index + 1;
  return check_room(records);
}

static bool find(const nq_records *records, uint64_t chunk, nq_record *record) {
  const nq_record_page *page = records->pages[chunk / PAGE_CHUNKS];
  const size_t i = chunk % PAGE_CHUNKS;
  if (!page || !page->high[i]) return false;
  *record = (nq_record){.sum = (nq_total)(page->high[i] & 0xff) << 64 | page->low[i],
                        .chunk = chunk,
                        .writer = (page->high[i] >> 8) - 1};
  if (records->keep_details) {
    record->seconds = page->details[i].seconds;
    record->date = page->details[i].date;
  }
  return true;
}

static uint32_t *first_repeat(const nq_records *records, uint64_t chunk) {
  return &records->pages[chunk / PAGE_CHUNKS]->details[chunk % PAGE_CHUNKS].repeat;
}

int nq_records_of(const nq_records *records, uint64_t chunk, nq_record all[NQ_MOST_RECORDS]) {
  if (!find(records, chunk, &all[0])) return 0;
  int count = 1;
  for (uint32_t link = records->keep_details ? *first_repeat(records, chunk) : 0; link;) {
    const nq_repeat *repeat = &records->repeats[link - 1];
    all[count++] = (nq_record){all[0].sum, chunk, repeat->seconds, repeat->writer, repeat->date};
    link = repeat->next;
  }
  return count;
}

/* A merged journal and its sources hold copies of one record, which are no second count. */
static nq_status take_repeat(nq_records *records, const nq_record *record) {
  nq_record all[NQ_MOST_RECORDS];
  const int count = nq_records_of(records, record->chunk, all);
  if (!records->keep_details || count == NQ_MOST_RECORDS) return NQ_OK;
  const char *writer = records->contributors[record->writer].writer.text;
  for (const nq_record *kept = all; kept < all + count; kept++)
    if (kept->seconds == record->seconds && kept->date == record->date &&
        strcmp(records->contributors[kept->writer].writer.text, writer) == 0)
      return NQ_OK;
  nq_repeat *repeats = nq_with_room(records->repeats, records->repeat_count + 1,
                                    &records->repeat_capacity, sizeof *repeats);
  if (!repeats) return NQ_ERROR_MEMORY;
  records->repeats = repeats;
  uint32_t *first = first_repeat(records, record->chunk);
  repeats[records->repeat_count++] =
      (nq_repeat){*first, record->writer, record->seconds, record->date};
  *first = (uint32_t)records->repeat_count;
  return check_room(records);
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
  if (records->keep_details) page->details[i] = (struct details){record->seconds, record->date, 0};
  records->sum += record->sum;
  records->seconds += record->seconds;
  records->contributors[record->writer].chunks++;
}

nq_status nq_records_correct(nq_records *records, const nq_record *record) {
  nq_record old = {0};
  find(records, record->chunk, &old);
  if (old.sum == record->sum) return take_repeat(records, record);
  records->sum -= old.sum;
  records->contributors[old.writer].chunks--;
  store(records, record);
  return NQ_OK;
}

static nq_status take_conflict(nq_records *records, const nq_record *kept, const nq_record *other,
                               char *message) {
  if (records->keep_conflicts) {
    nq_record *all = nq_with_room(records->conflicts, records->conflict_count + 1,
                                  &records->conflict_capacity, sizeof *all);
    if (!all) return NQ_ERROR_MEMORY;
    records->conflicts = all;
    all[records->conflict_count++] = *other;
    return check_room(records);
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
    if (check_room(records) != NQ_OK) return NQ_ERROR_MEMORY_LIMIT;
    *page = calloc(1, page_bytes(records));
    if (!*page) return NQ_ERROR_MEMORY;
  }
  nq_contributor *by = &records->contributors[record->writer];
  by->last_recorded = NQ_MAX(by->last_recorded, record->date);
  by->last_seen = NQ_MAX(by->last_seen, record->date);
  nq_record kept;
  if (find(records, record->chunk, &kept))
    return kept.sum == record->sum ? take_repeat(records, record)
                                   : take_conflict(records, &kept, record, message);
  store(records, record);
  records->count++;
  return NQ_OK;
}

/* A count has few different K, so any past these are left out. */
uint64_t nq_records_shards(const nq_records *records) {
  struct {
    uint64_t shards, chunks;
  } votes[64] = {{1, 0}}, *best = votes;
  for (size_t i = 0; i < records->contributor_count; i++) {
    const nq_contributor *by = &records->contributors[i];
    const uint64_t shards = nq_writer_shards(&by->writer, NULL);
    size_t k = 0;
    while (k < NQ_LENGTH(votes) && votes[k].shards && votes[k].shards != shards) k++;
    if (k == NQ_LENGTH(votes) || shards == 1 || shards > NQ_MAX_STATUS_SHARDS) continue;
    votes[k].shards = shards;
    votes[k].chunks += by->chunks;
    if (votes[k].chunks > best->chunks) best = &votes[k];
  }
  return best->shards;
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
                 missing, records->header.chunks, list,
                 missing > NAMED ? " and more; 'nqueens todo' deals them out" : "",
                 records->torn_lines
                     ? "; a last line with no line end was left out, since it may be cut short"
                     : "");
}
