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
  if (x->date != y->date) return x->date < y->date ? -1 : 1;
  return (x->chunk > y->chunk) - (x->chunk < y->chunk);
}

/* Neighbouring chunks belong to different shards. Sorting each batch saves most writer lines. */
enum { BATCH = 1 << 15 };

static bool write_batch(FILE *file, const nq_records *records, nq_record *batch, size_t count) {
  char line[NQ_LINE_SIZE];
  const uint32_t seed = nq_header_seed(&records->header);
  qsort(batch, count, sizeof *batch, compare_by_writer);
  for (size_t i = 0; i < count; i++) {
    const nq_writer *writer = &records->contributors[batch[i].writer].writer;
    if (((i == 0 || batch[i].writer != batch[i - 1].writer || batch[i].date != batch[i - 1].date) &&
         fwrite(line, nq_format_writer(line, seed, writer, batch[i].date), 1, file) != 1) ||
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
    for (; count + NQ_MOST_RECORDS <= BATCH && nq_records_next(records, chunk, &batch[count]);
         done++) {
      chunk = batch[count].chunk + 1;
      count += nq_records_of(records, chunk - 1, &batch[count]);
    }
    if (!write_batch(file, records, batch, count)) return NQ_ERROR_IO;
    if (rewrite->should_stop((double)done / (double)records->count, rewrite->context))
      return NQ_STOPPED;
  }
  /* A writer may have been seen after its last record. */
  const uint32_t seed = nq_header_seed(&records->header);
  for (size_t i = 0; i < records->contributor_count; i++) {
    const nq_contributor *by = &records->contributors[i];
    if (by->last_seen > by->last_recorded &&
        fwrite(line, nq_format_writer(line, seed, &by->writer, by->last_seen), 1, file) != 1)
      return NQ_ERROR_IO;
  }
  return fflush(file) == 0 && nq_sync(file) ? NQ_OK : NQ_ERROR_IO;
}

/* A new name is claimed only now, so that an earlier end leaves no empty file. */
static nq_status claim(const char *path, FILE **claimed, char *message) {
  nq_file_info old;
  const nq_status status = nq_open_locked(path, NQ_NEW_OR_OLD, claimed, message);
  if (status == NQ_OK && nq_examine_open(*claimed, &old) && old.size > 0)
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s was begun by another run meanwhile", path);
  return status;
}

static bool is_being_written(const char *path) {
  nq_file_info about;
  FILE *file = nq_examine(path, &about) && about.is_regular ? nq_open_to_read(path) : NULL;
  const bool locked = file && nq_is_locked(file);
  if (file) (void)fclose(file);
  return locked;
}

/* The draft always has the same name, so that the next merge clears away what a killed one left.
 * Only that name is removed, and the draft is a new file, since the old one may be a link to
 * anything. Its lock keeps two merges apart. */
static nq_status open_draft(const char *draft, FILE **file, char *message) {
  if (is_being_written(draft))
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s is being written by another run; wait for it",
                   draft);
  nq_remove(file, draft);
  return nq_open_locked(draft, NQ_ONLY_NEW, file, message);
}

static bool has_name(FILE *file, const char *path) {
  nq_file_info opened;
  nq_file_info named;
  return nq_examine_open(file, &opened) && nq_examine(path, &named) &&
         nq_same_file(&opened, &named);
}

static nq_status replace(const nq_records *records, const nq_rewrite *rewrite, const char *target,
                         const char *draft, nq_record *batch, char *message) {
  if (rewrite->should_stop(0, rewrite->context)) return NQ_STOPPED;
  FILE *file = NULL;
  nq_status status = open_draft(draft, &file, message);
  if (status != NQ_OK) return status;
  status = write_lines(file, records, rewrite, batch);
  if (status == NQ_ERROR_IO) nq_fail_io(message, "write", rewrite->path);
  if (!has_name(file, draft)) {
    (void)nq_close_lockable(file);
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s was taken by another run meanwhile", draft);
  }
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
