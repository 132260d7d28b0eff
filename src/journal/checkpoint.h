/* The journal that a run appends to. */
#ifndef NQ_JOURNAL_CHECKPOINT_H
#define NQ_JOURNAL_CHECKPOINT_H

#include "journal/ledger.h"

typedef struct nq_checkpoint nq_checkpoint;

/* The split in its header, or 0. Whatever is wrong with the file, opening it will tell. */
int nq_checkpoint_split(const char *path);

/* Locks the file, and reads and settles what it holds into `ledger`, which has the header to insist
 * on. A file that is refused is left as it was. `path` must outlive the result. */
nq_status nq_checkpoint_open(nq_checkpoint **checkpoint, const char *path, nq_ledger *ledger,
                             char *message);

/* Any thread may call these. A record reaches the system at once, and so survives a kill. After a
 * failure nothing more is written, so the damage is at most a torn last line. */
nq_status nq_checkpoint_append(nq_checkpoint *checkpoint, const nq_writer *writer,
                               const nq_record *record);
/* Forces records to the disk, if the last time was some seconds ago. */
void nq_checkpoint_sync(nq_checkpoint *checkpoint);

/* Once the workers have ended: how many records were appended. Adds their times to *seconds. */
uint64_t nq_checkpoint_added(const nq_checkpoint *checkpoint, double *seconds);

/* Returns the first failure since it was opened. NULL is allowed. */
nq_status nq_checkpoint_close(nq_checkpoint *checkpoint, char *message);

#endif
