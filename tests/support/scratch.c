#include "scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "testing.h"

char scratch_root[256];

int make_scratch(void **state) {
  (void)state;
  unsetenv("OMP_NUM_THREADS");
  const char *temporary = getenv("TMPDIR");
  (void)snprintf(scratch_root, sizeof scratch_root, "%s/nqueens-XXXXXX",
                 temporary ? temporary : "/tmp");
  return mkdtemp(scratch_root) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *where) {
  (void)status;
  (void)type;
  (void)where;
  return remove(path);
}

int remove_scratch(void **state) {
  (void)state;
  return nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static char *new_path(const char *name) {
  static char paths[8][512];
  static int next;
  char *path = paths[next++ % 8];
  (void)snprintf(path, sizeof paths[0], "%s/%s", scratch_root, name);
  return path;
}

const char *scratch_path(const char *name) {
  return new_path(name);
}

const char *write_scratch_file(const char *name, const char *bytes, size_t length) {
  char *path = new_path(name);
  for (char *slash = strchr(path + strlen(scratch_root), '/'); slash;
       slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, 0700);
    *slash = '/';
  }
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  assert_int_equal(fwrite(bytes, 1, length, file), length);
  assert_int_equal(fclose(file), 0);
  return path;
}

size_t read_file(const char *path, char *bytes, size_t size) {
  FILE *file = fopen(path, "r");
  assert_non_null(file);
  size_t length = fread(bytes, 1, size - 1, file);
  assert_true(feof(file));
  assert_int_equal(fclose(file), 0);
  bytes[length] = '\0';
  return length;
}
