/* Reasons to doubt a timing, which scale, score and stress share. */
#ifndef NQ_CLI_BENCHMARKS_CONDITIONS_H
#define NQ_CLI_BENCHMARKS_CONDITIONS_H

#include "cli/arguments/arguments.h"
#include "cli/output/warning_list.h"

/* The worst of some runs. */
typedef struct {
  int most_threads;
  double withheld; /* the share of its time in chunks for which a worker had no CPU */
  bool overheated;
  unsigned library_warnings;
} run_conditions;

void warn_of_conditions(warning_list *list, run_conditions conditions, const nq_info *machine);

/* Warns if the interval of a median is wide. */
void warn_of_noise(warning_list *list, nq_interval median, int threads);

/* Prints them, and returns the exit status that --strict asks for. */
int report_warning_list(const warning_list *list, const arguments *arguments);

#endif
