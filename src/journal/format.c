#include "journal/format.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "core/board.h"

/* A space and eight hexadecimal digits. */
enum { CHECKSUM_LENGTH = 9 };

static uint32_t checksum(uint32_t seed, const char *text, size_t length) {
  return (uint32_t)crc32(seed, (const Bytef *)text, (uInt)length);
}

static size_t seal(char *line, int length, uint32_t seed) {
  return length + snprintf(line + length, CHECKSUM_LENGTH + 2, " %08" PRIx32 "\n",
                           checksum(seed, line, length));
}

static int header_text(char line[NQ_LINE_SIZE], const nq_header *header) {
  const nq_problem *problem = &header->problem;
  const nq_board *board = &problem->board;
  int length = snprintf(line, NQ_LINE_SIZE, NQ_JOURNAL_MAGIC "%d n=%d board=%s", NQ_JOURNAL_VERSION,
                        problem->n, board->n ? "" : "empty");
  for (int row = 0; row < board->n; row++) {
    if (row > 0) line[length++] = '/';
    for (int column = 0; column < board->n; column++)
      line[length++] = nq_square_mark(board, row, column);
  }
  return length + snprintf(line + length, NQ_LINE_SIZE - length,
                           " engine=%s split=%d chunks=%" PRIu64, nq_engine_name(problem->engine),
                           problem->split, header->chunks);
}

size_t nq_format_header(char line[NQ_LINE_SIZE], const nq_header *header) {
  return seal(line, header_text(line, header), 0);
}

uint32_t nq_header_seed(const nq_header *header) {
  char line[NQ_LINE_SIZE];
  return checksum(0, line, header_text(line, header));
}

/* The label is free text, so every field comes before it. */
static size_t end_of_fields(const char *text) {
  const char *label = strstr(text, " label=");
  return label ? (size_t)(label - text) : strlen(text);
}

#define DATE_FIELD " date=20261231T235959Z"

/* Days from 1970 to the start of a month, which counts from 1. It holds until 2100. */
static uint32_t days_before(uint32_t year, uint32_t month) {
  static const uint16_t before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  return (year - 1970) * 365 + (year - 1969 + (month > 2)) / 4 + before[month - 1];
}

static void format_date(char field[sizeof DATE_FIELD], nq_date date) {
  const uint32_t days = date / 86400;
  uint32_t months = days / 31;
  while (days_before(1970 + (months + 1) / 12, (months + 1) % 12 + 1) <= days) months++;
  const uint32_t year = 1970 + months / 12;
  const uint32_t month = months % 12 + 1;
  const uint32_t day = days - days_before(year, month) + 1;
  (void)snprintf(field, sizeof DATE_FIELD, " date=%08" PRIu32 "T%06" PRIu32 "Z",
                 (year * 10000 + month * 100 + day) % 100000000,
                 date / 3600 % 24 * 10000 + date / 60 % 60 * 100 + date % 60);
}

/* The date is left out where it would make the text too long for format 1. */
size_t nq_format_writer(char line[NQ_LINE_SIZE], uint32_t seed, const nq_writer *writer,
                        nq_date date) {
  const char *text = writer->text;
  const size_t fields = end_of_fields(text);
  char field[sizeof DATE_FIELD] = "";
  if (date && strlen(text) + strlen(DATE_FIELD) < NQ_WRITER_SIZE) format_date(field, date);
  return seal(
      line,
      snprintf(line, NQ_LINE_SIZE, "writer %.*s%s%s", (int)fields, text, field, text + fields),
      seed);
}

/* Time is in whole microseconds, so that no locale can change how it is written. */
size_t nq_format_record(char line[NQ_LINE_SIZE], uint32_t seed, const nq_record *record) {
  char sum[NQ_DECIMAL_SIZE];
  int length = snprintf(line, NQ_LINE_SIZE, "chunk %" PRIu64 " %s %.0f", record->chunk,
                        nq_to_decimal(nq_total_export(record->sum), sum), record->seconds * 1e6);
  return seal(line, length, seed);
}

bool nq_line_fits(const char *line, size_t length, uint32_t seed) {
  if (length < CHECKSUM_LENGTH || memchr(line, '\0', length)) return false;
  length -= CHECKSUM_LENGTH;
  char expected[CHECKSUM_LENGTH + 1];
  (void)snprintf(expected, sizeof expected, " %08" PRIx32, checksum(seed, line, length));
  return memcmp(line + length, expected, CHECKSUM_LENGTH) == 0;
}

bool nq_open_line(char *line, size_t length, uint32_t seed) {
  if (!nq_line_fits(line, length, seed)) return false;
  line[length - CHECKSUM_LENGTH] = '\0';
  return true;
}

static bool skip(const char **text, const char *word) {
  size_t length = strlen(word);
  if (strncmp(*text, word, length) != 0) return false;
  *text += length;
  return true;
}

static bool read_number(const char **text, nq_total most, nq_total *value) {
  const char *start = *text;
  for (*value = 0; **text >= '0' && **text <= '9'; ++*text) {
    /* `most` is at most 2^120, so this cannot wrap. */
    *value = *value * 10 + (unsigned)(**text - '0');
    if (*value > most) return false;
  }
  return *text > start;
}

