/* A long count keeps a journal in the user's state folder unless it is told otherwise, and the same
 * command resumes from that. */
#ifndef NQ_CLI_COUNTING_DEFAULT_JOURNAL_H
#define NQ_CLI_COUNTING_DEFAULT_JOURNAL_H

#include "cli/command.h"
#include "cli/watch.h"

enum { JOURNAL_PATH_SIZE = 4096 };

/* One for each engine that the count runs. A path is empty unless that journal was used. */
typedef struct {
  char paths[2][JOURNAL_PATH_SIZE];
} default_journals;

/* As `count`, with the options of the watch, which must have no checkpoint. Those may then point to
 * `journals`. */
nq_status count_with_default_journal(count_function count, int n, const nq_board *board,
                                     watch *watch, default_journals *journals, nq_result *result);

/* Once the result has been reported: deletes the journals that nobody needs, and names the rest. */
void settle_default_journals(const default_journals *journals, nq_status status,
                             const nq_result *result);

#endif
