#ifndef NQ_JOURNAL_LOCK_H
#define NQ_JOURNAL_LOCK_H

#include "nqueens.h"
#include "platform/files.h"

/* Opens a journal with nq_open_lockable, and takes its lock. */
nq_status nq_open_locked(const char *path, nq_creation creation, FILE **file, char *message);

#endif
