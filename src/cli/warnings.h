/* Reasons to doubt a timing, which scale, score and stress share. */
#ifndef NQ_CLI_WARNINGS_H
#define NQ_CLI_WARNINGS_H

#include "cli/arguments.h"
#include "cli/output.h"
#include "system/printf.h"

enum { WARNING_SIZE = 160, MOST_WARNINGS = 9 };

typedef struct {
  int count;
  char texts[MOST_WARNINGS][WARNING_SIZE];
} warning_list;

/* The worst of some runs. */
typedef struct {
  int most_threads;
  double withheld; /* the share of its time in chunks for which a worker had no CPU */
  bool overheated;
  unsigned library_warnings;
} run_conditions;

NQ_PRINTF_LIKE(2) void add_warning(warning_list *list, const char *format, ...);

void warn_of_conditions(warning_list *list, run_conditions conditions, const nq_info *machine);

/* Warns if the interval of a median is wide. */
void warn_of_noise(warning_list *list, nq_interval median, int threads);

/* NULL if memory is short. */
json_t *warnings_json(const warning_list *list);

/* Prints them, and returns the exit status that --strict asks for. */
int report_warning_list(const warning_list *list, const arguments *arguments);

#endif