/* The caller checks the separators, by writing the header again. */
static bool read_board(const char **text, int n, nq_board *board) {
  if (skip(text, "empty")) return n <= NQ_MAX_N;
  board->n = n;
  for (int row = 0; row < n; row++) {
    skip(text, "/");
    for (int column = 0; column < n; column++) {
      if (skip(text, "Q"))
        board->queens[row] |= nq_bit(column);
      else if (skip(text, "*"))
        board->blocked[row] |= nq_bit(column);
      else if (!skip(text, "."))
        return false;
    }
  }
  return true;
}

nq_header_state nq_parse_header(char *line, size_t length, nq_header *header) {
  const char *rest = line;
  nq_total version = 0;
  if (!skip(&rest, NQ_JOURNAL_MAGIC)) return NQ_HEADER_FOREIGN;
  /* A later format may have another checksum, so the version is read first. */
  if (read_number(&rest, UINT32_MAX, &version) && version > NQ_JOURNAL_VERSION)
    return NQ_HEADER_NEWER;
  if (!nq_open_line(line, length, 0)) return NQ_HEADER_DAMAGED;

  nq_total n = 0;
  nq_total split = 0;
  nq_total chunks = 0;
  nq_board board = {0};
  if (!skip(&rest, " n=") || !read_number(&rest, NQ_MAX_BOARD_N, &n) || n == 0 ||
      !skip(&rest, " board=") || !read_board(&rest, (int)n, &board) || !skip(&rest, " engine="))
    return NQ_HEADER_NEWER;
  nq_engine engine = n > NQ_MAX_N ? NQ_ENGINE_BACKTRACK : NQ_ENGINE_JOIN;
  while (nq_engine_name(engine) && !skip(&rest, nq_engine_name(engine))) engine++;
  if (!nq_engine_name(engine) || !skip(&rest, " split=") ||
      !read_number(&rest, nq_newest_split(engine), &split) || split == 0 ||
      (board.n && (int)split != nq_split_of_boards(engine)) || !skip(&rest, " chunks=") ||
      !read_number(&rest, UINT64_MAX, &chunks))
    return NQ_HEADER_NEWER;
  header->problem =
      board.n ? nq_given_board(&board, engine) : nq_empty_board((int)n, engine, (int)split);
  header->chunks = (uint64_t)chunks;
  char canonical[NQ_LINE_SIZE];
  header_text(canonical, header);
  return strcmp(line, canonical) == 0 ? NQ_HEADER_SOUND : NQ_HEADER_NEWER;
}

/* Takes the date out of a writer's text, if its last field is one. */
static nq_date take_date(char *text) {
  const size_t end = end_of_fields(text);
  char *field = text + end - NQ_MIN(end, strlen(DATE_FIELD));
  const char *rest = field;
  nq_total day = 0;
  nq_total time = 0;
  if (!skip(&rest, " date=") || !read_number(&rest, 20991231, &day) || !skip(&rest, "T") ||
      !read_number(&rest, 235959, &time) || day < 19700101 || (day / 100 - 1) % 100 >= 12)
    return 0;
  const nq_date date =
      (nq_date)((days_before(day / 10000, day / 100 % 100) + day % 100 - 1) * 86400 +
                time / 10000 * 3600 + time / 100 % 100 * 60 + time % 100);
  char canonical[sizeof DATE_FIELD];
  format_date(canonical, date);
  if (strncmp(field, canonical, strlen(DATE_FIELD)) != 0) return 0;
  memmove(field, text + end, strlen(text + end) + 1);
  return date;
}

bool nq_parse_writer(const char *line, nq_writer *writer, nq_date *date) {
  if (!skip(&line, "writer ") || strlen(line) >= sizeof writer->text) return false;
  memcpy(writer->text, line, strlen(line) + 1);
  /* It is a stranger's text, which reports will show. */
  nq_make_printable(writer->text);
  *date = take_date(writer->text);
  return true;
}

bool nq_parse_record(const char *line, nq_record *record) {
  nq_total chunk = 0;
  nq_total microseconds = 0;
  if (!skip(&line, "chunk ") || !read_number(&line, UINT64_MAX, &chunk) || !skip(&line, " ") ||
      !read_number(&line, (nq_total)1 << 120, &record->sum) || !skip(&line, " ") ||
      !read_number(&line, UINT64_MAX / 2, &microseconds) || *line)
    return false;
  record->chunk = (uint64_t)chunk;
  record->seconds = (float)((double)microseconds / 1e6);
  return true;
}

bool nq_may_be_record(const char *line) {
  return skip(&line, "chunk ") && strlen(line) > CHECKSUM_LENGTH &&
         !line[strspn(line, " 0123456789abcdef")];
}

nq_kernel nq_writer_kernel(const nq_writer *writer) {
  const char *field = strstr(writer->text, " kernel=");
  for (nq_kernel kernel = NQ_KERNEL_PORTABLE; field && nq_kernel_name(kernel); kernel++) {
    const char *rest = strchr(field, '=') + 1;
    if (skip(&rest, nq_kernel_name(kernel)) && (*rest == ' ' || *rest == '\0')) return kernel;
  }
  return NQ_KERNEL_AUTO;
}

uint64_t nq_writer_shards(const nq_writer *writer, uint64_t *shard) {
  const char *rest = strstr(writer->text, " shard=");
  nq_total part = 0;
  nq_total parts = 0;
  const bool found = rest && skip(&rest, " shard=") && read_number(&rest, NQ_MAX_SHARDS, &part) &&
                     skip(&rest, "/") && read_number(&rest, NQ_MAX_SHARDS, &parts) && part < parts;
  if (shard) *shard = found ? (uint64_t)part : 0;
  return found ? (uint64_t)parts : 1;
}
