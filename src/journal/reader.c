#include "journal/reader.h"

#include <inttypes.h>
#include <string.h>

#include "core/board.h"
#include "core/failure.h"

typedef struct {
  char text[NQ_LINE_SIZE]; /* without its line end */
  size_t length;
  uint64_t bytes; /* in the file */
  bool whole;     /* it has its newline */
} line;

/* An overlong line is cut short, so its checksum fails. Reading gives up after `most_bytes`. */
static void read_line(const nq_source *source, line *line, uint64_t most_bytes) {
  line->length = line->bytes = 0;
  line->whole = false;
  size_t hashed = 0;
  for (int c = 0;
       !line->whole && line->bytes < most_bytes && (c = getc_unlocked(source->file)) != EOF;
       line->bytes++) {
    line->whole = c == '\n';
    if (!line->whole && line->length < sizeof line->text - 1) {
      line->text[line->length++] = (char)c;
    } else if (source->hash) {
      sha256_update(source->hash, line->length - hashed, (const uint8_t *)line->text + hashed);
      sha256_update(source->hash, 1, &(uint8_t){(uint8_t)c});
      hashed = line->length;
    }
  }
  if (source->hash)
    sha256_update(source->hash, line->length - hashed, (const uint8_t *)line->text + hashed);
  /* Copying and editing add these. */
  for (; line->length > 0; line->length--) {
    char last = line->text[line->length - 1];
    if (last != '\r' && !(line->whole && (last == ' ' || last == '\t'))) break;
  }
  line->text[line->length] = '\0';
}

/* The run that was cut short may have had another split, and so other chunks. */
static bool begins_header(const nq_records *records, const line *line) {
  if (line->bytes == 0 || !records->has_header) return line->bytes == 0;
  char header[NQ_LINE_SIZE];
  const size_t length = nq_format_header(header, &records->header);
  const size_t problem_length = strstr(header, " split=") + strlen(" split=") - header;
  const size_t more_digits = 4;
  return line->length < length + more_digits &&
         memcmp(line->text, header, NQ_MIN(line->length, problem_length)) == 0;
}

/* `where` is a file and a line. */
static nq_status compare_headers(const nq_header *found, const nq_header *wanted, const char *where,
                                 char *message) {
  const nq_problem *a = &found->problem;
  const nq_problem *b = &wanted->problem;
  if (a->n == b->n && !nq_boards_equal(&a->board, &b->board))
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s: this journal is for another board of n=%d",
                   where, a->n);
  const bool same_count = a->n == b->n && a->engine == b->engine;
  if (same_count && a->split != b->split)
    return nq_fail(message, NQ_ERROR_JOURNAL,
                   "%s: this journal has split %d, not %d, so its chunks are other work; all "
                   "journals of a count need the same --split",
                   where, a->split, b->split);
  if (same_count && found->chunks == wanted->chunks) return NQ_OK;
  return nq_fail(message, NQ_ERROR_JOURNAL,
                 "%s: this journal is for n=%d by %s in %" PRIu64
                 " chunks, not n=%d by %s in %" PRIu64,
                 where, a->n, nq_engine_name(a->engine), found->chunks, b->n,
                 nq_engine_name(b->engine), wanted->chunks);
}

static nq_status take_header(nq_records *records, const nq_source *source, const nq_header *header,
                             uint64_t number, char *message) {
  char where[NQ_MESSAGE_SIZE / 2];
  (void)snprintf(where, sizeof where, "%.400s:%" PRIu64, source->path, number);
  if (records->has_header) return compare_headers(header, &records->header, where, message);
  uint64_t chunks = 0;
  if (!source->count_chunks(&header->problem, &chunks)) return NQ_ERROR_MEMORY;
  if (chunks != header->chunks)
    return nq_fail(message, NQ_ERROR_JOURNAL,
                   "%s: the header says %" PRIu64 " chunks, but its problem has %" PRIu64, where,
                   header->chunks, chunks);
  records->header = *header;
  records->has_header = true;
  return NQ_OK;
}

