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

/* Neighbouring chunks belong to different shards. Sorting each batch saves most writer lines. */
enum { BATCH = 1 << 16 };

static bool write_batch(FILE *file, const nq_records *records, nq_record *batch, size_t count) {
  char line[NQ_LINE_SIZE];
  const uint32_t seed = nq_header_seed(&records->header);
  qsort(batch, count, sizeof *batch, compare_by_writer);
  for (size_t i = 0; i < count; i++) {
    const nq_writer *writer = &records->contributors[batch[i].writer].writer;
    if (((i == 0 || batch[i].writer != batch[i - 1].writer) &&
         fwrite(line, nq_format_writer(line, seed, writer), 1, file) != 1) ||
        fwrite(line, nq_format_record(line, seed, &batch[i]), 1, file) != 1)
      return false;
  }
  return true;
}

static nq_status write_lines(FILE *file, const nq_records *records, const nq_rewrite *rewrite,
                             nq_record *batch) {
  char line[NQ_LINE_SIZE];
  if (fwrite(line, nq_format_header(line, &records->header), 1, file) != 1) return NQ_ERROR_IO;
  for (uint64_t done = 0, chunk = 0; done < records->count;) {
    size_t count = 0;
    for (; count < BATCH && nq_records_next(records, chunk, &batch[count]); count++)
      chunk = batch[count].chunk + 1;
    if (!write_batch(file, records, batch, count)) return NQ_ERROR_IO;
    done += count;
    if (rewrite->should_stop((double)done / (double)records->count, rewrite->context))
      return NQ_STOPPED;
  }
  return fflush(file) == 0 && fsync(fileno(file)) == 0 ? NQ_OK : NQ_ERROR_IO;
}

/* A new name is claimed only now, so that an earlier end leaves no empty file. */
static nq_status move_into_place(const char *temporary, const nq_rewrite *rewrite, char *message) {
  const char *path = rewrite->path;
  FILE *claimed = NULL;
  nq_status status = rewrite->is_locked ? NQ_OK : nq_open_locked(path, &claimed, message);
  struct stat old;
  if (status == NQ_OK && stat(path, &old) == 0) {
    (void)chmod(temporary, old.st_mode & 0666);
    if (claimed && old.st_size > 0)
      status = nq_fail(message, NQ_ERROR_JOURNAL, "%s was begun by another run meanwhile", path);
  }
  if (status == NQ_OK && rename(temporary, path) != 0)
    status = nq_fail_io(message, "replace", path);
  if (claimed) (void)fclose(claimed);
  if (status == NQ_OK) nq_sync_folder_of(path);
  return status;
}

static nq_status replace(const nq_records *records, const nq_rewrite *rewrite, nq_record *batch,
                         char *temporary, char *message) {
  if (rewrite->should_stop(0, rewrite->context)) return NQ_STOPPED;
  const int descriptor = mkstemp(temporary);
  if (descriptor < 0) return nq_fail_file(message, NQ_ERROR_JOURNAL, "write beside", rewrite->path);
  FILE *file = fdopen(descriptor, "w");
  nq_status status = file ? write_lines(file, records, rewrite, batch) : NQ_ERROR_MEMORY;
  if (status == NQ_ERROR_IO) nq_fail_io(message, "write", rewrite->path);
  if ((file ? fclose(file) : close(descriptor)) != 0 && status == NQ_OK)
    status = nq_fail_io(message, "write", rewrite->path);
  if (status == NQ_OK) status = move_into_place(temporary, rewrite, message);
  if (status != NQ_OK) (void)unlink(temporary);
  return status;
}

nq_status nq_rewrite_journal(const nq_records *records, const nq_rewrite *rewrite, char *message) {
  const size_t size = strlen(rewrite->path) + sizeof ".XXXXXX";
  char *temporary = malloc(size);
  nq_record *batch = malloc(BATCH * sizeof *batch);
  nq_status status = NQ_ERROR_MEMORY;
  if (temporary && batch) {
    (void)snprintf(temporary, size, "%s.XXXXXX", rewrite->path);
    status = replace(records, rewrite, batch, temporary, message);
  }
  free(temporary);
  free(batch);
  return status;
}
