/* The journal that a run appends to. */
#ifndef NQ_JOURNAL_CHECKPOINT_H
#define NQ_JOURNAL_CHECKPOINT_H

#include "journal/reader.h"

typedef struct nq_checkpoint nq_checkpoint;

/* Locks the file, and makes it if need be. The path must outlive the result. If it `is_optional`, a
 * failure to append does not stop the run, and only closing tells of it. */
nq_status nq_checkpoint_open(nq_checkpoint **checkpoint, const char *path, bool is_optional,
                             char *message);

/* NULL unless there is a checkpoint with a sound header. Resuming tells what else is wrong. */
const nq_problem *nq_checkpoint_problem(const nq_checkpoint *checkpoint);

/* Reads the records into `records`, which has the header to insist on, and gets ready to append. A
 * file that is refused is left as it was. */
nq_status nq_checkpoint_resume(nq_checkpoint *checkpoint, nq_source source, nq_records *records,
                               char *message);

/* Any thread may call these. A record reaches the system at once, and so survives a kill. After a
 * failure nothing more is written, so the damage is at most a torn last line. */
nq_status nq_checkpoint_append(nq_checkpoint *checkpoint, const nq_writer *writer,
                               const nq_record *record);
/* Forces records to the disk, if the last time was some seconds ago. False after any failure, or if
 * the file was removed or replaced. Now and then it also dates a line for the writer that is
 * `alive`, which tells a slow machine from a dead one. That may be NULL. */
bool nq_checkpoint_maintain(nq_checkpoint *checkpoint, const nq_writer *alive);

/* Once the workers have ended: how many records were appended. Adds their times to *seconds. */
uint64_t nq_checkpoint_added(const nq_checkpoint *checkpoint, double *seconds);

/* Returns the first failure since it was opened. It removes a file that it made and never resumed.
 * NULL is allowed. */
nq_status nq_checkpoint_close(nq_checkpoint *checkpoint, char *message);

#endif
