#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/report_file.h"
#include "cli/output/wording.h"
#include "cli/results.h"

typedef struct {
  nq_status status;
  nq_audit_result result;
  json_t *sampled; /* NULL if memory ran short */
  char sha256[65]; /* empty unless the journals were read to their ends */
  nq_info build;
} report;

static void add_sampled(uint64_t chunk, nq_uint128 sum, void *user) {
  report *r = user;
  r->sampled = json_append(
      r->sampled, json_pack("{sI so}", "chunk", (json_int_t)chunk, "sum", decimal_json(sum)));
}

static const char *verdict(nq_status status) {
  if (status == NQ_OK) return "passed";
  if (status == NQ_STOPPED) return "stopped";
  return status == NQ_INCOMPLETE ? "incomplete" : "failed";
}

static const char *check_name(nq_audit_check check) {
  static const char *const names[] = {NULL, "records", "total", "cells", "recount"};
  return names[check];
}

static const char *total_check(const nq_audit_result *audit) {
  const nq_result *journal = &audit->journal;
  const bool equal =
      journal->count.low == journal->expected.low && journal->count.high == journal->expected.high;
  switch (journal->reference) {
    case NQ_REFERENCE_PUBLISHED:
      return equal ? "equals the published value" : "DIFFERS from the published value";
    case NQ_REFERENCE_REPORTED:
      return equal ? "equals an unconfirmed report" : "DIFFERS from an unconfirmed report";
    case NQ_REFERENCE_MULTIPLE_OF_8:
      return "is WRONG modulo 8";
    case NQ_REFERENCE_ESTIMATE:
      return "is RULED OUT by an estimate";
    default:
      return journal->complete ? "has no published value to compare with" : "not checked";
  }
}

static void print_text(const report *r, const char *indent) {
  const nq_audit_result *audit = &r->result;
  const nq_result *journal = &audit->journal;
  char count[NQ_DECIMAL_SIZE];
  print("%sVerdict:     %s\n", indent, verdict(r->status));
  if (audit->failed_check)
    print("%sFailed:      the check of the %s\n", indent, check_name(audit->failed_check));
  print("%sProblem:     n=%d by %s, split %" PRIu64 "\n", indent, journal->n,
        nq_engine_name(journal->engine), journal->split);
  if (!*r->sha256) return;
  print("%sSHA-256:     %s\n%sSeed:        %" PRIu64 "\n", indent, r->sha256, indent, audit->seed);
  print("%sAuditor:     nqueens %s, commit %s, %s, on %s\n", indent, nq_version(),
        r->build.commit ? r->build.commit : "unknown", r->build.compiler,
        *r->build.cpu ? r->build.cpu : "an unknown CPU");
  print("%sCoverage:    %" PRIu64 " of %" PRIu64 " chunks, each with a right checksum\n", indent,
        journal->chunks_recorded, journal->chunks_needed);
  print("%sRecounted:   %" PRIu64 " random chunk%s, %" PRIu64
        " of them by a kernel other than the writer's\n",
        indent, audit->recounted, plural(audit->recounted),
        audit->recounted - audit->recounted_by_same_kernel);
  print("%sCells:       %" PRIu64 " random cells (%" PRIu64
        " not empty), weighed and summed by both engines\n",
        indent, audit->cells, audit->nonzero_cells);
  print("%sTotal:       %s%s%s\n", indent,
        journal->complete ? nq_to_decimal(journal->count, count) : "", journal->complete ? " " : "",
        total_check(audit));
  print("%sModulo 8:    %s\n", indent,
        audit->symmetry_checked ? "fits the solutions that rotations leave unchanged"
                                : "not checked");
  const uint64_t others = journal->chunks_recorded - audit->recounted;
  print("%sNot checked: the sum%s of %" PRIu64 " other chunk%s\n", indent, plural(others), others,
        plural(others));
}

static bool write_page(const char *path, uint64_t samples, const report *r) {
  if (!begin_file(path)) return false;
  const nq_result *journal = &r->result.journal;
  print("# Audit of an N-Queens count for n=%d\n\n", journal->n);
  print_text(r, "    ");
  print(
      "\nTo repeat this audit, check the SHA-256 of the journals, joined in the same order, and "
      "run:\n\n"
      "    nqueens audit JOURNAL... --samples %" PRIu64 " --seed %" PRIu64
      "\n\n"
      "## Recounted chunks\n\nEach gave its recorded sum again. `nqueens chunk` recounts one, and "
      "its "
      "`--describe` prints\nwhat another program needs to do so.\n\n| Chunk | Sum |\n|--:|--:|\n",
      samples, r->result.seed);
  for (size_t i = 0; i < json_array_size(r->sampled); i++) {
    const json_t *sample = json_array_get(r->sampled, i);
    print("| %lld | %s |\n", json_integer_value(json_object_get(sample, "chunk")),
          json_string_value(json_object_get(sample, "sum")));
  }
  return end_file(path);
}

