#include "journal/checkpoint.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/failure.h"
#include "journal/lock.h"
#include "platform/bits.h"
#include "platform/clock.h"

static const double sync_interval = 2;

struct nq_checkpoint {
  const char *path;
  FILE *file; /* read through the stream, then written past its buffer */
  bool is_new, has_header, is_resumed, is_optional;
  nq_header header;
  uint32_t seed;
  atomic_int error; /* the first errno */
  atomic_bool lost; /* its name no longer leads to what was written */
  atomic_bool unsynced;
  _Atomic double next_sync;
  pthread_mutex_t lock;  /* guards writing, and the rest */
  nq_writer writer;      /* the last */
  nq_date opened, dated; /* when the run began, and the date on that writer's line */
  uint64_t bytes;        /* that the file should have */
  uint64_t added;
  double added_seconds;
};

static void note_error(nq_checkpoint *checkpoint) {
  int none = 0;
  atomic_compare_exchange_strong(&checkpoint->error, &none, errno ? errno : EIO);
}

static void write_line(nq_checkpoint *checkpoint, const char *line, size_t length) {
  if (checkpoint->error) return;
  if (!nq_write_through(checkpoint->file, line, length)) note_error(checkpoint);
  checkpoint->bytes += length;
  checkpoint->unsynced = true;
}

static void sync_now(nq_checkpoint *checkpoint) {
  if (atomic_exchange(&checkpoint->unsynced, false) && !nq_sync(checkpoint->file))
    note_error(checkpoint);
  checkpoint->next_sync = nq_wall_seconds() + sync_interval;
}

/* Drops a torn last line, and writes the header if there is none. */
static void make_appendable(nq_checkpoint *checkpoint, const nq_records *records,
                            uint64_t whole_bytes) {
  if ((whole_bytes == 0 || records->torn_lines > 0) && !nq_truncate(checkpoint->file, whole_bytes))
    note_error(checkpoint);
  if (whole_bytes > 0) return;
  char line[NQ_LINE_SIZE];
  write_line(checkpoint, line, nq_format_header(line, &records->header));
  sync_now(checkpoint);
  nq_sync_folder_of(checkpoint->path);
}

nq_status nq_checkpoint_open(nq_checkpoint **checkpoint, const char *path, bool is_optional,
                             char *message) {
  nq_checkpoint *opened = malloc(sizeof *opened);
  *checkpoint = NULL;
  if (!opened) return NQ_ERROR_MEMORY;
  *opened = (nq_checkpoint){.path = path,
                            .is_optional = is_optional,
                            .opened = (nq_date)time(NULL),
                            .is_new = !nq_name_is_taken(path),
                            .lock = PTHREAD_MUTEX_INITIALIZER};
  const nq_status status = nq_open_locked(path, NQ_NEW_OR_OLD, &opened->file, message);
  if (status != NQ_OK) {
    free(opened);
    return status;
  }
  opened->has_header = nq_read_header(opened->file, &opened->header);
  *checkpoint = opened;
  return NQ_OK;
}

const nq_problem *nq_checkpoint_problem(const nq_checkpoint *checkpoint) {
  return checkpoint && checkpoint->has_header ? &checkpoint->header.problem : NULL;
}

nq_status nq_checkpoint_resume(nq_checkpoint *checkpoint, nq_source source, nq_records *records,
                               char *message) {
  source.file = checkpoint->file;
  if (!nq_rewind(source.file)) return nq_fail_io(message, "read", checkpoint->path);
  const nq_status status = nq_read_journal(records, &source, message);
  if (status != NQ_OK) return status;
  checkpoint->is_resumed = true;
  checkpoint->bytes = source.whole_bytes;
  checkpoint->seed = nq_header_seed(&records->header);
  make_appendable(checkpoint, records, source.whole_bytes);
  return checkpoint->error ? NQ_ERROR_IO : NQ_OK;
}

static void write_writer(nq_checkpoint *checkpoint, const nq_writer *writer) {
  char line[NQ_LINE_SIZE];
  checkpoint->writer = *writer;
  checkpoint->dated = (nq_date)time(NULL);
  write_line(checkpoint, line, nq_format_writer(line, checkpoint->seed, writer, checkpoint->dated));
}

/* Dates grow rarer as a run goes on, so that they add little to a journal of weeks. */
static bool date_is_due(const nq_checkpoint *checkpoint) {
  enum { LEAST_SECONDS = 10, MOST_SECONDS = 300 };
  const nq_date age = checkpoint->dated - checkpoint->opened;
  return (nq_date)time(NULL) - checkpoint->dated >=
         NQ_MIN(LEAST_SECONDS + age / 4, (nq_date)MOST_SECONDS);
}

nq_status nq_checkpoint_append(nq_checkpoint *checkpoint, const nq_writer *writer,
                               const nq_record *record) {
  char line[NQ_LINE_SIZE];
  pthread_mutex_lock(&checkpoint->lock);
  if (strcmp(writer->text, checkpoint->writer.text) != 0 || date_is_due(checkpoint))
    write_writer(checkpoint, writer);
  write_line(checkpoint, line, nq_format_record(line, checkpoint->seed, record));
  if (!checkpoint->error) {
    checkpoint->added++;
    checkpoint->added_seconds += record->seconds;
  }
  pthread_mutex_unlock(&checkpoint->lock);
  return checkpoint->error && !checkpoint->is_optional ? NQ_ERROR_IO : NQ_OK;
}

static void check_in_place(nq_checkpoint *checkpoint) {
  nq_file_info opened;
  nq_file_info named;
  pthread_mutex_lock(&checkpoint->lock);
  if (!checkpoint->error && nq_examine_open(checkpoint->file, &opened) &&
      (!nq_examine(checkpoint->path, &named) || !nq_same_file(&named, &opened) ||
       opened.size != checkpoint->bytes)) {
    checkpoint->lost = true;
    note_error(checkpoint);
  }
  pthread_mutex_unlock(&checkpoint->lock);
}

bool nq_checkpoint_maintain(nq_checkpoint *checkpoint, const nq_writer *alive) {
  pthread_mutex_lock(&checkpoint->lock);
  if (alive && checkpoint->dated && date_is_due(checkpoint)) write_writer(checkpoint, alive);
  pthread_mutex_unlock(&checkpoint->lock);
  check_in_place(checkpoint);
  if (nq_wall_seconds() >= checkpoint->next_sync) sync_now(checkpoint);
  return !checkpoint->error || checkpoint->is_optional;
}

uint64_t nq_checkpoint_added(const nq_checkpoint *checkpoint, double *seconds) {
  *seconds += checkpoint->added_seconds;
  return checkpoint->added;
}

nq_status nq_checkpoint_close(nq_checkpoint *checkpoint, char *message) {
  if (!checkpoint) return NQ_OK;
  sync_now(checkpoint);
  nq_file_info about;
  if (checkpoint->is_resumed)
    check_in_place(checkpoint);
  else if (checkpoint->is_new && nq_examine_open(checkpoint->file, &about) && about.size == 0)
    nq_remove(&checkpoint->file, checkpoint->path);
  if (!nq_close_lockable(checkpoint->file)) note_error(checkpoint);
  errno = checkpoint->error;
  nq_status status = errno ? nq_fail_io(message, "write", checkpoint->path) : NQ_OK;
  if (checkpoint->lost)
    nq_fail(message, status,
            "%s was removed, replaced or changed during the run, so this run's records may be lost",
            checkpoint->path);
  pthread_mutex_destroy(&checkpoint->lock);
  free(checkpoint);
  return status;
}
