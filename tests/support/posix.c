#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "system.h"

void set_variable(const char *name, const char *value) {
  if (value)
    setenv(name, value, 1);
  else
    unsetenv(name);
}

bool make_temporary_folder(char *path, size_t size) {
  const char *temporary = getenv("TMPDIR");
  (void)snprintf(path, size, "%s/nqueens-XXXXXX", temporary ? temporary : "/tmp");
  return mkdtemp(path) != NULL;
}

void make_folder(const char *path) {
  mkdir(path, 0700);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *where) {
  (void)status, (void)type, (void)where;
  return remove(path);
}

bool remove_tree(const char *path) {
  return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0;
}
