#include "cli/output/report_file.h"

#include <errno.h>
#include <string.h>

#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "platform/files.h"

static FILE *diverted;

bool may_replace(const char *path) {
  if (!nq_is_journal(path)) return true;
  complain("a report or a picture would overwrite the journal %s; name another file", path);
  return false;
}

bool begin_file(const char *path) {
  if (!may_replace(path)) return false;
  diverted = nq_open_to_write(path);
  if (!diverted) complain("cannot write %s: %s", path, strerror(errno));
  print_to(diverted);
  return diverted != NULL;
}

bool end_file(const char *path) {
  const bool written = !ferror(diverted);
  const bool closed = fclose(diverted) == 0;
  print_to(NULL);
  if (!written || !closed) complain("cannot write %s: %s", path, strerror(errno));
  return written && closed;
}
