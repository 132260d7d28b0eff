/* A libFuzzer harness for every format of boards. A board that is read must be sound, and one with
 * a queen in each row must read back the same from each text format. */
#include <stdlib.h>
#include <string.h>

#include "core/board.h"

static void require(bool holds) {
  if (!holds) abort();
}

typedef struct {
  char bytes[1 << 14];
  size_t size;
} page;

static int write_page(const char *bytes, size_t size, void *user) {
  page *p = user;
  require(p->size + size <= sizeof p->bytes);
  memcpy(p->bytes + p->size, bytes, size);
  p->size += size;
  return 0;
}

static int compare(const nq_position *position, void *original) {
  const nq_position *expected = original;
  require(position->n == expected->n &&
          memcmp(position->columns, expected->columns, position->n * sizeof(int32_t)) == 0);
  return 0;
}

static int examine(const nq_position *position, void *user) {
  (void)user;
  require(nq_check(position, &(nq_verdict){0}) == NQ_OK);
  require(position->n > NQ_MAX_BOARD_N ? !position->board : nq_board_is_sound(position->board));
  for (nq_format format = 0; position->board && format <= NQ_FORMAT_JSON; format++) {
    static page written;
    written.size = 0;
    nq_sheet *sheet = NULL;
    require(nq_sheet_open(&sheet, position->n, write_page, &written,
                          &(nq_sheet_options){.format = format}) == NQ_OK);
    const bool full = nq_sheet_add(sheet, position->columns) == NQ_OK;
    require(nq_sheet_close(sheet) == NQ_OK);
    char message[NQ_MESSAGE_SIZE];
    require(!full || nq_read_text(written.bytes, written.size, compare, (void *)position,
                                  &(nq_read_options){.base = NQ_BASE_0}, message) == NQ_OK);
  }
  return 0;
}

static void examine_note(const char *text, void *user) {
  (void)user;
  require(!strpbrk(text, "\n\033"));
}

/* A few bytes can name a sound board of a hundred million rows, which would take all the time. */
static bool may_name_huge_size(const uint8_t *data, size_t size) {
  for (size_t i = 0, digits = 0; i <= size; i++) {
    const bool is_digit = i < size && data[i] >= '0' && data[i] <= '9';
    if (!is_digit && digits >= 6 && digits <= 9) return true;
    if (i >= 2 && is_digit && data[i] > '1' && data[i - 2] == '+') return true;
    digits = is_digit ? digits + (digits > 0 || data[i] != '0') : 0;
  }
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (may_name_huge_size(data, size)) return 0;
  char message[NQ_MESSAGE_SIZE];
  const nq_read_options options = {.base = size % 3, .note = examine_note};
  const nq_status status = nq_read_text((const char *)data, size, examine, NULL, &options, message);
  require(status == NQ_OK || (status == NQ_ERROR_INPUT && strncmp(message, "text:", 5) == 0));
  examine_note(message, NULL);
  return 0;
}
