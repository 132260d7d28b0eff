#include "journal/lines.h"

#include <string.h>

#include "platform/bits.h"
#include "platform/files.h"

void nq_read_line(nq_input *input, struct sha256_ctx *hash, uint64_t most_bytes, nq_line *line) {
  line->length = line->bytes = 0;
  line->whole = false;
  size_t hashed = 0;
  for (int c = 0; !line->whole && line->bytes < most_bytes && (c = nq_input_byte(input)) != EOF;
       line->bytes++) {
    line->whole = c == '\n';
    if (!line->whole && line->length < sizeof line->text - 1) {
      line->text[line->length++] = (char)c;
    } else if (hash) {
      sha256_update(hash, line->length - hashed, (const uint8_t *)line->text + hashed);
      sha256_update(hash, 1, &(uint8_t){(uint8_t)c});
      hashed = line->length;
    }
  }
  if (hash) sha256_update(hash, line->length - hashed, (const uint8_t *)line->text + hashed);
  /* Copying and editing add these. */
  for (; line->length > 0; line->length--) {
    char last = line->text[line->length - 1];
    if (last != '\r' && !(line->whole && (last == ' ' || last == '\t'))) break;
  }
  line->text[line->length] = '\0';
  static const char mark[] = "\xef\xbb\xbf";
  if (strncmp(line->text, mark, strlen(mark)) != 0) return;
  line->length -= strlen(mark);
  memmove(line->text, line->text + strlen(mark), line->length + 1);
}

static bool begins_with(const nq_line *line, const char *bytes, size_t size) {
  return line->length >= size && memcmp(line->text, bytes, size) == 0;
}

static bool has_magic_in_utf_16(const nq_line *line) {
  static const char wide[] = "n\0q\0u\0e\0e\0n\0s\0-\0j\0o\0u\0r\0n\0a\0l";
  for (size_t at = 0; at + sizeof wide - 1 <= line->length; at++)
    if (memcmp(line->text + at, wide, sizeof wide - 1) == 0) return true;
  return false;
}

const char *nq_unreadable_form(const nq_line *first) {
  /* Of gzip, xz, Zstandard, bzip2 and zip. */
  static const char *const archives[] = {"\x1f\x8b", "\3757zXZ", "\x28\xb5\x2f\xfd", "BZh",
                                         "PK\3\4"};
  for (size_t i = 0; i < NQ_LENGTH(archives); i++)
    if (begins_with(first, archives[i], strlen(archives[i])))
      return "this file is compressed; unpack it first";
  if (has_magic_in_utf_16(first)) return "this journal was saved as UTF-16; save it as UTF-8";
  if (strstr(first->text, NQ_JOURNAL_MAGIC) && strstr(first->text, "\rwriter ") != NULL)
    return "the lines of this journal end in CR alone; save it with LF or CRLF";
  return NULL;
}

static bool is_named_as_journal(const char *path) {
  const char *ending = strstr(nq_base_name(path), ".journal");
  static const char *const rests[] = {"", ".gz", ".xz", ".zst", ".bz2", ".zip"};
  for (size_t i = 0; ending && i < NQ_LENGTH(rests); i++)
    if (strcmp(ending + strlen(".journal"), rests[i]) == 0) return true;
  return false;
}

/* Its header may be damaged, so any line near the start will do. */
static bool has_journal_lines(FILE *file) {
  enum { LINES = 64 };
  nq_input input = {.file = file};
  nq_line line = {.bytes = 1};
  for (int i = 0; i < LINES && line.bytes > 0; i++) {
    nq_read_line(&input, NULL, NQ_LINE_SIZE, &line);
    if (begins_with(&line, NQ_JOURNAL_MAGIC, strlen(NQ_JOURNAL_MAGIC)) ||
        has_magic_in_utf_16(&line) || nq_may_be_record(line.text))
      return true;
  }
  return false;
}

int nq_is_journal(const char *path) {
  nq_file_info about;
  if (!path || !nq_examine(path, &about) || !about.is_regular) return 0;
  if (is_named_as_journal(path)) return 1;
  FILE *file = nq_open_to_read(path);
  if (!file) return 0;
  const bool is_journal = nq_is_locked(file) || has_journal_lines(file);
  (void)fclose(file);
  return is_journal;
}
