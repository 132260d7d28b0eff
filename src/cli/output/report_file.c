#include "cli/output/report_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/exit_status.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "platform/files.h"

static FILE *diverted;

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static bool cannot_write(const char *path) {
  complain("cannot write %s: %s", path, strerror(errno));
  return false;
}

/* A run may have just made its journal, so even an empty file is kept if it is locked. */
static bool may_replace(const char *path) {
  nq_file_info about;
  if (!nq_examine(path, &about) || !about.is_regular) return true;
  char start[64] = "";
  FILE *file = nq_open_to_read(path);
  if (!file) return cannot_write(path);
  const bool is_free = !nq_is_locked(file) && nq_read_some(file, start, sizeof start - 1) >= 0;
  (void)fclose(file);
  if (is_free && (about.size == 0 || starts_with(start, AUDIT_START) ||
                  starts_with(start, SVG_START) || starts_with(start, TIMELINE_START)))
    return true;
  complain("%s is not an earlier report or plot, so it will not be replaced; name another file",
           path);
  return false;
}

/* It leaves the file as it was. Opening a pipe or a device could disturb it. */
static bool can_write(const char *path) {
  nq_file_info about;
  if (nq_examine(path, &about) && !about.is_regular && !about.is_folder) return true;
  const bool is_new = !nq_name_is_taken(path);
  FILE *file = nq_open_lockable(path, is_new ? NQ_ONLY_NEW : NQ_NEW_OR_OLD);
  if (!file) return cannot_write(path);
  if (is_new) nq_remove(&file, path);
  (void)nq_close_lockable(file);
  return true;
}

int check_report_file(const char *path) {
  if (!may_replace(path)) return EXIT_USAGE;
  return can_write(path) ? EXIT_SUCCESS : EXIT_SYSTEM;
}

bool begin_file(const char *path) {
  if (!may_replace(path)) return false;
  diverted = nq_open_to_write(path);
  print_to(diverted);
  return diverted || cannot_write(path);
}

bool end_file(const char *path) {
  const bool written = !ferror(diverted);
  const bool closed = fclose(diverted) == 0;
  print_to(NULL);
  return (written && closed) || cannot_write(path);
}
