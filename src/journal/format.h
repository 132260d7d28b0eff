/* The lines of a journal. docs/journals.md is the specification, and released lines never change.
 */
#ifndef NQ_JOURNAL_FORMAT_H
#define NQ_JOURNAL_FORMAT_H

#include <stdbool.h>

#include "core/problem.h"
#include "core/total.h"

#define NQ_JOURNAL_MAGIC "nqueens-journal "

enum {
  NQ_JOURNAL_VERSION = 1,
  /* Room for a header with a board of 64 x 64 squares. */
  NQ_LINE_SIZE = 8192,
  NQ_WRITER_SIZE = 200
};

typedef struct {
  nq_problem problem; /* never a slice */
  uint64_t chunks;
} nq_header;

/* Seconds since 1970 in UTC, or 0 if unknown. */
typedef uint32_t nq_date;

typedef struct {
  nq_total sum;
  uint64_t chunk;
  float seconds;
  uint32_t writer; /* an index among the writers that were read */
  nq_date date;    /* of its writer line */
} nq_record;

/* Who wrote the records that follow: "version=... kernel=..." and so on, without the date. */
typedef struct {
  char text[NQ_WRITER_SIZE];
} nq_writer;

/* Each writes one line, with its checksum and newline, and returns its length. */
size_t nq_format_header(char line[NQ_LINE_SIZE], const nq_header *header);
size_t nq_format_writer(char line[NQ_LINE_SIZE], uint32_t seed, const nq_writer *writer,
                        nq_date date);
size_t nq_format_record(char line[NQ_LINE_SIZE], uint32_t seed, const nq_record *record);

/* The header's checksum, which seeds those of the other lines. */
uint32_t nq_header_seed(const nq_header *header);

/* Both take a line without its line end, and say whether its checksum is right. Opening the line
 * then cuts that off. */
bool nq_line_fits(const char *line, size_t length, uint32_t seed);
bool nq_open_line(char *line, size_t length, uint32_t seed);

typedef enum {
  NQ_HEADER_SOUND,
  NQ_HEADER_FOREIGN,
  NQ_HEADER_NEWER,
  NQ_HEADER_DAMAGED
} nq_header_state;

/* Takes a line without its line end. */
nq_header_state nq_parse_header(char *line, size_t length, nq_header *header);

/* Both take an opened line, and return false if it is not of their kind. */
bool nq_parse_writer(const char *line, nq_writer *writer, nq_date *date);
bool nq_parse_record(const char *line, nq_record *record);

/* Whether a line has the form of a record, whatever its checksum. */
bool nq_may_be_record(const char *line);

/* NQ_KERNEL_AUTO if the writer names none that this version knows. */
nq_kernel nq_writer_kernel(const nq_writer *writer);

/* The K of the writer's shard I/K, or 1. It sets *shard to the I, unless that is NULL. */
uint64_t nq_writer_shards(const nq_writer *writer, uint64_t *shard);

#endif
