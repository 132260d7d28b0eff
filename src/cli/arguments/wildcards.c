#include "cli/arguments/wildcards.h"

#include <stdlib.h>
#include <string.h>

#include "platform/files.h"

static char **paths;
static int count;

static void add_path(const char *path, void *whole) {
  char **longer = (char **)realloc((void *)paths, (count + 1) * sizeof *paths);
  if (longer) paths = longer;
  if (longer && (paths[count] = strdup(path)))
    count++;
  else
    *(bool *)whole = false;
}

bool expand_wildcards(arguments *arguments) {
  bool whole = true;
  for (int i = 0; i < arguments->operand_count; i++) {
    const char *operand = arguments->operands[i];
    const int earlier = count;
    if (strpbrk(operand, "*?")) nq_for_each_match(operand, add_path, &whole);
    if (count == earlier) add_path(operand, &whole);
  }
  arguments->operands = (const char *const *)paths;
  arguments->operand_count = count;
  return whole;
}
