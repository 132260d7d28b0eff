#include "cli/output/terminal.h"

#include <stdlib.h>
#include <string.h>

#include "platform/console.h"

bool takes_escapes(FILE *stream) {
  const char *term = getenv("TERM");
  return console_takes_escapes(stream) && !(term && strcmp(term, "dumb") == 0);
}

bool shows_colour(FILE *stream) {
  const char *no_colour = getenv("NO_COLOR");
  return takes_escapes(stream) && !(no_colour && *no_colour);
}
