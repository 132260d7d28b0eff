/* The records of one problem, gathered from any number of journals. Chunk numbers are dense, so
 * they index a table of 12 bytes for each chunk. */
#ifndef NQ_JOURNAL_RECORDS_H
#define NQ_JOURNAL_RECORDS_H

#include "journal/format.h"

/* A writer as one file names it, with the number of chunks that it was the first to record. */
typedef struct {
  nq_writer writer;
  const char *path;
  uint64_t chunks;
  nq_date last_recorded, last_seen; /* on a writer line with records, and on any */
  uint32_t same_hash;               /* 1 + the index of an earlier one, or 0 */
} nq_contributor;

/* A further record of a chunk, with the same sum as the first. */
typedef struct {
  uint32_t next; /* 1 + the index of the chunk's next repeat, or 0 */
  uint32_t writer;
  float seconds;
  nq_date date;
} nq_repeat;

typedef struct nq_record_page nq_record_page;

/* Start from {0}, and set `header` and `has_header` to insist on one problem. */
typedef struct nq_records {
  bool has_header;
  nq_header header;
  bool keep_details;   /* times, dates and repeats, which take 12 more bytes for each chunk */
  bool keep_conflicts; /* and do not fail on them */
  /* Where journals of a second split go, and it points back. If NULL, those are refused. */
  struct nq_records *other_split;
  uint64_t most_bytes; /* for all that is kept, or 0 */

  uint64_t count;
  nq_total sum;
  double seconds;               /* of each chunk's first record */
  nq_contributor *contributors; /* by a record's `writer` */
  size_t contributor_count, contributor_capacity;
  nq_record *conflicts; /* each differs from the record that was kept */
  size_t conflict_count, conflict_capacity;
  nq_repeat *repeats;
  size_t repeat_count, repeat_capacity;
  uint64_t damaged_lines; /* that salvage skipped */
  uint64_t torn_lines;

  nq_record_page **pages;
  uint64_t page_count; /* that are allocated */
  uint32_t *by_hash;   /* 1 + the index of a contributor, or 0 */
} nq_records;

void nq_records_free(nq_records *records);

/* What the table takes now, and once every chunk is there. */
uint64_t nq_records_bytes(const nq_records *records);
uint64_t nq_records_full_bytes(const nq_records *records);

/* Sets *index, for a record's `writer`. `path` must outlive the records. */
nq_status nq_records_add_writer(nq_records *records, const nq_writer *writer, const char *path,
                                uint32_t *index);

/* Notes that a writer was at work on that date, if it has records from this file. */
void nq_records_note_writer(nq_records *records, const nq_writer *writer, const char *path,
                            nq_date date);

/* A chunk's further record is a repeat if the chunk was counted again, and is dropped if it is a
 * mere copy. One with another sum is NQ_ERROR_MISMATCH, or a kept conflict. */
nq_status nq_records_add(nq_records *records, const nq_record *record, char *message);

/* Adds a record that is known to be right, and drops the chunk's others if they have another sum.
 * The chunk must have a record. */
nq_status nq_records_correct(nq_records *records, const nq_record *record);

/* Finds the first record at or after a chunk, and returns false if there is none. */
bool nq_records_next(const nq_records *records, uint64_t chunk, nq_record *record);

enum { NQ_MOST_RECORDS = 16 }; /* that are kept of one chunk */

/* The chunk's first record, which it must have, and then its repeats. Returns how many that is. */
int nq_records_of(const nq_records *records, uint64_t chunk, nq_record all[NQ_MOST_RECORDS]);

#define NQ_FOR_EACH_RECORD(records, record)                                          \
  for (nq_record(record) = {0}; nq_records_next(records, (record).chunk, &(record)); \
       (record).chunk++)

/* The K of the shards I/K that recorded the most chunks. It is 1 if none had a shard. */
uint64_t nq_records_shards(const nq_records *records);

/* NQ_OK if every chunk is there. Otherwise NQ_INCOMPLETE, naming the first that are not. */
nq_status nq_records_coverage(const nq_records *records, char *message);

#endif
