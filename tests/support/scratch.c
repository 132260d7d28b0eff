#include "scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/files.h"
#include "system.h"
#include "testing.h"

char scratch_root[256];

int make_scratch(void **state) {
  (void)state;
  set_variable("OMP_NUM_THREADS", NULL);
  return make_temporary_folder(scratch_root, sizeof scratch_root) ? 0 : -1;
}

int remove_scratch(void **state) {
  (void)state;
  return remove_tree(scratch_root) ? 0 : -1;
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
    make_folder(path);
    *slash = '/';
  }
  FILE *file = nq_open_to_write(path);
  assert_non_null(file);
  assert_int_equal(fwrite(bytes, 1, length, file), length);
  assert_int_equal(fclose(file), 0);
  return path;
}

size_t read_file(const char *path, char *bytes, size_t size) {
  FILE *file = nq_open_to_read(path);
  assert_non_null(file);
  size_t length = fread(bytes, 1, size - 1, file);
  assert_true(feof(file));
  assert_int_equal(fclose(file), 0);
  bytes[length] = '\0';
  return length;
}
