#include "journal/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/failure.h"

/* The newer kind belongs to the open file, so it also keeps out another thread of this process. */
#ifdef F_OFD_SETLK
#define SET_LOCK F_OFD_SETLK
#define GET_LOCK F_OFD_GETLK
#else
#define SET_LOCK F_SETLK
#define GET_LOCK F_GETLK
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

/* A forked child shares such a lock, and would keep it for as long as it lives. So the locked files
 * are listed, and a child lets go of them at once. */
typedef struct locked_file {
  struct locked_file *next;
  int descriptor;
} locked_file;

static locked_file *locked_files;
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;

static void lock_list(void) {
  pthread_mutex_lock(&list_lock);
}

static void unlock_list(void) {
  pthread_mutex_unlock(&list_lock);
}

/* Each number stays taken, by something that cannot be written, in case the child goes on with the
 * call that opened it. */
static void let_go_in_child(void) {
  for (const locked_file *f = locked_files; f; f = f->next) {
    close(f->descriptor);
    const int other = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (other < 0 || other == f->descriptor) continue;
    (void)fcntl(other, F_DUPFD_CLOEXEC, f->descriptor);
    close(other);
  }
  unlock_list();
}

static void watch_for_forks(void) {
  (void)pthread_atfork(lock_list, unlock_list, let_go_in_child);
}

nq_status nq_open_locked(const char *path, FILE **file, char *message) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_for_forks);
  *file = NULL;
  locked_file *entry = malloc(sizeof *entry);
  if (!entry) return NQ_ERROR_MEMORY;
  lock_list();
  const int descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  nq_status status = descriptor < 0 ? nq_fail_file(message, NQ_ERROR_JOURNAL, "open", path)
                                    : lock(descriptor, path, message);
  if (status == NQ_OK && !(*file = fdopen(descriptor, "r+"))) status = NQ_ERROR_MEMORY;
  if (status == NQ_OK) {
    *entry = (locked_file){locked_files, descriptor};
    locked_files = entry;
  } else {
    if (descriptor >= 0) close(descriptor);
    free(entry);
  }
  unlock_list();
  return status;
}

bool nq_close_locked(FILE *file) {
  if (!file) return true;
  lock_list();
  locked_file **link = &locked_files;
  while ((*link)->descriptor != fileno(file)) link = &(*link)->next;
  locked_file *entry = *link;
  *link = entry->next;
  /* A child that has not run yet still shares the lock, so closing alone would not end it. */
  (void)fcntl(entry->descriptor, SET_LOCK, &(struct flock){.l_type = F_UNLCK});
  const bool closed = fclose(file) == 0;
  unlock_list();
  free(entry);
  return closed;
}

bool nq_is_locked(FILE *file) {
  struct flock whole_file = {.l_type = F_RDLCK};
  return fcntl(fileno(file), GET_LOCK, &whole_file) == 0 && whole_file.l_type != F_UNLCK;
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
