#include "cli/benchmarks/conditions.h"

#include <stdlib.h>

#include "cli/exit_status.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/warning_list.h"
#include "cli/output/wording.h"

void warn_of_conditions(warning_list *list, run_conditions conditions, const nq_info *machine) {
  const int most = conditions.most_threads;
  if (most > machine->cpus)
    add_warning(list, "oversubscription: %d threads share %d CPU%s", most, machine->cpus,
                plural(machine->cpus));
  if (machine->cpu_quota > 0 && most > machine->cpu_quota)
    add_warning(list, "throttling: the cgroup allows %.3g CPUs for %d threads", machine->cpu_quota,
                most);
  else if (conditions.withheld > 0.1)
    add_warning(list,
                "throttling: other work or a limit kept threads off their CPUs %.0f%% of the time",
                100 * conditions.withheld);
  if (conditions.overheated) add_warning(list, "throttling: the CPUs were slowed for heat");
  if (!machine->optimised)
    add_warning(list, "debug build: it is not optimised, or has a sanitizer");
  if (conditions.library_warnings & NQ_WARNING_FEWER_THREADS)
    add_warning(list, "fewer threads: some runs did not get all that they asked for");
  if (conditions.library_warnings & NQ_WARNING_NOT_BOUND)
    add_warning(list, "not bound: threads could not be bound to CPUs");
}

void warn_of_noise(warning_list *list, nq_interval median, int threads) {
  const double spread = (median.high - median.low) / median.value;
  if (spread > 0.1)
    add_warning(list, "noise: the interval for threads=%d spans %.0f%% of its median", threads,
                100 * spread);
}

int report_warning_list(const warning_list *list, const arguments *arguments) {
  if (!output_written()) return EXIT_SYSTEM;
  for (int i = 0; i < list->count; i++) complain("warning: %s", list->texts[i]);
  return GIVEN(arguments, STRICT) && list->count > 0 ? EXIT_NO : EXIT_SUCCESS;
}
