/* The records of one problem, gathered from any number of journals. Chunk numbers are dense, so
 * they index a table of 12 bytes for each chunk. */
#ifndef NQ_JOURNAL_RECORDS_H
#define NQ_JOURNAL_RECORDS_H

#include "journal/format.h"

/* A writer as one file names it, and what it was the first to record. */
typedef struct {
  nq_writer writer;
  const char *path;
  uint64_t chunks;
  double seconds;
} nq_contributor;

typedef struct nq_record_page nq_record_page;

/* Start from {0}, and set `header` and `has_header` to insist on one problem. */
typedef struct {
  bool has_header;
  nq_header header;
  bool keep_times;     /* of each record, in 4 more bytes */
  bool keep_conflicts; /* and do not fail on them */
  uint64_t most_bytes; /* for the table, or 0 */

  uint64_t count;
  nq_total sum;
  double seconds;
  nq_contributor *contributors; /* by a record's `writer` */
  size_t contributor_count, contributor_capacity;
  nq_record *conflicts; /* each differs from the record that was kept */
  size_t conflict_count, conflict_capacity;
  uint64_t damaged_lines; /* that salvage skipped */
  uint64_t torn_lines;

  nq_record_page **pages;
  uint64_t page_count; /* that are allocated */
  uint32_t *by_hash;   /* recent contributors */
} nq_records;

void nq_records_free(nq_records *records);

/* What the table takes now, and once every chunk is there. */
uint64_t nq_records_bytes(const nq_records *records);
uint64_t nq_records_full_bytes(const nq_records *records);

/* Sets *index, for a record's `writer`. `path` must outlive the records. */
nq_status nq_records_add_writer(nq_records *records, const nq_writer *writer, const char *path,
                                uint32_t *index);

/* An equal duplicate is dropped. One with another sum is NQ_ERROR_MISMATCH, or a kept conflict. */
nq_status nq_records_add(nq_records *records, const nq_record *record, char *message);

/* The chunk must have a record. */
void nq_records_replace(nq_records *records, const nq_record *record);

/* Finds the first record at or after a chunk, and returns false if there is none. */
bool nq_records_next(const nq_records *records, uint64_t chunk, nq_record *record);

#define NQ_FOR_EACH_RECORD(records, record)                                          \
  for (nq_record(record) = {0}; nq_records_next(records, (record).chunk, &(record)); \
       (record).chunk++)

/* The greatest K of any writer's shard I/K. */
uint64_t nq_records_shards(const nq_records *records);

/* NQ_OK if every chunk is there. Otherwise NQ_INCOMPLETE, naming the first that are not. */
nq_status nq_records_coverage(const nq_records *records, char *message);

#endif
