/* Warnings that are kept, to go into a result or a chart too. */
#ifndef NQ_CLI_OUTPUT_WARNING_LIST_H
#define NQ_CLI_OUTPUT_WARNING_LIST_H

#include <jansson.h>

#include "platform/printf.h"

enum { WARNING_SIZE = 160, MOST_WARNINGS = 12 };

typedef struct {
  int count;
  char texts[MOST_WARNINGS][WARNING_SIZE];
} warning_list;

NQ_PRINTF_LIKE(2) void add_warning(warning_list *list, const char *format, ...);

/* NULL if memory is short. */
json_t *warnings_json(const warning_list *list);

#endif
