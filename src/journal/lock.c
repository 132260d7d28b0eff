#include "journal/lock.h"

#include <errno.h>

#include "core/failure.h"

static nq_status lock(FILE *file, const char *path, char *message) {
  nq_file_info opened;
  nq_file_info named;
  if (!nq_examine_open(file, &opened)) return nq_fail_io(message, "examine", path);
  if (!opened.is_regular)
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s is not a regular file", path);
  const bool locked = nq_lock(file);
  if (!locked && errno != EAGAIN) return nq_fail_io(message, "lock", path);
  /* A merge may have replaced the file between the open and the lock. */
  if (!locked || !nq_examine(path, &named) || !nq_same_file(&named, &opened))
    return nq_fail(message, NQ_ERROR_JOURNAL,
                   "%s is being written by another run; wait for it, or use another file", path);
  return NQ_OK;
}

nq_status nq_open_locked(const char *path, nq_creation creation, FILE **file, char *message) {
  *file = nq_open_lockable(path, creation);
  if (!*file)
    return errno == ENOMEM ? NQ_ERROR_MEMORY
                           : nq_fail_file(message, NQ_ERROR_JOURNAL, "open", path);
  const nq_status status = lock(*file, path, message);
  if (status == NQ_OK) return NQ_OK;
  (void)nq_close_lockable(*file);
  *file = NULL;
  return status;
}
