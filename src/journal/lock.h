#ifndef NQ_JOURNAL_LOCK_H
#define NQ_JOURNAL_LOCK_H

#include <stdbool.h>
#include <stdio.h>

#include "nqueens.h"

/* Opens a journal for reading and appending, creating it empty if need be, and takes its lock. The
 * lock works on NFS, ends with the file or the process, and does not hinder readers. */
nq_status nq_open_locked(const char *path, FILE **file, char *message);
/* False, with errno set, if closing failed. NULL is allowed. */
bool nq_close_locked(FILE *file);

/* Whether some run has that lock on the file. */
bool nq_is_locked(FILE *file);

/* Makes a new or renamed file's name survive a power cut, where the file system can. */
void nq_sync_folder_of(const char *path);

#endif
