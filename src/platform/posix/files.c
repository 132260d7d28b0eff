#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool describe(int failure, const struct stat *about, nq_file_info *info) {
  if (failure) return false;
  *info = (nq_file_info){about->st_dev, about->st_ino, about->st_size, S_ISREG(about->st_mode),
                         S_ISDIR(about->st_mode)};
  return true;
}

bool nq_examine(const char *path, nq_file_info *info) {
  struct stat about;
  return describe(stat(path, &about), &about, info);
}

bool nq_examine_open(FILE *file, nq_file_info *info) {
  struct stat about;
  return describe(fstat(fileno(file), &about), &about, info);
}

bool nq_name_is_taken(const char *path) {
  return lstat(path, &(struct stat){0}) == 0;
}

const char *nq_base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

char *nq_resolve(const char *path) {
  char resolved[PATH_MAX];
  return realpath(path, resolved) ? strdup(resolved) : NULL;
}

void nq_for_each_match(const char *pattern, void (*visit)(const char *path, void *user),
                       void *user) {
  glob_t paths = {0};
  if (glob(pattern, 0, NULL, &paths) == 0)
    for (size_t i = 0; i < paths.gl_pathc; i++) visit(paths.gl_pathv[i], user);
  globfree(&paths);
}

bool nq_make_folders_for(const char *path) {
  char *copy = strdup(path);
  bool made = copy != NULL;
  for (char *slash = copy; made && (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    made = nq_name_is_taken(copy) || mkdir(copy, 0700) == 0 || errno == EEXIST;
  }
  free(copy);
  return made;
}

FILE *nq_open_to_read(const char *path) {
#ifdef __linux__
  /* Elsewhere, poll takes a pipe that has not had a writer yet for one that has ended. */
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "r");
  if (!file && descriptor >= 0) close(descriptor), errno = ENOMEM;
  return file;
#else
  return fopen(path, "re");
#endif
}

FILE *nq_open_to_write(const char *path) {
  return fopen(path, "we");
}

FILE *nq_standard_input(void) {
  return stdin;
}

bool nq_wait_for_input(FILE *file) {
  const int ready = poll(&(struct pollfd){.fd = fileno(file), .events = POLLIN}, 1, 100);
  return ready > 0 || (ready < 0 && errno != EINTR);
}

bool nq_rewind(FILE *file) {
  return lseek(fileno(file), 0, SEEK_SET) == 0;
}

ptrdiff_t nq_read_some(FILE *file, char *bytes, size_t most) {
  return read(fileno(file), bytes, most);
}

bool nq_write_through(FILE *file, const char *bytes, size_t size) {
  while (size > 0) {
    const ssize_t written = write(fileno(file), bytes, size);
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) return false;
    bytes += written;
    size -= written;
  }
  return true;
}

bool nq_truncate(FILE *file, uint64_t size) {
  return ftruncate(fileno(file), (off_t)size) == 0;
}

bool nq_sync(FILE *file) {
#ifdef F_FULLFSYNC
  /* On macOS, fsync leaves the data in the drive's cache. Network drives refuse this call. */
  if (fcntl(fileno(file), F_FULLFSYNC) == 0) return true;
#endif
  return fsync(fileno(file)) == 0;
}

void nq_sync_folder_of(const char *path) {
  const size_t length = nq_base_name(path) - path;
  char *folder = length ? strndup(path, length) : strdup(".");
  const int descriptor = folder ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
  free(folder);
  if (descriptor < 0) return;
  (void)fsync(descriptor);
  close(descriptor);
}

void nq_remove(FILE **file, const char *path) {
  (void)file;
  (void)unlink(path);
}

bool nq_replace(FILE **draft, const char *draft_path, FILE **file, const char *path) {
  struct stat old;
  if (fstat(fileno(*file), &old) == 0) (void)fchmod(fileno(*draft), old.st_mode & 0666);
  return rename(draft_path, path) == 0;
}
