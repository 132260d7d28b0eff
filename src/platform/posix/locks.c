#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "platform/files.h"

/* The newer kind of lock belongs to the open file, and not to the process. The headers of
 * glibc 2.17 do not name it. */
#ifdef F_OFD_SETLK
enum { GET_LOCK = F_OFD_GETLK, SET_LOCK = F_OFD_SETLK };
#elif defined(__linux__)
enum { GET_LOCK = 36, SET_LOCK = 37 };
#else
enum { GET_LOCK = F_GETLK, SET_LOCK = F_SETLK };
#endif

/* Linux before 3.15, as in the first releases of RHEL 7, has only the older kind. */
static bool control_lock(FILE *file, int command, struct flock *lock) {
  return fcntl(fileno(file), command, lock) == 0 ||
         (errno == EINVAL &&
          fcntl(fileno(file), command == SET_LOCK ? F_SETLK : F_GETLK, lock) == 0);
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

FILE *nq_open_lockable(const char *path, nq_creation creation) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_for_forks);
  locked_file *entry = malloc(sizeof *entry);
  if (!entry) return errno = ENOMEM, NULL;
  lock_list();
  const int exclusive = creation == NQ_ONLY_NEW ? O_EXCL : 0;
  const int descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | exclusive, 0666);
  FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "r+");
  const int error = descriptor < 0 ? errno : ENOMEM;
  if (file) {
    *entry = (locked_file){locked_files, descriptor};
    locked_files = entry;
  } else {
    if (descriptor >= 0) close(descriptor);
    free(entry);
    errno = error;
  }
  unlock_list();
  return file;
}

bool nq_close_lockable(FILE *file) {
  if (!file) return true;
  lock_list();
  locked_file **link = &locked_files;
  while ((*link)->descriptor != fileno(file)) link = &(*link)->next;
  locked_file *entry = *link;
  *link = entry->next;
  /* A child that has not run yet still shares the lock, so closing alone would not end it. */
  (void)control_lock(file, SET_LOCK, &(struct flock){.l_type = F_UNLCK});
  const bool closed = fclose(file) == 0;
  unlock_list();
  free(entry);
  return closed;
}

bool nq_lock(FILE *lockable) {
  if (control_lock(lockable, SET_LOCK, &(struct flock){.l_type = F_WRLCK})) return true;
  if (errno == EACCES) errno = EAGAIN;
  return false;
}

bool nq_is_locked(FILE *file) {
  struct flock whole_file = {.l_type = F_RDLCK};
  return control_lock(file, GET_LOCK, &whole_file) && whole_file.l_type != F_UNLCK;
}
