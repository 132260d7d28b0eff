#include "cli/long_runs/audit_report.h"

#include <inttypes.h>
#include <string.h>

#include "cli/long_runs/writers.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/output/report_file.h"
#include "cli/output/wording.h"

static const char *verdict(nq_status status) {
  if (status == NQ_OK) return "passed";
  if (status == NQ_STOPPED) return "stopped";
  return status == NQ_INCOMPLETE ? "incomplete" : "failed";
}

static const char *check_name(nq_audit_check check) {
  static const char *const names[] = {NULL, "records", "total", "cells", "recount", "layers"};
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

static int split_count(const audit_report *r) {
  return r->splits[1].result.journal.n ? 2 : 1;
}

/* Splits 2 and 3 count the same shapes, in tiles of other sizes. */
static bool is_independent(const audit_report *r) {
  return r->splits[1].result.journal.split == 1;
}

static const char *what_is_shared(const audit_report *r) {
  return is_independent(r)
             ? "the division into colours and quarters, the variance bound, and the kernel's code"
             : "all but the sizes of their tiles, so this is no independent confirmation";
}

static const char *what_differs(const audit_report *r) {
  return is_independent(r) ? "the chunks, the weights and symmetries, and whether shapes are moved"
                           : "the chunks";
}

static bool agrees(const compared_layer *layer) {
  return memcmp(&layer->totals[0], &layer->totals[1], sizeof *layer->totals) == 0;
}

static void print_split(const audited_split *split, const char *indent) {
  const nq_audit_result *audit = &split->result;
  const nq_result *journal = &audit->journal;
  char count[NQ_DECIMAL_SIZE];
  print("%sCoverage:    %" PRIu64 " of %" PRIu64 " chunks, each with a right checksum\n", indent,
        journal->chunks_recorded, journal->chunks_needed);
  print("%sTwice:       %.1f%% of the cost has two records, and %.1f%% by two different kernels\n",
        indent, 100 * audit->twice, 100 * audit->by_two_kernels);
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
  print("\n");
  print_writer(indent, NULL);
  for (size_t i = 0; i < split->writer_count; i++) print_writer(indent, &split->writers[i]);
}

static void print_layers(const audit_report *r, const char *indent) {
  print("\n%sBoth splits share %s.\n%sThey differ in %s.\n", indent, what_is_shared(r), indent,
        what_differs(r));
  print("\n%sLayer %24s %" PRIu64 " %24s %" PRIu64 "\n", indent, "Split",
        r->splits[0].result.journal.split, "Split", r->splits[1].result.journal.split);
  for (const compared_layer *layer = r->layers; layer < r->layers + r->layer_count; layer++) {
    char totals[2][NQ_DECIMAL_SIZE];
    print("%s%5d %26s %26s  %s\n", indent, layer->queens,
          nq_to_decimal(layer->totals[0], totals[0]), nq_to_decimal(layer->totals[1], totals[1]),
          agrees(layer) ? "equal" : "DIFFERENT");
  }
}

void print_audit(const audit_report *r, const char *indent) {
  const nq_audit_result *audit = &r->splits[0].result;
  const nq_result *journal = &audit->journal;
  print("%sVerdict:     %s\n", indent, verdict(r->status));
  if (audit->failed_check)
    print("%sFailed:      the check of the %s\n", indent, check_name(audit->failed_check));
  print("%sProblem:     n=%d by %s, split %" PRIu64, indent, journal->n,
        nq_engine_name(journal->engine), journal->split);
  if (split_count(r) == 2) print(" and split %" PRIu64, r->splits[1].result.journal.split);
  print("\n");
  if (!*r->sha256) return;
  print("%sSHA-256:     %s\n%sSeed:        %" PRIu64 "\n", indent, r->sha256, indent, audit->seed);
  print("%sAuditor:     nqueens %s, commit %s, %s, on %s\n", indent, nq_version(),
        r->build.commit ? r->build.commit : "unknown", r->build.compiler,
        *r->build.cpu ? r->build.cpu : "an unknown CPU");
  if (split_count(r) == 2) print_layers(r, indent);
  for (int i = 0; i < split_count(r); i++) {
    if (split_count(r) == 2)
      print("\n%sSplit:       %" PRIu64 "\n", indent, r->splits[i].result.journal.split);
    print_split(&r->splits[i], indent);
  }
}

bool write_audit_page(const char *path, uint64_t samples, const audit_report *r) {
  if (!begin_file(path)) return false;
  print(AUDIT_START " for n=%d\n\n", r->splits[0].result.journal.n);
  print_audit(r, "    ");
  if (split_count(r) == 2)
    print("\nA layer is the solutions in which the colour with more queens has that many.\n");
  print(
      "\nTo repeat this audit, check the SHA-256 of the journals, joined in the same order, and "
      "run:\n\n"
      "    nqueens audit JOURNAL... --samples %" PRIu64 " --seed %" PRIu64
      "\n\n"
      "## Recounted chunks\n\nEach gave its recorded sum again. `nqueens chunk` recounts one, and "
      "its "
      "`--describe` prints\nwhat another program needs to do so.\n",
      samples, r->splits[0].result.seed);
  for (const audited_split *split = r->splits; split < r->splits + split_count(r); split++) {
    if (split_count(r) == 2) print("\n### Split %" PRIu64 "\n", split->result.journal.split);
    print("\n| Chunk | Sum |\n|--:|--:|\n");
    for (size_t i = 0; i < json_array_size(split->sampled); i++) {
      const json_t *sample = json_array_get(split->sampled, i);
      print("| %lld | %s |\n", json_integer_value(json_object_get(sample, "chunk")),
            json_string_value(json_object_get(sample, "sum")));
    }
  }
  return end_file(path);
}

/* Readers of JSON round larger numbers. */
static json_t *seed_json(uint64_t seed) {
  return seed >> 53 ? decimal_json((nq_uint128){seed, 0}) : json_integer((json_int_t)seed);
}

static json_t *split_json(const audited_split *split) {
  const nq_audit_result *audit = &split->result;
  const nq_result *journal = &audit->journal;
  json_t *writers = json_array();
  for (size_t i = 0; i < split->writer_count; i++)
    writers = json_append(writers, writer_json(&split->writers[i]));
  // clang-format off
  return json_pack("{si ss sI so  sI sI sI sI  sI sI ss sb  sO sf sf so}",
      "n", journal->n,
      "engine", nq_engine_name(journal->engine),
      "split", (json_int_t)journal->split,
      "count", journal->complete ? decimal_json(journal->count) : json_null(),

      "chunks_recorded", (json_int_t)journal->chunks_recorded,
      "chunks_needed", (json_int_t)journal->chunks_needed,
      "recounted", (json_int_t)audit->recounted,
      "recounted_by_same_kernel", (json_int_t)audit->recounted_by_same_kernel,

      "cells", (json_int_t)audit->cells,
      "nonzero_cells", (json_int_t)audit->nonzero_cells,
      "total", total_check(audit),
      "symmetry_checked", audit->symmetry_checked,

      "sampled_chunks", split->sampled,
      "counted_twice", audit->twice,
      "counted_by_two_kernels", audit->by_two_kernels,
      "writers", writers);
  // clang-format on
}

static json_t *confirmation_json(const audit_report *r) {
  if (split_count(r) == 1) return json_null();
  json_t *layers = json_array();
  for (const compared_layer *layer = r->layers; layer < r->layers + r->layer_count; layer++)
    layers = json_append(layers, json_pack("{si s[oo] sb}", "queens", layer->queens, "totals",
                                           decimal_json(layer->totals[0]),
                                           decimal_json(layer->totals[1]), "equal", agrees(layer)));
  return json_pack("{sb ss ss so so}", "independent", is_independent(r), "shared",
                   what_is_shared(r), "different", what_differs(r), "layers", layers, "second",
                   split_json(&r->splits[1]));
}

json_t *audit_json(const audit_report *r) {
  const nq_audit_result *audit = &r->splits[0].result;
  json_t *object =
      json_pack("{ss ss? ss? so s{ss ss? ss so} so}", "verdict", verdict(r->status), "failed_check",
                check_name(audit->failed_check), "sha256", *r->sha256 ? r->sha256 : NULL, "seed",
                seed_json(audit->seed), "build", "version", nq_version(), "commit", r->build.commit,
                "compiler", r->build.compiler, "cpu", text_json(r->build.cpu), "confirmation",
                confirmation_json(r));
  json_t *first = split_json(&r->splits[0]);
  const bool whole = json_object_update(object, first) == 0;
  json_decref(first);
  if (!whole) json_decref(object);
  return whole ? object : NULL;
}
