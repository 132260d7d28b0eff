#include "journal/rewrite.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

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
  return fflush(file) == 0 && nq_sync(file) ? NQ_OK : NQ_ERROR_IO;
}

/* A new name is claimed only now, so that an earlier end leaves no empty file. */
static nq_status claim(const char *path, FILE **claimed, char *message) {
  nq_file_info old;
  const nq_status status = nq_open_locked(path, claimed, message);
  if (status == NQ_OK && nq_examine_open(*claimed, &old) && old.size > 0)
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s was begun by another run meanwhile", path);
  return status;
}

/* The draft always has the same name, so that one which a killed merge left is used up by the next.
 * Its lock keeps two merges apart. */
static nq_status replace(const nq_records *records, const nq_rewrite *rewrite, const char *target,
                         const char *draft, nq_record *batch, char *message) {
  if (rewrite->should_stop(0, rewrite->context)) return NQ_STOPPED;
  FILE *file = NULL;
  nq_status status = nq_open_locked(draft, &file, message);
  if (status != NQ_OK) return status;
  status = nq_truncate(file, 0) ? write_lines(file, records, rewrite, batch) : NQ_ERROR_IO;
  if (status == NQ_ERROR_IO) nq_fail_io(message, "write", rewrite->path);
  if (status == NQ_OK && !*rewrite->locked) status = claim(target, rewrite->locked, message);
  if (status == NQ_OK && !nq_replace(&file, draft, rewrite->locked, target))
    status = nq_fail_io(message, "replace", rewrite->path);
  if (status == NQ_OK)
    nq_sync_folder_of(target);
  else
    nq_remove(&file, draft);
  (void)nq_close_lockable(file);
  return status;
}

nq_status nq_rewrite_journal(const nq_records *records, const nq_rewrite *rewrite, char *message) {
  /* A symbolic link stays, and what it leads to is replaced. */
  char *resolved = *rewrite->locked ? nq_resolve(rewrite->path) : NULL;
  if (*rewrite->locked && !resolved)
    return errno == ENOMEM ? NQ_ERROR_MEMORY : nq_fail_io(message, "follow", rewrite->path);
  const char *target = resolved ? resolved : rewrite->path;
  const char *name = nq_base_name(target);
  const size_t size = strlen(target) + sizeof "..merging";
  char *draft = malloc(size);
  nq_record *batch = malloc(BATCH * sizeof *batch);
  nq_status status = NQ_ERROR_MEMORY;
  if (draft && batch) {
    (void)snprintf(draft, size, "%.*s.%s.merging", (int)(name - target), target, name);
    status = replace(records, rewrite, target, draft, batch, message);
  }
  free(resolved);
  free(draft);
  free(batch);
  return status;
}
