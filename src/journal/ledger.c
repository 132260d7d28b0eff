#include "journal/ledger.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/board.h"
#include "core/failure.h"
#include "core/room.h"
#include "journal/shard.h"

void nq_ledger_free(nq_ledger *ledger) {
  free(ledger->records);
  free(ledger->writers);
  *ledger = (nq_ledger){0};
}

static bool add_record(nq_ledger *ledger, nq_record record) {
  nq_record *records =
      nq_with_room(ledger->records, ledger->count + 1, &ledger->capacity, sizeof record);
  if (!records) return false;
  ledger->records = records;
  records[ledger->count++] = record;
  return true;
}

static bool add_writer(nq_ledger *ledger, const nq_writer *writer) {
  nq_writer *writers = nq_with_room(ledger->writers, ledger->writer_count + 1,
                                    &ledger->writer_capacity, sizeof *writer);
  if (!writers) return false;
  ledger->writers = writers;
  writers[ledger->writer_count++] = *writer;
  return true;
}

typedef struct {
  char text[NQ_LINE_SIZE]; /* without its line end */
  size_t length;
  uint64_t bytes; /* in the file */
  bool whole;     /* it has its newline */
} line;

/* An overlong line is cut short, so its checksum fails. Reading gives up after `most_bytes`. */
static void read_line(FILE *file, line *line, uint64_t most_bytes) {
  line->length = line->bytes = 0;
  line->whole = false;
  for (int c = 0; !line->whole && line->bytes < most_bytes && (c = getc_unlocked(file)) != EOF;
       line->bytes++) {
    line->whole = c == '\n';
    if (!line->whole && line->length < sizeof line->text - 1) line->text[line->length++] = (char)c;
  }
  /* Copying and editing add these. */
  for (; line->length > 0; line->length--) {
    char last = line->text[line->length - 1];
    if (last != '\r' && !(line->whole && (last == ' ' || last == '\t'))) break;
  }
  line->text[line->length] = '\0';
}

/* The run that was cut short may have had another split, and so other chunks. */
static bool begins_header(const nq_ledger *ledger, const line *line) {
  if (line->bytes == 0 || !ledger->has_header) return line->bytes == 0;
  char header[NQ_LINE_SIZE];
  const size_t length = nq_format_header(header, &ledger->header);
  const size_t problem_length = strstr(header, " split=") + strlen(" split=") - header;
  const size_t more_digits = 4;
  return line->length < length + more_digits &&
         memcmp(line->text, header, NQ_MIN(line->length, problem_length)) == 0;
}

static nq_status compare_headers(const nq_header *found, const nq_header *wanted, const char *path,
                                 char *message) {
  const nq_problem *a = &found->problem;
  const nq_problem *b = &wanted->problem;
  if (a->n == b->n && !nq_boards_equal(&a->board, &b->board))
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s:1: this journal is for another board of n=%d",
                   path, a->n);
  const bool same_count = a->n == b->n && a->engine == b->engine;
  if (same_count && a->split != b->split)
    return nq_fail(message, NQ_ERROR_JOURNAL,
                   "%s:1: this journal has split %d, not %d, so its chunks are other work; all "
                   "journals of a count need the same --split",
                   path, a->split, b->split);
  if (same_count && found->chunks == wanted->chunks) return NQ_OK;
  return nq_fail(message, NQ_ERROR_JOURNAL,
                 "%s:1: this journal is for n=%d by %s in %" PRIu64
                 " chunks, not n=%d by %s in %" PRIu64,
                 path, a->n, nq_engine_name(a->engine), found->chunks, b->n,
                 nq_engine_name(b->engine), wanted->chunks);
}

static nq_status take_header(nq_ledger *ledger, const nq_source *source, line *line,
                             char *message) {
  nq_header header;
  nq_header_state state = nq_parse_header(line->text, line->length, &header);
  if (state == NQ_HEADER_SOUND && !line->whole) state = NQ_HEADER_DAMAGED;
  ledger->header_unreadable |= state != NQ_HEADER_SOUND;
  if (state != NQ_HEADER_SOUND && source->salvage && ledger->has_header) {
    /* The records' own checksums will tell whether they belong to this header. */
    ledger->damaged_lines++;
    return NQ_OK;
  }
  if (state == NQ_HEADER_FOREIGN)
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s:1: this is not an nqueens journal", source->path);
  if (state == NQ_HEADER_NEWER)
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s:1: this journal needs a newer version of nqueens",
                   source->path);
  if (state == NQ_HEADER_DAMAGED)
    return nq_fail(
        message, NQ_ERROR_JOURNAL,
        "%s:1: the header is damaged; 'nqueens merge --salvage' can try to recover the records",
        source->path);
  nq_status status =
      ledger->has_header ? compare_headers(&header, &ledger->header, source->path, message) : NQ_OK;
  if (status != NQ_OK) return status;
  ledger->header = header;
  ledger->has_header = true;
  return NQ_OK;
}

