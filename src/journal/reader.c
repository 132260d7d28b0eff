#include "journal/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "core/board.h"
#include "core/failure.h"

/* Damage this long is no hole in a journal, and may have no end. */
enum { MOST_DAMAGE = 16 << 20 };

/* The run that was cut short may have had another split, and so other chunks. */
static bool begins_header(const nq_records *records, const nq_line *line) {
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
                   "journals of a count need the same `split`",
                   where, a->split, b->split);
  if (same_count && found->chunks == wanted->chunks) return NQ_OK;
  return nq_fail(message, NQ_ERROR_JOURNAL,
                 "%s: this journal is for n=%d by %s in %" PRIu64
                 " chunks, not n=%d by %s in %" PRIu64,
                 where, a->n, nq_engine_name(a->engine), found->chunks, b->n,
                 nq_engine_name(b->engine), wanted->chunks);
}

static bool is_other_split(const nq_records *records, const nq_header *header) {
  const nq_problem *a = &records->header.problem;
  const nq_problem *b = &header->problem;
  return records->has_header && a->kind == NQ_EMPTY_BOARD && b->kind == NQ_EMPTY_BOARD &&
         a->n == b->n && a->engine == b->engine && a->split != b->split;
}

/* It points *table to where the records that follow belong. */
static nq_status take_header(nq_records **table, const nq_source *source, const nq_header *header,
                             uint64_t number, char *message) {
  if ((*table)->other_split && is_other_split(*table, header)) *table = (*table)->other_split;
  nq_records *records = *table;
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

static nq_status take_first_line(nq_records **table, const nq_source *source, nq_line *line,
                                 char *message) {
  const char *form = nq_unreadable_form(line);
  nq_header header;
  nq_header_state state = nq_parse_header(line->text, line->length, &header);
  if (state == NQ_HEADER_SOUND && line->whole)
    return take_header(table, source, &header, 1, message);
  if (form) return nq_fail(message, NQ_ERROR_JOURNAL, "%s:1: %s", source->path, form);
  if (source->salvage) {
    /* The records' own checksums will tell which header they belong to. */
    (*table)->damaged_lines++;
    return NQ_OK;
  }
  if (state == NQ_HEADER_FOREIGN)
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s:1: this is not an nqueens journal", source->path);
  if (state == NQ_HEADER_NEWER)
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s:1: this journal needs a newer version of nqueens",
                   source->path);
  return nq_fail(
      message, NQ_ERROR_JOURNAL,
      "%s:1: the header is damaged; a merge with `salvage` can try to recover the records",
      source->path);
}

/* Where journals were joined, a header may follow the torn last line of the one before. */
static bool ends_in_header(nq_line *line, nq_header *header) {
  char *start = strstr(line->text, NQ_JOURNAL_MAGIC);
  return start &&
         nq_parse_header(start, line->length - (start - line->text), header) == NQ_HEADER_SOUND;
}

/* The headers of the empty boards: for each n, the backtrack engine and then each split of the
 * join. Making one takes a plan, so they are made only as far as they are needed. */
enum { HEADER_KINDS = 1 + NQ_MAX_SPLIT, KNOWN_HEADERS = HEADER_KINDS * NQ_MAX_N };

typedef struct {
  nq_records *records;
  nq_source *source;
  char *message;
  nq_line line;
  uint64_t number;
  nq_input input;
  nq_writer writer; /* of the records that follow */
  nq_record record; /* with that writer's date, and its index or else NO_WRITER */
  uint32_t seed;
  uint64_t sound_records;
  uint64_t sound_bytes; /* where the last sound line ends */
  int known_count;
  uint64_t known_chunks[KNOWN_HEADERS];
  uint32_t known_seeds[KNOWN_HEADERS];
} reading;

#define NO_WRITER UINT32_MAX
static const nq_writer unknown_writer = {"unknown"};

/* A damaged header can be rebuilt, since only the right one makes a line's checksum hold. */
static nq_status guess_header(reading *r) {
  const nq_source *source = r->source;
  if (!nq_may_be_record(r->line.text) && strncmp(r->line.text, "writer ", 7) != 0) return NQ_OK;
  for (int i = 0; i < KNOWN_HEADERS; i++) {
    const nq_engine engine = i % HEADER_KINDS ? NQ_ENGINE_JOIN : NQ_ENGINE_BACKTRACK;
    nq_header header = {nq_empty_board(1 + i / HEADER_KINDS, engine, i % HEADER_KINDS), 0};
    if (i == r->known_count) {
      if (source->should_stop && source->should_stop(source->stop_context)) return NQ_STOPPED;
      if (!source->count_chunks(&header.problem, &header.chunks)) return NQ_ERROR_MEMORY;
      r->known_chunks[i] = header.chunks;
      r->known_seeds[r->known_count++] = nq_header_seed(&header);
    }
    if (!nq_line_fits(r->line.text, r->line.length, r->known_seeds[i])) continue;
    header.chunks = r->known_chunks[i];
    r->records->header = header;
    r->records->has_header = true;
    r->seed = r->known_seeds[i];
    break;
  }
  return NQ_OK;
}

