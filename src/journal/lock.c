#include "journal/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/failure.h"

/* The newer kind belongs to the open file, so it also keeps out another thread of this process. */
#ifdef F_OFD_SETLK
#define SET_LOCK F_OFD_SETLK
#else
#define SET_LOCK F_SETLK
#endif

static nq_status lock(int descriptor, const char *path, char *message) {
  struct stat opened;
  struct stat named;
  if (fstat(descriptor, &opened) != 0) return nq_fail_io(message, "examine", path);
  if (!S_ISREG(opened.st_mode))
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s is not a regular file", path);
  struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
  int locked = fcntl(descriptor, SET_LOCK, &whole_file);
  if (locked != 0 && errno != EAGAIN && errno != EACCES) return nq_fail_io(message, "lock", path);
  /* A merge may have replaced the file between the open and the lock. */
  if (locked != 0 || stat(path, &named) != 0 || named.st_ino != opened.st_ino)
    return nq_fail(message, NQ_ERROR_JOURNAL,
                   "%s is being written by another run; wait for it, or use another file", path);
  return NQ_OK;
}

nq_status nq_open_locked(const char *path, FILE **file, char *message) {
  *file = NULL;
  int descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (descriptor < 0) return nq_fail_file(message, NQ_ERROR_JOURNAL, "open", path);
  nq_status status = lock(descriptor, path, message);
  if (status == NQ_OK) *file = fdopen(descriptor, "r");
  if (*file) return NQ_OK;
  close(descriptor);
  return status == NQ_OK ? NQ_ERROR_MEMORY : status;
}

void nq_sync_folder_of(const char *path) {
  const char *slash = strrchr(path, '/');
  char *folder = slash ? strndup(path, slash - path + 1) : strdup(".");
  int descriptor = folder ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
  free(folder);
  if (descriptor < 0) return;
  (void)fsync(descriptor);
  close(descriptor);
}