static nq_status take_first_line(nq_records *records, const nq_source *source, line *line,
                                 char *message) {
  nq_header header;
  nq_header_state state = nq_parse_header(line->text, line->length, &header);
  if (state == NQ_HEADER_SOUND && line->whole)
    return take_header(records, source, &header, 1, message);
  records->header_unreadable = true;
  if (source->salvage && records->has_header) {
    /* The records' own checksums will tell whether they belong to this header. */
    records->damaged_lines++;
    return NQ_OK;
  }
  if (state == NQ_HEADER_FOREIGN)
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s:1: this is not an nqueens journal", source->path);
  if (state == NQ_HEADER_NEWER)
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s:1: this journal needs a newer version of nqueens",
                   source->path);
  return nq_fail(
      message, NQ_ERROR_JOURNAL,
      "%s:1: the header is damaged; 'nqueens merge --salvage' can try to recover the records",
      source->path);
}

/* Where journals were joined, a header may follow the torn last line of the one before. */
static bool ends_in_header(line *line, nq_header *header) {
  char *start = strstr(line->text, NQ_JOURNAL_MAGIC);
  return start &&
         nq_parse_header(start, line->length - (start - line->text), header) == NQ_HEADER_SOUND;
}

static nq_status read_records(nq_records *records, nq_source *source, line *line,
                              uint64_t *sound_records, char *message) {
  const uint32_t seed = nq_header_seed(&records->header);
  const uint32_t none = UINT32_MAX;
  nq_record record = {.writer = none};
  nq_status status = NQ_OK;
  for (uint64_t number = 2; status == NQ_OK; number++) {
    source->whole_bytes += line->bytes;
    read_line(source, line, UINT64_MAX);
    if (!line->whole) {
      records->torn_lines += line->bytes > 0;
      break;
    }
    if (line->length == 0) continue;
    nq_writer writer;
    nq_header header;
    const bool sound = nq_open_line(line->text, line->length, seed);
    if (sound && nq_parse_record(line->text, &record) && record.chunk < records->header.chunks) {
      if (record.writer == none)
        status =
            nq_records_add_writer(records, &(nq_writer){"unknown"}, source->path, &record.writer);
      if (status == NQ_OK) status = nq_records_add(records, &record, message);
      ++*sound_records;
    } else if (sound && nq_parse_writer(line->text, &writer)) {
      status = nq_records_add_writer(records, &writer, source->path, &record.writer);
    } else if (!sound && ends_in_header(line, &header)) {
      status = take_header(records, source, &header, number, message);
      record.writer = none;
    } else if (source->salvage) {
      records->damaged_lines++;
    } else {
      status =
          nq_fail(message, NQ_ERROR_JOURNAL,
                  "%s:%" PRIu64 ": %s; 'nqueens merge --salvage -o FILE' keeps the sound records",
                  source->path, number,
                  sound ? "this line is no record of this problem" : "this line is damaged");
    }
  }
  return status;
}

nq_status nq_read_journal(nq_records *records, nq_source *source, char *message) {
  line line;
  source->whole_bytes = 0;
  read_line(source, &line, NQ_LINE_SIZE);
  nq_status status = NQ_OK;
  if (line.whole || !begins_header(records, &line)) {
    uint64_t sound_records = 0;
    const uint64_t damaged = records->damaged_lines;
    status = take_first_line(records, source, &line, message);
    const bool header_skipped = records->damaged_lines > damaged;
    if (status == NQ_OK) status = read_records(records, source, &line, &sound_records, message);
    if (status == NQ_OK && header_skipped && sound_records == 0)
      status =
          nq_fail(message, NQ_ERROR_JOURNAL,
                  "%s:1: neither the header nor any record belongs to this problem", source->path);
  }
  return ferror(source->file) ? nq_fail_file(message, NQ_ERROR_JOURNAL, "read", source->path)
                              : status;
}

bool nq_read_header(FILE *file, nq_header *header) {
  line line;
  read_line(&(nq_source){.file = file}, &line, NQ_LINE_SIZE);
  return nq_parse_header(line.text, line.length, header) == NQ_HEADER_SOUND && line.whole;
}