static nq_status take_record(reading *r) {
  const char *path = r->source->path;
  r->sound_records++;
  const nq_status status =
      r->record.writer == NO_WRITER
          ? nq_records_add_writer(r->records, &r->writer, path, &r->record.writer)
          : NQ_OK;
  return status == NQ_OK ? nq_records_add(r->records, &r->record, r->message) : status;
}

static nq_status take_line(reading *r) {
  nq_records *records = r->records;
  nq_line *line = &r->line;
  nq_status status = records->has_header ? NQ_OK : guess_header(r);
  if (status != NQ_OK) return status;
  nq_header header;
  const bool sound = records->has_header && nq_open_line(line->text, line->length, r->seed);
  if (sound) r->sound_bytes = r->source->whole_bytes + line->bytes;
  if (sound && nq_parse_record(line->text, &r->record) && r->record.chunk < records->header.chunks)
    return take_record(r);
  if (sound && nq_parse_writer(line->text, &r->writer, &r->record.date)) {
    /* A writer takes memory only once it has a record. */
    r->record.writer = NO_WRITER;
    nq_records_note_writer(records, &r->writer, r->source->path, r->record.date);
    return NQ_OK;
  }
  if (!sound && ends_in_header(line, &header)) {
    r->record = (nq_record){.writer = NO_WRITER};
    r->writer = unknown_writer;
    r->seed = nq_header_seed(&header);
    return take_header(&r->records, r->source, &header, r->number, r->message);
  }
  records->damaged_lines += r->source->salvage;
  if (r->source->salvage) return NQ_OK;
  return nq_fail(r->message, NQ_ERROR_JOURNAL,
                 "%s:%" PRIu64 ": %s; a merge with `salvage` and `output` keeps the sound records",
                 r->source->path, r->number,
                 sound ? "this line is no record of this problem" : "this line is damaged");
}

static nq_status read_records(reading *r) {
  nq_source *source = r->source;
  nq_line *line = &r->line;
  if (r->records->has_header) r->seed = nq_header_seed(&r->records->header);
  nq_status status = NQ_OK;
  for (; status == NQ_OK; r->number++) {
    source->whole_bytes += line->bytes;
    nq_read_line(&r->input, source->hash, MOST_DAMAGE, line);
    if (source->whole_bytes + line->bytes - r->sound_bytes >= MOST_DAMAGE)
      return nq_fail(r->message, NQ_ERROR_JOURNAL, "%s:%" PRIu64 ": there is no record in %d MiB",
                     source->path, r->number, MOST_DAMAGE >> 20);
    if (!line->whole) {
      r->records->torn_lines += line->bytes > 0;
      break;
    }
    if (line->length > 0) status = take_line(r);
  }
  return status;
}

nq_status nq_read_journal(nq_records *records, nq_source *source, char *message) {
  reading r = {records,
               source,
               message,
               .number = 2,
               .input = {.file = source->file,
                         .should_stop = source->should_stop,
                         .stop_context = source->stop_context},
               .writer = unknown_writer,
               .record.writer = NO_WRITER};
  source->whole_bytes = 0;
  nq_read_line(&r.input, source->hash, NQ_LINE_SIZE, &r.line);
  nq_status status = NQ_OK;
  if (r.line.whole || !begins_header(records, &r.line)) {
    const uint64_t damaged = records->damaged_lines;
    status = take_first_line(&r.records, source, &r.line, message);
    const bool header_skipped = records->damaged_lines > damaged;
    if (status == NQ_OK) status = read_records(&r);
    if (status == NQ_OK && header_skipped && r.sound_records == 0)
      status = nq_fail(message, NQ_ERROR_JOURNAL, "%s:1: %s", source->path,
                       records->has_header
                           ? "neither the header nor any record belongs to this problem"
                           : "there is no sound header, and no record of a known problem");
  }
  if (r.input.stopped) return *message = '\0', NQ_STOPPED;
  errno = r.input.error;
  return errno ? nq_fail_file(message, NQ_ERROR_JOURNAL, "read", source->path) : status;
}

bool nq_read_header(FILE *file, nq_header *header) {
  nq_line line;
  nq_read_line(&(nq_input){.file = file}, NULL, NQ_LINE_SIZE, &line);
  return nq_parse_header(line.text, line.length, header) == NQ_HEADER_SOUND && line.whole;
}
