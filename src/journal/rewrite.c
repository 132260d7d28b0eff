#include "journal/rewrite.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/failure.h"
#include "journal/lock.h"

static int compare_by_writer(const void *a, const void *b) {
  const nq_record *x = a;
  const nq_record *y = b;
  if (x->writer != y->writer) return x->writer < y->writer ? -1 : 1;
  return (x->chunk > y->chunk) - (x->chunk < y->chunk);
}

static bool write_lines(FILE *file, const nq_ledger *ledger, const nq_record *by_writer) {
  char line[NQ_LINE_SIZE];
  const uint32_t seed = nq_header_seed(&ledger->header);
  bool written = fwrite(line, nq_format_header(line, &ledger->header), 1, file) == 1;
  for (size_t i = 0; i < ledger->count && written; i++) {
    const nq_record *record = &by_writer[i];
    if (i == 0 || record->writer != record[-1].writer)
      written = fwrite(line, nq_format_writer(line, seed, &ledger->writers[record->writer]), 1,
                       file) == 1;
    written = written && fwrite(line, nq_format_record(line, seed, record), 1, file) == 1;
  }
  return written && fflush(file) == 0 && fsync(fileno(file)) == 0;
}

static nq_status replace(const nq_ledger *ledger, const nq_record *by_writer, const char *path,
                         char *temporary, char *message) {
  int descriptor = mkstemp(temporary);
  if (descriptor < 0) return nq_fail_io(message, "write beside", path);
  struct stat old;
  if (stat(path, &old) == 0) (void)fchmod(descriptor, old.st_mode & 0666);
  FILE *file = fdopen(descriptor, "w");
  nq_status status =
      file && write_lines(file, ledger, by_writer) ? NQ_OK : nq_fail_io(message, "write", path);
  if ((file ? fclose(file) : close(descriptor)) != 0 && status == NQ_OK)
    status = nq_fail_io(message, "write", path);
  if (status == NQ_OK && rename(temporary, path) != 0)
    status = nq_fail_io(message, "replace", path);
  if (status == NQ_OK)
    nq_sync_folder_of(path);
  else
    (void)unlink(temporary);
  return status;
}

nq_status nq_rewrite_journal(const nq_ledger *ledger, const char *path, char *message) {
  size_t size = strlen(path) + sizeof ".XXXXXX";
  char *temporary = malloc(size);
  nq_record *by_writer = malloc((ledger->count + 1) * sizeof *by_writer);
  nq_status status = NQ_ERROR_MEMORY;
  if (temporary && by_writer) {
    (void)snprintf(temporary, size, "%s.XXXXXX", path);
    if (ledger->count > 0) memcpy(by_writer, ledger->records, ledger->count * sizeof *by_writer);
    qsort(by_writer, ledger->count, sizeof *by_writer, compare_by_writer);
    status = replace(ledger, by_writer, path, temporary, message);
  }
  free(temporary);
  free(by_writer);
  return status;
}