/* Readers of JSON round larger numbers. */
static json_t *seed_json(uint64_t seed) {
  return seed >> 53 ? decimal_json((nq_uint128){seed, 0}) : json_integer((json_int_t)seed);
}

static json_t *audit_json(const report *r) {
  const nq_audit_result *audit = &r->result;
  const nq_result *journal = &audit->journal;
  return json_pack("{ss si ss sI so sI sI sI sI sI sI ss sb ss? ss? so sO s{ss ss? ss so}}",
                   "verdict", verdict(r->status), "n", journal->n, "engine",
                   nq_engine_name(journal->engine), "split", (json_int_t)journal->split, "count",
                   journal->complete ? decimal_json(journal->count) : json_null(),
                   "chunks_recorded", (json_int_t)journal->chunks_recorded, "chunks_needed",
                   (json_int_t)journal->chunks_needed, "recounted", (json_int_t)audit->recounted,
                   "recounted_by_same_kernel", (json_int_t)audit->recounted_by_same_kernel, "cells",
                   (json_int_t)audit->cells, "nonzero_cells", (json_int_t)audit->nonzero_cells,
                   "total", total_check(audit), "symmetry_checked", audit->symmetry_checked,
                   "failed_check", check_name(audit->failed_check), "sha256",
                   *r->sha256 ? r->sha256 : NULL, "seed", seed_json(audit->seed), "sampled_chunks",
                   r->sampled, "build", "version", nq_version(), "commit", r->build.commit,
                   "compiler", r->build.compiler, "cpu", text_json(r->build.cpu));
}

static int tell(const arguments *arguments, report *r, int exit_status) {
  if (!r->sampled) return out_of_memory();
  nq_get_info(&r->build);
  static const uint8_t unread[sizeof r->result.sha256];
  const bool was_read = memcmp(r->result.sha256, unread, sizeof unread) != 0;
  for (size_t i = 0; i < sizeof r->result.sha256 && was_read; i++)
    (void)snprintf(r->sha256 + 2 * i, 3, "%02x", r->result.sha256[i]);
  if (GIVEN(arguments, JSON))
    print_json(audit_json(r));
  else
    print_text(r, "");
  const bool written = !arguments->output || write_page(arguments->output, arguments->samples, r);
  return written || exit_status == EXIT_MISMATCH ? exit_status : EXIT_SYSTEM;
}

static int run(const arguments *arguments) {
  watch watch;
  watch_begin(&watch, arguments, 0);
  watch.if_stopped = "the audit is unfinished";
  report r = {.sampled = json_array()};
  const nq_audit_options audit = {.samples = arguments->samples,
                                  .seed = arguments->seed,
                                  .seed_from_hash = !GIVEN(arguments, SEED),
                                  .recounted = add_sampled,
                                  .user = &r};
  r.status = nq_audit_journals(arguments->operands, arguments->operand_count, &audit,
                               &watch.options, &r.result);
  int exit_status = explain_result(&watch, r.status, &r.result.journal);
  if (r.status == NQ_OK || r.status == NQ_INCOMPLETE || r.status == NQ_ERROR_MISMATCH ||
      r.status == NQ_STOPPED)
    exit_status = tell(arguments, &r, exit_status);
  json_decref(r.sampled);
  return exit_status;
}

const command audit_command = {
    .name = "audit",
    .summary = "check journals, and recount some of them",
    .usage = "FILE...",
    .details =
        "Checks that every chunk is there, checks the total, compares the engines on random\n"
        "cells, and recounts --samples random chunks, or 32, with another kernel. It says\n"
        "what it did and did not check. By default the seed is from the journals' SHA-256.\n",
    .example = "  $ nqueens audit all.journal --samples 100 --report audit.md\n",
    .options = WORKER_OPTIONS | TAKES(SAMPLES) | TAKES(SEED) | TAKES(REPORT) | TAKES(TIME_LIMIT),
    .operands = SOME_FILES,
    .run = run};
