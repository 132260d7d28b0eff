#include <inttypes.h>

#include "cli/cli.h"
#include "cli/counting.h"

static const char *verdict(nq_status status) {
  if (status == NQ_OK) return "passed";
  return status == NQ_INCOMPLETE ? "incomplete" : "failed";
}

static const char *total_check(const nq_result *journal) {
  if (!journal->complete) return "not checked";
  if (journal->reference == NQ_REFERENCE_PUBLISHED) return "equals the published value";
  if (journal->reference == NQ_REFERENCE_NONE) return "has no published value to compare with";
  bool equal =
      journal->count.low == journal->expected.low && journal->count.high == journal->expected.high;
  return equal ? "equals an unconfirmed report" : "DIFFERS from an unconfirmed report";
}

static void print_text(nq_status status, const nq_audit_result *audit) {
  const nq_result *journal = &audit->journal;
  char count[NQ_DECIMAL_SIZE];
  print("Verdict:     %s\n", verdict(status));
  print("Problem:     n=%d by %s, split %" PRIu64 "\n", journal->n, nq_engine_name(journal->engine),
        journal->split);
  if (status == NQ_ERROR_MISMATCH) return;
  print("Coverage:    %" PRIu64 " of %" PRIu64 " chunks, each with a right checksum\n",
        journal->chunks_recorded, journal->chunks_needed);
  print("Recounted:   %" PRIu64 " random chunks, %" PRIu64
        " of them by a kernel other than the writer's\n",
        audit->recounted, audit->recounted - audit->recounted_by_same_kernel);
  print("Cells:       %" PRIu64 " random cells (%" PRIu64
        " not empty), summed in batches by both engines\n",
        audit->cells, audit->nonzero_cells);
  print("Total:       %s%s%s\n", journal->complete ? nq_to_decimal(journal->count, count) : "",
        journal->complete ? " " : "", total_check(journal));
  print("Modulo 8:    %s\n", audit->symmetry_checked
                                 ? "fits the solutions that rotations leave unchanged"
                                 : "not checked");
  print("Not checked: the sums of the other %" PRIu64
        " chunks. Cells test this build's kernels,\n"
        "             not the symmetry weights or the records.\n",
        journal->chunks_recorded - audit->recounted);
}

static json_t *audit_json(nq_status status, const nq_audit_result *audit) {
  const nq_result *journal = &audit->journal;
  char count[NQ_DECIMAL_SIZE];
  return json_pack("{ss si ss sI ss? sI sI sI sI sI sI ss sb}", "verdict", verdict(status), "n",
                   journal->n, "engine", nq_engine_name(journal->engine), "split",
                   (json_int_t)journal->split, "count",
                   journal->complete ? nq_to_decimal(journal->count, count) : NULL,
                   "chunks_recorded", (json_int_t)journal->chunks_recorded, "chunks_needed",
                   (json_int_t)journal->chunks_needed, "recounted", (json_int_t)audit->recounted,
                   "recounted_by_same_kernel", (json_int_t)audit->recounted_by_same_kernel, "cells",
                   (json_int_t)audit->cells, "nonzero_cells", (json_int_t)audit->nonzero_cells,
                   "total", total_check(journal), "symmetry_checked", audit->symmetry_checked);
}

static int run(const arguments *arguments) {
  watch watch;
  watch_begin(&watch, arguments, 0);
  nq_audit_result result;
  nq_status status = nq_audit(arguments->operands[0], arguments->samples, arguments->seed,
                              &watch.options, &result);
  int exit_status = explain_result(&watch, status, &result.journal);
  if (status != NQ_OK && status != NQ_INCOMPLETE && status != NQ_ERROR_MISMATCH) return exit_status;
  if (GIVEN(arguments, JSON))
    print_json(audit_json(status, &result));
  else
    print_text(status, &result);
  return exit_status;
}

const command audit_command = {
    .name = "audit",
    .summary = "check a journal, and recount some of it",
    .usage = "FILE",
    .details =
        "Checks that every chunk is there, recounts random ones with another kernel,\n"
        "compares the engines on random cells, and checks the total. It says what it did\n"
        "and did not check. Choose your own --seed for a journal that you do not trust.\n",
    .example = "  $ nqueens audit all.journal --samples 100 --seed 2718\n",
    .options = WORKER_OPTIONS | TAKES(SAMPLES) | TAKES(SEED),
    .operands = ONE_FILE,
    .run = run};
