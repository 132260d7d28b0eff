#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/long_runs/audit_report.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/results.h"
#include "platform/array.h"

static void add_sampled(uint64_t chunk, nq_uint128 sum, void *user) {
  audited_split *split = user;
  split->sampled = json_append(
      split->sampled, json_pack("{sI so}", "chunk", (json_int_t)chunk, "sum", decimal_json(sum)));
}

static void add_writer(const nq_status_row *writer, void *user) {
  audited_split *split = user;
  nq_status_row *writers = nq_with_room(split->writers, split->writer_count + 1,
                                        &split->writer_capacity, sizeof *writers);
  if (!writers) {
    split->sampled = json_append(split->sampled, NULL);
    return;
  }
  split->writers = writers;
  writers[split->writer_count++] = *writer;
}

/* The report begins with its first split. */
static void add_layer(int queens, nq_uint128 total, nq_uint128 second_total, void *first_split) {
  audit_report *r = first_split;
  r->layers[r->layer_count++] = (compared_layer){queens, {total, second_total}};
}

static int tell(const arguments *arguments, audit_report *r, int exit_status) {
  if (!r->splits[0].sampled || !r->splits[1].sampled) return out_of_memory();
  nq_get_info(&r->build);
  const nq_audit_result *result = &r->splits[0].result;
  static const uint8_t unread[sizeof result->sha256];
  const bool was_read = memcmp(result->sha256, unread, sizeof unread) != 0;
  for (size_t i = 0; i < sizeof unread && was_read; i++)
    (void)snprintf(r->sha256 + 2 * i, 3, "%02x", result->sha256[i]);
  if (GIVEN(arguments, JSON))
    print_json(audit_json(r));
  else
    print_audit(r, "");
  const bool written =
      !arguments->report || write_audit_page(arguments->report, arguments->samples, r);
  return written || exit_status == EXIT_MISMATCH ? exit_status : EXIT_SYSTEM;
}

static int run(const arguments *arguments) {
  watch watch;
  watch_begin(&watch, arguments, 0);
  watch.if_stopped = "the audit is unfinished";
  audit_report r = {.splits = {{.sampled = json_array()}, {.sampled = json_array()}}};
  const nq_audit_options audit = {.samples = arguments->samples,
                                  .seed = arguments->seed,
                                  .seed_from_hash = !GIVEN(arguments, SEED),
                                  .recounted = add_sampled,
                                  .credit = add_writer,
                                  .layer = add_layer,
                                  .user = &r.splits[0],
                                  .second = &r.splits[1].result,
                                  .second_user = &r.splits[1]};
  r.status = nq_audit_journals(arguments->operands, arguments->operand_count, &audit,
                               &watch.options, &r.splits[0].result);
  int exit_status = explain_result(&watch, r.status, &r.splits[0].result.journal);
  if (r.status == NQ_OK || r.status == NQ_INCOMPLETE || r.status == NQ_ERROR_MISMATCH ||
      r.status == NQ_STOPPED)
    exit_status = tell(arguments, &r, exit_status);
  for (int i = 0; i < 2; i++) {
    json_decref(r.splits[i].sampled);
    free(r.splits[i].writers);
  }
  return exit_status;
}

const command audit_command = {
    .name = "audit",
    .summary = "check journals, and recount some of them",
    .usage = "FILE...",
    .details =
        "Checks that every chunk is there, checks the total, compares the engines on random\n"
        "cells, and recounts --samples random chunks, or 32, with another kernel. It says\n"
        "what it did and did not check. By default the seed is from the journals' SHA-256.\n"
        "Given the journals of two splits, it also compares their totals layer by layer.\n",
    .example = "  $ nqueens audit all.journal --samples 100 --report audit.md\n",
    .options = WORKER_OPTIONS | TAKES(SAMPLES) | TAKES(SEED) | TAKES(REPORT) | TAKES(TIME_LIMIT),
    .operands = SOME_FILES,
    .run = run};
