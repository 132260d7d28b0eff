/* Each check of a count catches a faulty kernel, through the public functions. The linker plants
 * it.
 */
#include <string.h>

#include "api/counting/spot_checks.h"
#include "support/scratch.h"
#include "support/testing.h"

/* The default kernel adds 8 to the sums of this n. The others stay sound. */
static int faulty_n;
static const nq_join_kernel *sound;
static _Thread_local int prepared_n;

static nq_status prepare(const nq_tile *tile, nq_arena *arena, nq_workspace *workspace,
                         nq_prepared_tile **prepared) {
  prepared_n = tile->n;
  return sound->prepare(tile, arena, workspace, prepared);
}

static nq_status count(const nq_prepared_tile *prepared, nq_sets rows, nq_workspace *workspace,
                       nq_total *sum) {
  *sum += prepared_n == faulty_n ? 8 : 0;
  return sound->count(prepared, rows, workspace, sum);
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(nq_find_target) __real_nq_find_target, __wrap_nq_find_target;
__typeof__(nq_with_spot_checks) __real_nq_with_spot_checks, __wrap_nq_with_spot_checks;

bool __wrap_nq_find_target(nq_kernel kernel, nq_target *target) {
  static const nq_join_kernel faulty = {prepare, count};
  if (!__real_nq_find_target(kernel, target)) return false;
  sound = target->join;
  target->join = &faulty;
  return true;
}

/* At their real share of the time, the first would come after ten seconds. */
nq_plan *__wrap_nq_with_spot_checks(nq_plan *plan, const nq_problem *problem, const nq_call *call,
                                    double share, char *message) {
  return __real_nq_with_spot_checks(plan, problem, call, 1e8 * share, message);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static nq_result result;

static nq_status count_chunks(int n, uint64_t first, uint64_t last, const char *label) {
  const nq_options options = {.threads = 1,
                              .checkpoint = scratch_path(label),
                              .label = label,
                              .chunks = &(nq_range){first, last},
                              .chunk_ranges = 1};
  return nq_count(n, &options, &result);
}

TEST(the_self_check_runs_before_a_record_is_written) {
  faulty_n = 12;
  assert_int_equal(count_chunks(16, 0, 3, "journal"), NQ_ERROR_MISMATCH);
  assert_non_null(strstr(result.message, "for n=12"));
  assert_int_equal(result.chunks_recorded, 0);
}

TEST(spot_checks_run_in_a_long_count) {
  faulty_n = 21;
  assert_int_equal(count_chunks(21, 0, 0, "journal"), NQ_ERROR_MISMATCH);
  assert_non_null(strstr(result.message, "chunk 0 gave"));
  assert_int_equal(result.chunks_recorded, 0);
}

static nq_audit_check failed_check(const char *name, uint64_t samples) {
  nq_audit_result audit;
  const nq_status status =
      nq_audit(scratch_path(name), samples, 1, &(nq_options){.threads = 1}, &audit);
  assert_int_equal(status, audit.failed_check ? NQ_ERROR_MISMATCH : NQ_INCOMPLETE);
  return audit.failed_check;
}

TEST(an_audit_fails_on_a_faulty_auditor_and_on_a_faulty_writer) {
  faulty_n = 0;
  assert_int_equal(count_chunks(14, 0, 3, "sound"), NQ_OK);
  assert_int_equal(failed_check("sound", 4), NQ_CHECK_NONE);
  faulty_n = 14;
  assert_int_equal(failed_check("sound", 0), NQ_CHECK_CELLS);
  assert_int_equal(count_chunks(14, 0, 3, "wrong"), NQ_OK);
  faulty_n = 0;
  assert_int_equal(failed_check("wrong", 1), NQ_CHECK_RECOUNT);
}

static void name_wrong(const char *text, void *names) {
  (void)snprintf(strchr(names, '\0'), 3, "%c%c", text[strlen("chunk ")], strstr(text, "label=")[6]);
}

TEST(settling_mends_every_chunk_and_names_every_wrong_writer) {
  faulty_n = 14;
  assert_int_equal(count_chunks(14, 0, 1, "a"), NQ_OK);
  assert_int_equal(count_chunks(14, 2, 2, "z"), NQ_OK);
  faulty_n = 0;
  assert_int_equal(nq_count(14, &(nq_options){.checkpoint = scratch_path("m")}, &result), NQ_OK);
  assert_int_equal(count_chunks(14, 0, 0, "n"), NQ_OK);
  const char *paths[] = {scratch_path("a"), scratch_path("m"), scratch_path("n"),
                         scratch_path("z")};
  char names[64] = "";
  const nq_merge_options merge = {.settle = 1, .wrong = name_wrong, .user = names};
  assert_int_equal(nq_merge(paths, 4, &merge, NULL, &result), NQ_OK);
  assert_int_equal(result.count.low, known_count(14));
  assert_int_equal(result.conflicts_settled, 3);
  assert_string_equal(names, "0a1a2z");
}

RUN_TESTS(IN_SCRATCH(the_self_check_runs_before_a_record_is_written),
          IN_SCRATCH(spot_checks_run_in_a_long_count),
          IN_SCRATCH(an_audit_fails_on_a_faulty_auditor_and_on_a_faulty_writer),
          IN_SCRATCH(settling_mends_every_chunk_and_names_every_wrong_writer))
