/* The records of one problem, gathered from any number of journals. */
#ifndef NQ_JOURNAL_LEDGER_H
#define NQ_JOURNAL_LEDGER_H

#include <stdio.h>

#include "journal/format.h"

/* Start from {0}, and set `header` and `has_header` to insist on one problem. */
typedef struct {
  bool has_header;
  nq_header header;
  nq_record *records;
  size_t count, capacity;
  nq_writer *writers;
  size_t writer_count, writer_capacity;
  uint64_t damaged_lines; /* that salvage skipped */
  uint64_t torn_lines;
  bool header_unreadable; /* some first line was no sound header */
} nq_ledger;

void nq_ledger_free(nq_ledger *ledger);

typedef struct {
  FILE *file;
  const char *path;
  bool salvage; /* skip damaged lines; a damaged header too, if the ledger has one */
  /* Set by reading: where the last whole line ends. 0 if even the header is unfinished. */
  uint64_t whole_bytes;
} nq_source;

/* Adds a journal's records. A file that is empty, or a mere beginning of the header, has none. */
nq_status nq_ledger_read(nq_ledger *ledger, nq_source *source, char *message);

/* Reads only the first line. False unless that is a sound header. */
bool nq_read_header(FILE *file, nq_header *header);

/* Sorts the records by chunk and drops equal duplicates. NQ_ERROR_MISMATCH if two conflict. */
nq_status nq_ledger_settle(nq_ledger *ledger, char *message);

/* These take a settled ledger. */
nq_total nq_ledger_sum(const nq_ledger *ledger);
double nq_ledger_seconds(const nq_ledger *ledger);
/* NQ_OK if every chunk is there. Otherwise NQ_INCOMPLETE, naming the first that are not. */
nq_status nq_ledger_coverage(const nq_ledger *ledger, char *message);

#endif
