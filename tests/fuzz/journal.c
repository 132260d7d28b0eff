/* A libFuzzer harness for journals. A fuzzer would seldom get past a checksum, so each input is
 * also read with every line's checksum put right. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/board.h"
#include "journal/reader.h"

/* Few, so that a fuzzer can fill a journal. One seed has 56. */
static bool count_chunks(const nq_problem *problem, uint64_t *chunks) {
  *chunks = problem->n == 13 ? 56 : 2;
  return true;
}

static void read_journal(char *text, size_t size, bool salvage) {
  nq_source source = {.file = fmemopen(text, size, "r"),
                      .path = "fuzz",
                      .salvage = salvage,
                      .count_chunks = count_chunks};
  if (!source.file) return;
  nq_records records = {.keep_details = true, .keep_conflicts = salvage};
  char message[NQ_MESSAGE_SIZE];
  if (nq_read_journal(&records, &source, message) == NQ_OK && records.has_header) {
    const nq_board *board = nq_problem_board(&records.header.problem);
    const bool covered = nq_records_coverage(&records, message) == NQ_OK;
    if ((board && !nq_board_is_sound(board)) || source.whole_bytes > size ||
        records.count > records.header.chunks ||
        covered != (records.count == records.header.chunks))
      abort();
    NQ_FOR_EACH_RECORD(&records, record)
    nq_writer_kernel(&records.contributors[record.writer].writer);
  }
  nq_records_free(&records);
  (void)fclose(source.file);
}

static void put_checksums_right(char *text, size_t size) {
  enum { DIGITS = 8 };
  unsigned long seed = 0;
  for (char *line = text, *end = NULL; (end = memchr(line, '\n', text + size - line));
       line = end + 1) {
    if (end - line <= DIGITS) continue;
    const unsigned long checksum =
        crc32(seed, (const Bytef *)line, (uInt)(end - line - DIGITS - 1));
    for (int i = 1; i <= DIGITS; i++) end[-i] = "0123456789abcdef"[checksum >> 4 * (i - 1) & 15];
    if (line == text) seed = checksum;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *text = malloc(size + 1);
  if (!text) return 0;
  memcpy(text, data, size);
  read_journal(text, size, size % 2);
  put_checksums_right(text, size);
  read_journal(text, size, size % 2);
  free(text);
  return 0;
}
