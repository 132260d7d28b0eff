/* Fails each allocation of each call in turn. The call must fail and say why, or else be right. */
#include <string.h>
#include <unistd.h>

#include "support/scratch.h"
#include "support/starving.h"
#include "support/testing.h"

static nq_result result;
static const nq_board board = {.n = 12, .queens[0] = 1};
static const uint64_t completions = 500;

/* `call` returns its status, and whether its answer is right. */
static void starve_each(nq_status (*call)(bool *right)) {
  int refusals = 0;
  for (long number = 0;; number++) {
    result = (nq_result){0};
    bool right = false;
    starve_allocation(number);
    const nq_status status = call(&right);
    const bool starved = allocation_failed();
    starve_allocation(-1);
    const bool refused = status == NQ_ERROR_MEMORY || status == NQ_ERROR_IO;
    if (live_allocations() > 0 ||
        (status == NQ_OK ? !right : !starved || !refused || result.count.low || result.complete))
      fail_msg("allocation %ld: status %d, %d leaked", number, status, live_allocations());
    refusals += refused;
    if (!starved) break;
  }
  assert_true(refusals > 0);
}

static nq_status counted(nq_status status, uint64_t count, bool *right) {
  *right = result.complete && result.count.low == count;
  return status;
}

static nq_status count_every_way(bool *right) {
  const nq_options options = {
      .threads = 2, .bind = NQ_BIND_COMPACT, .unique = 1, .double_check = 1};
  return counted(nq_count(6, &options, &result), 1, right);
}

static nq_status count_slice(bool *right) {
  return counted(nq_count_slice(12, 0x4f8, &(nq_options){.threads = 1}, &result), 41, right);
}

static nq_status count_board_with_journal(bool *right) {
  const nq_options options = {.threads = 1, .checkpoint = scratch_path("of a board")};
  (void)unlink(options.checkpoint);
  return counted(nq_count_board(&board, &options, &result), completions, right);
}

/* This journal is of an empty board, whose total needs no slow check by an estimate. */
static nq_status resume(bool *right) {
  const nq_options options = {.threads = 1, .checkpoint = scratch_path("journal")};
  return counted(nq_count(8, &options, &result), 92, right);
}

static nq_status merge(bool *right) {
  const char *path = scratch_path("journal");
  const nq_merge_options options = {.output = scratch_path("merged")};
  return counted(nq_merge(&path, 1, &options, NULL, &result), 92, right);
}

static nq_status audit(bool *right) {
  nq_audit_result audited;
  const nq_status status =
      nq_audit(scratch_path("of a board"), 2, 1, &(nq_options){.threads = 1}, &audited);
  result = audited.journal;
  return counted(status, completions, right);
}

static nq_status status_of_journal(bool *right) {
  const char *path = scratch_path("journal");
  nq_journal_status status;
  const nq_status outcome = nq_get_journal_status(&path, 1, NULL, &status);
  *right = status.fraction == 1 && status.writer_count == 1;
  nq_free_journal_status(&status);
  return outcome;
}

static nq_status count_board_by_join(bool *right) {
  const nq_options options = {.engine = NQ_ENGINE_JOIN};
  return counted(nq_count_board(&(nq_board){.n = 6, .blocked[0] = 2}, &options, &result), 3, right);
}

static int ignore_solution(const int32_t *columns, int n, void *user) {
  (void)columns, (void)n, (void)user;
  return 0;
}

static nq_status list(bool *right) {
  return counted(nq_list_board(&board, ignore_solution, NULL, &(nq_options){.threads = 2}, &result),
                 completions, right);
}

static nq_status estimate(bool *right) {
  nq_estimate_result e;
  const nq_options options = {.threads = 1, .engine = NQ_ENGINE_BACKTRACK};
  const nq_status status = nq_estimate(4, 100, 1, &options, &e);
  *right = e.count.low <= 2.001 && e.count.high >= 1.999;
  return status;
}

static nq_status sample(bool *right) {
  const nq_options options = {.threads = 1};
  nq_status status = nq_sample(9, 3, 1, ignore_solution, NULL, &options, &result);
  if (status == NQ_OK) status = nq_sample(16, 3, 1, ignore_solution, NULL, &options, &result);
  return counted(status, 3, right);
}

static nq_status time_workload(bool *right) {
  nq_timing timing = {0};
  nq_status status = nq_suggest_scaling(0, NULL, &(nq_scaling){0});
  if (status == NQ_OK) status = nq_time_workload(4, 2, &(nq_options){.threads = 1}, &timing);
  result = timing.result;
  return counted(status, 2, right);
}

static int count_bytes(const char *bytes, size_t size, void *count) {
  (void)bytes;
  *(size_t *)count += size;
  return 0;
}

static int draw(const nq_position *position, void *status) {
  nq_status *drawn = status;
  nq_sheet *sheet = NULL;
  size_t bytes = 0;
  *drawn = nq_sheet_open(&sheet, position->n, count_bytes, &bytes,
                         &(nq_sheet_options){.format = NQ_FORMAT_SVG});
  if (*drawn != NQ_OK) return 1;
  nq_sheet_add(sheet, position->columns);
  *drawn = nq_sheet_close(sheet);
  result.chunks += bytes > 0;
  return *drawn != NQ_OK;
}

static nq_status read_and_draw(bool *right) {
  char message[NQ_MESSAGE_SIZE];
  nq_status drawn = NQ_OK;
  const nq_status status = nq_read_file(scratch_path("boards"), draw, &drawn,
                                        &(nq_read_options){.keep_attacks = 1}, message);
  *right = result.chunks == 2;
  return drawn == NQ_OK ? status : drawn;
}

TEST(counts) {
  starve_each(count_every_way);
  starve_each(count_slice);
  starve_each(estimate);
  starve_each(time_workload);
}

TEST(journals) {
  starve_each(count_board_with_journal);
  assert_int_equal(resume(&(bool){false}), NQ_OK);
  starve_each(resume);
  starve_each(merge);
  starve_each(audit);
  starve_each(status_of_journal);
}

TEST(boards) {
  starve_each(list);
  starve_each(sample);
  starve_each(count_board_by_join);
  static const char text[] =
      "[[\"Q.\", \"Q.\"], [1, 3, 5, 7, 9, 11, 0, 2, 4, 6, 8, 10, 12, 1, 1, 1, 1, 1]]";
  write_scratch_file("boards", text, strlen(text));
  starve_each(read_and_draw);
}

RUN_TESTS(CASE(counts), IN_SCRATCH(journals), IN_SCRATCH(boards))
