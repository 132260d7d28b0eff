#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include "system.h"

void set_variable(const char *name, const char *value) {
  _putenv_s(name, value ? value : "");
}

bool make_temporary_folder(char *path, size_t size) {
  (void)snprintf(path, size, "%s\\nqueens-%lu", getenv("TEMP"), GetCurrentProcessId());
  (void)remove_tree(path);
  return CreateDirectoryA(path, NULL);
}

void make_folder(const char *path) {
  CreateDirectoryA(path, NULL);
}

bool remove_tree(const char *path) {
  char paths[MAX_PATH + 1] = ""; /* a list, which ends with an empty one */
  (void)snprintf(paths, MAX_PATH, "%s", path);
  return SHFileOperationA(
             &(SHFILEOPSTRUCTA){.wFunc = FO_DELETE, .pFrom = paths, .fFlags = FOF_NO_UI}) == 0;
}
