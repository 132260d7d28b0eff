#ifndef NQ_JOURNAL_REWRITE_H
#define NQ_JOURNAL_REWRITE_H

#include <stdio.h>

#include "journal/records.h"

typedef struct {
  const char *path;
  /* The caller's lock on that file, which it closes afterwards. If that is NULL, no file had the
   * name, and none may have records. */
  FILE **locked;
  bool (*should_stop)(double fraction, void *context);
  void *context;
} nq_rewrite;

/* Writes the records, which must have their details, and then gives them the name atomically. After
 * a failure or a stop, nothing is left of the attempt. A kill leaves .NAME.merging, until the next.
 */
nq_status nq_rewrite_journal(const nq_records *records, const nq_rewrite *rewrite, char *message);

#endif