static nq_status read_records(nq_ledger *ledger, nq_source *source, line *line, char *message) {
  const uint32_t seed = nq_header_seed(&ledger->header);
  const size_t earlier_writers = ledger->writer_count;
  for (uint64_t number = 2;; number++) {
    source->whole_bytes += line->bytes;
    read_line(source->file, line, UINT64_MAX);
    if (!line->whole) {
      ledger->torn_lines += line->bytes > 0;
      return NQ_OK;
    }
    if (line->length == 0) continue;
    nq_writer writer = {"unknown"};
    nq_record record;
    bool sound = nq_open_line(line->text, line->length, seed);
    if (sound && nq_parse_record(line->text, &record) && record.chunk < ledger->header.chunks) {
      if (ledger->writer_count == earlier_writers && !add_writer(ledger, &writer))
        return NQ_ERROR_MEMORY;
      record.writer = (uint32_t)ledger->writer_count - 1;
      if (!add_record(ledger, record)) return NQ_ERROR_MEMORY;
    } else if (sound && nq_parse_writer(line->text, &writer)) {
      if (!add_writer(ledger, &writer)) return NQ_ERROR_MEMORY;
    } else if (source->salvage) {
      ledger->damaged_lines++;
    } else {
      return nq_fail(message, NQ_ERROR_JOURNAL,
                     "%s:%" PRIu64
                     ": %s; 'nqueens merge --salvage -o FILE' keeps the sound records",
                     source->path, number,
                     sound ? "this line is no record of this problem" : "this line is damaged");
    }
  }
}

nq_status nq_ledger_read(nq_ledger *ledger, nq_source *source, char *message) {
  line line;
  source->whole_bytes = 0;
  read_line(source->file, &line, NQ_LINE_SIZE);
  nq_status status = NQ_OK;
  if (line.whole || !begins_header(ledger, &line)) {
    const size_t earlier = ledger->count;
    const uint64_t damaged = ledger->damaged_lines;
    status = take_header(ledger, source, &line, message);
    const bool header_skipped = ledger->damaged_lines > damaged;
    if (status == NQ_OK) status = read_records(ledger, source, &line, message);
    if (status == NQ_OK && header_skipped && ledger->count == earlier)
      status =
          nq_fail(message, NQ_ERROR_JOURNAL,
                  "%s:1: neither the header nor any record belongs to this problem", source->path);
  }
  return ferror(source->file) ? nq_fail_file(message, NQ_ERROR_JOURNAL, "read", source->path)
                              : status;
}

bool nq_read_header(FILE *file, nq_header *header) {
  line line;
  read_line(file, &line, NQ_LINE_SIZE);
  return nq_parse_header(line.text, line.length, header) == NQ_HEADER_SOUND && line.whole;
}

static int compare_records(const void *a, const void *b) {
  const nq_record *x = a;
  const nq_record *y = b;
  if (x->chunk != y->chunk) return x->chunk < y->chunk ? -1 : 1;
  return (x->writer > y->writer) - (x->writer < y->writer);
}

nq_status nq_ledger_settle(nq_ledger *ledger, char *message) {
  nq_record *records = ledger->records;
  if (ledger->count > 0) qsort(records, ledger->count, sizeof *records, compare_records);
  size_t kept = 0;
  nq_total total = 0;
  for (size_t i = 0; i < ledger->count; i++) {
    if (kept == 0 || records[i].chunk != records[kept - 1].chunk) {
      if (__builtin_add_overflow(total, records[i].sum, &total))
        return nq_fail(message, NQ_ERROR_JOURNAL, "the sums pass 2^128, which no count does");
      records[kept++] = records[i];
    } else if (records[i].sum != records[kept - 1].sum) {
      char sums[2][NQ_DECIMAL_SIZE];
      return nq_fail(message, NQ_ERROR_MISMATCH,
                     "chunk %" PRIu64 " has two sums: %s (%s) and %s (%s)", records[i].chunk,
                     nq_to_decimal(nq_total_export(records[kept - 1].sum), sums[0]),
                     ledger->writers[records[kept - 1].writer].text,
                     nq_to_decimal(nq_total_export(records[i].sum), sums[1]),
                     ledger->writers[records[i].writer].text);
    }
  }
  ledger->count = kept;
  return NQ_OK;
}

nq_total nq_ledger_sum(const nq_ledger *ledger) {
  nq_total sum = 0;
  for (size_t i = 0; i < ledger->count; i++) sum += ledger->records[i].sum;
  return sum;
}

double nq_ledger_seconds(const nq_ledger *ledger) {
  double seconds = 0;
  for (size_t i = 0; i < ledger->count; i++) seconds += ledger->records[i].seconds;
  return seconds;
}

nq_status nq_ledger_coverage(const nq_ledger *ledger, char *message) {
  enum { NAMED = 6 };
  const uint64_t missing = ledger->header.chunks - ledger->count;
  if (missing == 0) return NQ_OK;
  uint64_t shards = 1;
  for (size_t i = 0; i < ledger->writer_count; i++)
    shards = NQ_MAX(shards, nq_writer_shards(&ledger->writers[i]));
  char list[NAMED * 64] = "";
  size_t length = 0;
  size_t next = 0;
  for (uint64_t chunk = 0, named = 0; named < NQ_MIN(missing, NAMED); chunk++) {
    if (next < ledger->count && ledger->records[next].chunk == chunk) {
      next++;
      continue;
    }
    length +=
        snprintf(list + length, sizeof list - length, "%s%" PRIu64, named++ ? ", " : "", chunk);
    if (shards > 1)
      length += snprintf(list + length, sizeof list - length, " (shard %" PRIu64 "/%" PRIu64 ")",
                         nq_shard_of(chunk, shards), shards);
  }
  return nq_fail(message, NQ_INCOMPLETE, "%" PRIu64 " of %" PRIu64 " chunks are missing: %s%s",
                 missing, ledger->header.chunks, list, missing > NAMED ? " and more" : "");
}
