#include "api/merge.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/stages.h"
#include "api/verdict.h"
#include "core/clock.h"
#include "core/failure.h"
#include "journal/lock.h"
#include "journal/rewrite.h"

static bool is_standard_input(const char *path) {
  return strcmp(path, "-") == 0;
}

static nq_status read_path(nq_ledger *ledger, const char *path, bool salvage, char *message) {
  nq_source source = {.file = is_standard_input(path) ? stdin : fopen(path, "re"),
                      .path = path,
                      .salvage = salvage};
  if (!source.file) return nq_fail_file(message, NQ_ERROR_JOURNAL, "open", path);
  nq_status status = nq_ledger_read(ledger, &source, message);
  if (source.file != stdin) (void)fclose(source.file);
  return status;
}

static nq_status plan_chunks(const nq_call *call, nq_header *header) {
  nq_plan *plan = nq_make_plan(&header->problem, &call->target);
  header->chunks = plan ? plan->chunks : 0;
  nq_plan_free(plan);
  return plan ? NQ_OK : NQ_ERROR_MEMORY;
}

/* The damaged header of an empty board can be rebuilt: only the right one makes the records'
 * checksums hold. */
static nq_status guess_header(const nq_call *call, nq_ledger *ledger, const char *path,
                              char *message) {
  char ignored[NQ_MESSAGE_SIZE];
  /* For each n, the backtrack engine and then each split of the join. */
  enum { KINDS = 1 + NQ_MAX_SPLIT };
  for (int i = 0; i < KINDS * NQ_MAX_N; i++) {
    const nq_engine engine = i % KINDS ? NQ_ENGINE_JOIN : NQ_ENGINE_BACKTRACK;
    nq_ledger trial = {.has_header = true,
                       .header.problem = nq_empty_board(1 + i / KINDS, engine, i % KINDS)};
    nq_status status = plan_chunks(call, &trial.header);
    if (status == NQ_OK) status = read_path(&trial, path, true, ignored);
    if (status == NQ_OK && trial.count > 0) {
      nq_ledger_free(ledger);
      *ledger = trial;
      message[0] = '\0';
      return NQ_OK;
    }
    nq_ledger_free(&trial);
    if (status == NQ_ERROR_MEMORY) return status;
  }
  return nq_fail(message, NQ_ERROR_JOURNAL,
                 "%s:1: there is no sound header, and no record of a known problem", path);
}

static nq_status read_input(const nq_call *call, nq_ledger *ledger, const char *path, bool salvage,
                            char *message) {
  nq_status status = read_path(ledger, path, salvage, message);
  bool header_lost =
      salvage && status == NQ_ERROR_JOURNAL && ledger->header_unreadable && !ledger->has_header;
  return header_lost && !is_standard_input(path) ? guess_header(call, ledger, path, message)
                                                 : status;
}

static nq_status check_header(const nq_call *call, const nq_ledger *ledger, const char *path,
                              char *message) {
  if (!ledger->has_header)
    return nq_fail(message, NQ_ERROR_JOURNAL, "%s:1: the file is empty, and names no problem",
                   path);
  nq_header planned = ledger->header;
  nq_status status = plan_chunks(call, &planned);
  if (status != NQ_OK || planned.chunks == ledger->header.chunks) return status;
  return nq_fail(message, NQ_ERROR_JOURNAL,
                 "%s:1: the header says %" PRIu64 " chunks, but its problem has %" PRIu64, path,
                 ledger->header.chunks, planned.chunks);
}

static bool among(const char *path, const char *const *paths, size_t count) {
  struct stat own;
  struct stat other;
  for (size_t i = 0; i < count && stat(path, &own) == 0; i++)
    if (stat(paths[i], &other) == 0 && own.st_dev == other.st_dev && own.st_ino == other.st_ino)
      return true;
  return false;
}

/* The output is locked before anything is read, so that no run can add a record that would be lost.
 */
nq_status nq_gather(const nq_call *call, const char *const *paths, size_t count,
                    const nq_merge_options *merge, nq_ledger *ledger, nq_result *result) {
  char *message = result->message;
  nq_source output = {.path = merge->output, .salvage = merge->salvage};
  const bool output_is_new = output.path && access(output.path, F_OK) != 0;
  const bool output_is_input = output.path && among(output.path, paths, count);
  nq_status status = output.path ? nq_open_locked(output.path, &output.file, message) : NQ_OK;
  for (size_t i = 0; i < count && status == NQ_OK; i++)
    status = read_input(call, ledger, paths[i], merge->salvage, message);
  if (status == NQ_OK) status = check_header(call, ledger, paths[0], message);
  if (status == NQ_OK && output.file && !output_is_input)
    status = nq_ledger_read(ledger, &output, message);
  if (status == NQ_OK) status = nq_ledger_settle(ledger, message);
  if (status == NQ_OK && output.file) status = nq_rewrite_journal(ledger, output.path, message);
  if (output.file) {
    if (status != NQ_OK && output_is_new) (void)unlink(output.path);
    (void)fclose(output.file);
  }
  result->n = ledger->header.problem.n;
  result->engine = ledger->header.problem.engine;
  result->split = ledger->header.problem.split;
  if (status != NQ_OK) return status;
  result->chunks_recorded = ledger->count;
  result->chunks_needed = ledger->header.chunks;
  result->recorded_seconds = nq_ledger_seconds(ledger);
  result->damaged_lines = ledger->damaged_lines;
  return NQ_OK;
}

nq_status nq_total_up(nq_call *call, const nq_ledger *ledger, bool unique, nq_result *result) {
  const bool has_board = nq_problem_board(&ledger->header.problem) != NULL;
  if (has_board && unique)
    return nq_fail(result->message, NQ_ERROR_ARGUMENT,
                   "these journals are of a board, which has no count up to symmetry");
  nq_stages stages = {.call = call};
  nq_status status = nq_ledger_coverage(ledger, result->message);
  if (status == NQ_OK && unique) status = nq_add_rotation_stages(&stages, ledger->header.problem.n);
  if (status == NQ_OK && unique) status = nq_run_stages(&stages, result);
  nq_free_stages(&stages);
  if (status != NQ_OK) return status;
  return nq_give_verdict(&(nq_sums){.n = has_board ? 0 : ledger->header.problem.n,
                                    .count = nq_ledger_sum(ledger),
                                    .unique = unique,
                                    .half_turn = stages.sums[NQ_HALF_TURN],
                                    .quarter_turn = stages.sums[NQ_QUARTER_TURN]},
                         result);
}

nq_status nq_merge(const char *const *paths, size_t count, const nq_merge_options *merge,
                   const nq_options *options, nq_result *result) {
  static const nq_merge_options defaults;
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_result){0};
  if (!merge) merge = &defaults;
  if (!paths || count == 0 || !NQ_RESERVED_IS_ZERO(merge)) return NQ_ERROR_ARGUMENT;
  for (size_t i = 0; i < count; i++)
    if (!paths[i]) return NQ_ERROR_ARGUMENT;
  nq_call call;
  nq_ledger ledger = {0};
  nq_status status = nq_call_begin(&call, options, NQ_TAKES_UNIQUE);
  if (status == NQ_OK) status = nq_gather(&call, paths, count, merge, &ledger, result);
  if (status == NQ_OK) status = nq_total_up(&call, &ledger, call.options.unique, result);
  nq_ledger_free(&ledger);
  nq_call_end(&call);
  result->seconds = nq_wall_seconds() - call.start;
  return status;
}
