/* Reads the lines of a journal into a table of records. */
#ifndef NQ_JOURNAL_READER_H
#define NQ_JOURNAL_READER_H

#include "journal/lines.h"
#include "journal/records.h"

typedef struct {
  FILE *file;
  const char *path;
  bool salvage;            /* skip damaged lines, and a damaged header too */
  struct sha256_ctx *hash; /* gets every byte that is read; may be NULL */
  /* Needed while the records have no header: the chunks that a problem really has. A header that
   * says otherwise is refused before its number sizes anything. False if memory is short. */
  bool (*count_chunks)(const nq_problem *problem, uint64_t *chunks);
  bool (*should_stop)(void *context); /* asked now and then; may be NULL */
  void *stop_context;
  /* Set by reading: where the last whole line ends. 0 if even the header is unfinished. */
  uint64_t whole_bytes;
} nq_source;

/* Adds a journal's records, or those of several that were joined end to end. A file that is empty,
 * or a mere beginning of the header, has none. */
nq_status nq_read_journal(nq_records *records, nq_source *source, char *message);

/* Reads only the first line. False unless that is a sound header. */
bool nq_read_header(FILE *file, nq_header *header);

#endif
