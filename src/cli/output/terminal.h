#ifndef NQ_CLI_OUTPUT_TERMINAL_H
#define NQ_CLI_OUTPUT_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* Whether a stream is a terminal that takes escapes, and whether NO_COLOR allows colour too. */
bool takes_escapes(FILE *stream);
bool shows_colour(FILE *stream);

#endif
