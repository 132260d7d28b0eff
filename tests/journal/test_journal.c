/* Journals, shards, merging and auditing, through the public functions. */
#include <stdio.h>
#include <string.h>

#include "journal/lock.h"
#include "journal/pending.h"
#include "journal/shard.h"
#include "support/reference.h"
#include "support/scratch.h"
#include "support/testing.h"

enum { SIZE = 1 << 16, N = 7, Q = 40 };

typedef struct {
  char bytes[SIZE];
  size_t length;
} text;

static nq_result result;

static nq_status resume(int n, nq_engine engine, const char *path) {
  return nq_count(n, &(nq_options){.threads = 1, .engine = engine, .checkpoint = path}, &result);
}

static void count_shard(int n, uint32_t shard, uint32_t shards, const char *path) {
  assert_int_equal(
      nq_count(n, &(nq_options){.checkpoint = path, .shard = shard, .shards = shards}, &result),
      NQ_OK);
  assert_false(result.complete);
}

static nq_status merge_one(const char *path, nq_merge_options merge) {
  return nq_merge(&path, 1, &merge, NULL, &result);
}

static void expect_count(nq_status status, uint64_t count) {
  assert_int_equal(status, NQ_OK);
  assert_true(result.complete && result.count.low == count);
}

static void load(text *text, const char *path) {
  text->length = read_file(path, text->bytes, SIZE);
}

static const char *store(const text *text) {
  return write_scratch_file("journal", text->bytes, text->length);
}

static void expect_untouched(const text *expected, const char *path) {
  static text now;
  load(&now, path);
  assert_int_equal(now.length, expected->length);
  assert_memory_equal(now.bytes, expected->bytes, now.length);
}

/* Returns its header. */
static nq_header whole_journal(text *text) {
  const char *path = scratch_path("whole");
  expect_count(resume(N, NQ_ENGINE_JOIN, path), Q);
  load(text, path);
  return (nq_header){nq_empty_board(N, NQ_ENGINE_JOIN, 0), result.chunks_needed};
}

TEST(a_journal_cut_at_any_byte_resumes_to_the_exact_count) {
  static text whole;
  const nq_header header = whole_journal(&whole);
  uint64_t lines = 0;
  for (size_t length = 0; length <= whole.length; length++) {
    lines += length > 0 && whole.bytes[length - 1] == '\n';
    if (length % test_size(1, 7) != 0) continue;
    const char *path = write_scratch_file("cut", whole.bytes, length);
    expect_count(resume(N, NQ_ENGINE_JOIN, path), Q);
    assert_int_equal(result.chunks_added, header.chunks - (lines > 2 ? lines - 2 : 0));
    expect_count(merge_one(path, (nq_merge_options){0}), Q);
  }
}

TEST(any_changed_byte_gives_the_exact_count_or_a_refusal) {
  static text whole;
  static text changed;
  whole_journal(&whole);
  int refusals = 0;
  for (size_t at = 0; at < whole.length; at += test_size(1, 7)) {
    const char others[] = {
        (char)(whole.bytes[at] ^ 1), (char)(whole.bytes[at] ^ 0x20), '\n', '\r', '\0', '7'};
    for (size_t i = 0; i < sizeof others; i++) {
      changed = whole;
      changed.bytes[at] = others[i];
      const char *path = store(&changed);
      nq_status status = resume(N, NQ_ENGINE_JOIN, path);
      if (status == NQ_OK) {
        expect_count(status, Q);
        continue;
      }
      assert_int_equal(status, NQ_ERROR_JOURNAL);
      expect_untouched(&changed, path);
      refusals++;
    }
  }
  assert_true(refusals > test_size(1500, 200));
}

TEST(salvage_keeps_every_sound_record) {
  static text damaged;
  const nq_header header = whole_journal(&damaged);
  strstr(strstr(damaged.bytes, "\nchunk ") + 1, "\nchunk ")[7] = 'x';
  const char *path = store(&damaged);
  assert_int_equal(merge_one(path, (nq_merge_options){0}), NQ_ERROR_JOURNAL);
  assert_non_null(strstr(result.message, "journal:4: this line is damaged"));
  damaged.bytes[3] = '?';
  path = store(&damaged);
  assert_int_equal(merge_one(path, (nq_merge_options){.output = path, .salvage = 1}),
                   NQ_INCOMPLETE);
  assert_true(result.damaged_lines == 2 && result.chunks_recorded == header.chunks - 1);
  expect_count(resume(N, NQ_ENGINE_JOIN, path), Q);
  assert_int_equal(result.chunks_added, 1);
}

TEST(crlf_and_stray_blanks_are_accepted) {
  static text whole;
  static text copy;
  const nq_header header = whole_journal(&whole);
  for (size_t i = 0; i < whole.length - 10; i++) {
    if (whole.bytes[i] == '\n') copy.length += snprintf(copy.bytes + copy.length, 8, " \r\n\t\r");
    copy.bytes[copy.length++] = whole.bytes[i];
  }
  const char *path = store(&copy);
  expect_count(resume(N, NQ_ENGINE_JOIN, path), Q);
  assert_between(result.chunks_added, 1, header.chunks - 1);
  expect_count(merge_one(path, (nq_merge_options){0}), Q);
}

static void expect_refusal(const text *text, int n, nq_engine engine, const char *words) {
  const char *path = store(text);
  assert_int_equal(resume(n, engine, path), NQ_ERROR_JOURNAL);
  assert_non_null(strstr(result.message, words));
  expect_untouched(text, path);
}

TEST(foreign_files_are_refused_and_left_alone) {
  static text file;
  whole_journal(&file);
  expect_refusal(&file, N + 1, NQ_ENGINE_JOIN, "is for n=7 by join");
  expect_refusal(&file, N, NQ_ENGINE_BACKTRACK, "is for n=7 by join");
  file.length = 30;
  expect_refusal(&file, N + 1, NQ_ENGINE_JOIN, "damaged");
  file.length = (size_t)snprintf(file.bytes, SIZE, "nqueens-journal 2 anything\n");
  expect_refusal(&file, N, NQ_ENGINE_JOIN, "newer");
  file.length = (size_t)snprintf(file.bytes, SIZE, "my notes");
  expect_refusal(&file, N, NQ_ENGINE_JOIN, "not an nqueens journal");

  const char *notes = store(&file);
  assert_int_equal(
      merge_one(scratch_path("whole"), (nq_merge_options){.output = notes, .salvage = 1}),
      NQ_ERROR_JOURNAL);
  expect_untouched(&file, notes);
  assert_int_equal(resume(N, NQ_ENGINE_JOIN, scratch_root), NQ_ERROR_JOURNAL);
  assert_int_equal(
      merge_one(scratch_path("absent"), (nq_merge_options){.output = scratch_path("new")}),
      NQ_ERROR_JOURNAL);
  assert_false(nq_name_is_taken(scratch_path("new")));
}

TEST(a_journal_in_use_can_be_read_but_not_written) {
  static text whole;
  whole_journal(&whole);
  const char *path = store(&whole);
  FILE *holder = NULL;
  assert_int_equal(nq_open_locked(path, NQ_NEW_OR_OLD, &holder, result.message), NQ_OK);
  assert_int_equal(resume(N, NQ_ENGINE_JOIN, path), NQ_ERROR_JOURNAL);
  assert_int_equal(merge_one(path, (nq_merge_options){.output = path}), NQ_ERROR_JOURNAL);
  expect_count(merge_one(path, (nq_merge_options){0}), Q);
  assert_true(nq_close_lockable(holder));
  expect_count(resume(N, NQ_ENGINE_JOIN, path), Q);
  assert_int_equal(result.chunks_added, 0);
}

TEST(shards_of_different_cuts_merge) {
  const char *paths[] = {scratch_path("a"), scratch_path("b"), scratch_path("c"),
                         scratch_path("d")};
  const char *output = scratch_path("all");
  count_shard(12, 0, 3, paths[0]);
  count_shard(12, 1, 3, paths[1]);
  count_shard(12, 0, 2, paths[2]);
  assert_int_equal(nq_merge(paths, 3, &(nq_merge_options){.output = output}, NULL, &result),
                   NQ_INCOMPLETE);
  assert_true(!result.complete && result.count.low == 0 && strstr(result.message, "(shard 2/3)"));
  count_shard(12, 1, 2, paths[3]);
  expect_count(nq_merge(paths, 4, NULL, &(nq_options){.unique = 1}, &result), 1787);
  /* The output keeps what it had. */
  expect_count(merge_one(paths[3], (nq_merge_options){.output = output}), known_count(12));
}

static nq_status count_half(uint64_t split, uint32_t shard, const char *path) {
  return nq_count(
      12, &(nq_options){.checkpoint = path, .shard = shard, .shards = 2, .split = split}, &result);
}

TEST(a_journal_keeps_its_split_and_splits_never_mix) {
  const char *paths[] = {scratch_path("old 0"), scratch_path("old 1"), scratch_path("new 1")};
  assert_int_equal(count_half(1, 0, paths[0]), NQ_OK);
  assert_int_equal(count_half(1, 1, paths[1]), NQ_OK);
  assert_int_equal(count_half(0, 1, paths[2]), NQ_OK);
  assert_int_equal(result.split, NQ_MAX_SPLIT);
  expect_count(nq_merge(paths, 2, NULL, NULL, &result), known_count(12));
  assert_int_equal(result.split, 1);
  assert_int_equal(nq_merge(paths + 1, 2, NULL, NULL, &result), NQ_ERROR_JOURNAL);
  assert_non_null(strstr(result.message, "`split`"));
  assert_int_equal(count_half(2, 1, paths[0]), NQ_ERROR_JOURNAL);
  assert_int_equal(count_half(NQ_MAX_SPLIT + 1, 1, paths[0]), NQ_ERROR_ARGUMENT);
  expect_count(resume(12, NQ_ENGINE_AUTO, paths[0]), known_count(12));
  assert_int_equal(result.split, 1);
  nq_audit_result audit;
  assert_int_equal(nq_audit(paths[0], 1000, 1, NULL, &audit), NQ_OK);
  assert_int_equal(audit.recounted, audit.journal.chunks_needed);

  static text file;
  load(&file, paths[1]);
  file.bytes[3] = '?';
  assert_int_equal(merge_one(store(&file), (nq_merge_options){.salvage = 1}), NQ_INCOMPLETE);
  assert_int_equal(result.split, 1);
  /* A header that was cut short has no records to keep to. */
  load(&file, paths[1]);
  file.length = strchr(file.bytes, '\n') - file.bytes;
  expect_count(resume(12, NQ_ENGINE_AUTO, store(&file)), known_count(12));
}

/* Both splits of n = 1 have one chunk. */
TEST(splits_differ_even_with_as_many_chunks) {
  const char *paths[] = {scratch_path("old"), scratch_path("new")};
  for (int i = 0; i < 2; i++) {
    expect_count(nq_count(1, &(nq_options){.checkpoint = paths[i], .split = 1 + i}, &result), 1);
    assert_int_equal(result.chunks_needed, 1);
  }
  assert_int_equal(nq_merge(paths, 2, NULL, NULL, &result), NQ_ERROR_JOURNAL);
}

/* Its checksum is right. */
static void append_record(text *text, const nq_header *header, uint64_t chunk, nq_total sum) {
  text->length += nq_format_record(text->bytes + text->length, nq_header_seed(header),
                                   &(nq_record){.chunk = chunk, .sum = sum});
}

static void keep_text(const char *text, void *kept) {
  (void)snprintf(kept, NQ_MESSAGE_SIZE, "%s", text);
}

TEST(conflicts_and_wrong_totals_are_mismatches) {
  char wrong[NQ_MESSAGE_SIZE] = "";
  static text file;
  const nq_header header = whole_journal(&file);
  const size_t length = file.length;
  append_record(&file, &header, 3, 1000);
  assert_int_equal(merge_one(store(&file), (nq_merge_options){0}), NQ_ERROR_MISMATCH);
  assert_non_null(strstr(result.message, "chunk 3 has two sums"));
  assert_int_equal(resume(N, NQ_ENGINE_JOIN, store(&file)), NQ_ERROR_MISMATCH);
  const char *path = store(&file);
  expect_count(
      merge_one(path,
                (nq_merge_options){.output = path, .settle = 1, .wrong = keep_text, .user = wrong}),
      Q);
  assert_true(result.conflicts_settled == 1 && strstr(wrong, "so 1000 in"));
  expect_count(merge_one(path, (nq_merge_options){0}), Q);
  file.length = length;
  append_record(&file, &header, header.chunks, 0);
  assert_int_equal(merge_one(store(&file), (nq_merge_options){0}), NQ_ERROR_JOURNAL);

  file.length = nq_format_header(file.bytes, &header);
  append_record(&file, &header, 3, (nq_total)1 << 70);
  assert_int_equal(resume(N, NQ_ENGINE_JOIN, store(&file)), NQ_ERROR_MISMATCH);
  assert_true(!result.complete && result.count.high == 64);
  file.length = nq_format_header(file.bytes, &(nq_header){header.problem, 0});
  assert_int_equal(merge_one(store(&file), (nq_merge_options){0}), NQ_ERROR_JOURNAL);
}

TEST(an_audit_catches_wrong_records_that_cancel) {
  static text file;
  const nq_header header = whole_journal(&file);
  nq_audit_result audit;
  assert_int_equal(nq_audit(store(&file), 5, 1, NULL, &audit), NQ_OK);
  assert_true(audit.recounted == 5 && audit.cells > 0 && audit.symmetry_checked &&
              audit.journal.count.low == Q);

  file.length = nq_format_header(file.bytes, &header);
  for (uint64_t chunk = 0; chunk < header.chunks; chunk++)
    append_record(&file, &header, chunk, chunk ? 0 : Q);
  expect_count(merge_one(store(&file), (nq_merge_options){0}), Q);
  assert_int_equal(nq_audit(store(&file), 0, 1, NULL, &audit), NQ_OK);
  assert_int_equal(nq_audit(store(&file), 1000, 1, NULL, &audit), NQ_ERROR_MISMATCH);
  assert_non_null(strstr(audit.journal.message, "is recorded as"));
}

/* Written on x86-64 in format 1. Every later version, on any architecture, must finish them. */
TEST(released_journals_still_finish) {
  static const struct {
    const char *path;
    int n;
    nq_engine engine;
  } fixtures[] = {{FIXTURES "/join-13.journal", 13, NQ_ENGINE_JOIN},
                  {FIXTURES "/join-17-split-2.journal", 17, NQ_ENGINE_JOIN},
                  {FIXTURES "/join-20-split-3.journal", 20, NQ_ENGINE_JOIN},
                  {FIXTURES "/backtrack-10.journal", 10, NQ_ENGINE_BACKTRACK}};
  for (size_t i = 0; i < NQ_LENGTH(fixtures); i++) {
    static text file;
    load(&file, fixtures[i].path);
    expect_count(resume(fixtures[i].n, fixtures[i].engine, store(&file)),
                 known_count(fixtures[i].n));
    assert_between(result.chunks_added, 1, result.chunks_needed - 19);
  }
}

/* The fixture's header is the board: queens, blocks, and both kinds of line in its split. */
TEST(released_board_journals_still_finish) {
  static text file;
  load(&file, FIXTURES "/board-14.journal");
  nq_board board = {.n = 14, .queens[5] = 1 << 2};
  for (int row = 0; row < 11; row++) board.blocked[row] = 1 << 9 | 1 << row % 2;
  const nq_options options = {.checkpoint = store(&file)};
  expect_count(nq_count_board(&board, &options, &result),
               reference_completions(&board, NULL, NULL));
  assert_between(result.chunks_added, 1, result.chunks_needed - 10);

  load(&file, options.checkpoint);
  board.blocked[13] = 1;
  assert_int_equal(nq_count_board(&board, &options, &result), NQ_ERROR_JOURNAL);
  assert_int_equal(resume(14, NQ_ENGINE_BACKTRACK, options.checkpoint), NQ_ERROR_JOURNAL);
  expect_untouched(&file, options.checkpoint);
}

TEST(released_journals_of_boards_by_the_join_still_finish) {
  static text file;
  load(&file, FIXTURES "/board-15-join.journal");
  const nq_board board = {.n = 15, .blocked[0] = 1};
  expect_count(nq_count_board(&board, &(nq_options){.checkpoint = store(&file)}, &result), 2209668);
  assert_true(result.engine == NQ_ENGINE_JOIN && result.chunks_added < result.chunks_needed);
}

static int stop_once_begun(const nq_progress *progress, void *user) {
  (void)user;
  return progress->fraction > 0;
}

TEST(a_stopped_merge_leaves_nothing_behind) {
  whole_journal(&(text){0});
  const char *path = scratch_path("whole");
  assert_int_equal(nq_merge(&path, 1, &(nq_merge_options){.output = scratch_path("new")},
                            &(nq_options){.progress = stop_once_begun}, &result),
                   NQ_STOPPED);
  assert_false(nq_name_is_taken(scratch_path("new")));
  assert_false(nq_name_is_taken(scratch_path(".new.merging")));
}

static bool is_removed;

static int remove_journal(const nq_progress *progress, void *path) {
  if (progress->fraction > 0 && remove(path) == 0) is_removed = true;
  return 0;
}

TEST(a_journal_cannot_be_removed_unnoticed_during_the_run) {
  const char *path = scratch_path("journal");
  const nq_options options = {
      .threads = 1, .checkpoint = path, .progress = remove_journal, .user = (void *)path};
  const nq_status status = nq_count(test_size(19, 18), &options, &result);
  if (is_removed)
    assert_true(status == NQ_ERROR_IO && strstr(result.message, "was removed, replaced or"));
  else
    expect_count(merge_one(path, (nq_merge_options){0}), known_count(test_size(19, 18)));
}

TEST(a_journal_that_was_never_begun_is_not_left_behind) {
  const char *path = scratch_path("journal");
  const nq_range beyond = {1000000, 1000000};
  const nq_options options = {.checkpoint = path, .chunks = &beyond, .chunk_ranges = 1};
  assert_int_equal(nq_count(N, &options, &result), NQ_ERROR_ARGUMENT);
  assert_false(nq_name_is_taken(path));
}

/* Where two files looked the same, the output's records would be dropped. */
TEST(files_are_told_apart_whatever_their_names_and_sizes) {
  const char *paths[] = {write_scratch_file("королева ♛", "\r\n\x1a", 3),
                         write_scratch_file("королева ♕", "\r\n\x1a", 3)};
  nq_file_info about[3];
  assert_true(nq_examine(paths[0], &about[0]) && nq_examine(paths[1], &about[1]));
  assert_true(about[0].size == 3 && about[0].is_regular && !nq_same_file(&about[0], &about[1]));
  FILE *file = nq_open_lockable(paths[0], NQ_NEW_OR_OLD);
  const uint64_t large = ((uint64_t)1 << 32) + 5;
  assert_true(nq_truncate(file, large) && nq_write_through(file, "\n", 1));
  assert_true(nq_examine_open(file, &about[2]) && nq_same_file(&about[0], &about[2]));
  assert_int_equal(about[2].size, large + 1);
  assert_true(nq_close_lockable(file));
}

TEST(an_empty_file_is_a_journal_while_a_run_has_it) {
  const char *path = scratch_path("new");
  FILE *holder = NULL;
  assert_int_equal(nq_open_locked(path, NQ_NEW_OR_OLD, &holder, result.message), NQ_OK);
  assert_true(nq_is_journal(path));
  assert_true(nq_is_journal(path));
  assert_true(nq_close_lockable(holder));
  assert_false(nq_is_journal(path));
}

/* With more threads than CPUs, wall time would be far more. So would help that counted twice. */
TEST(the_recorded_times_are_part_of_the_cpu_time) {
  const nq_options options = {.threads = 8, .checkpoint = scratch_path("journal")};
  expect_count(nq_count(18, &options, &result), known_count(18));
  assert_true(result.recorded_seconds > 0 && result.recorded_seconds <= result.cpu_seconds + 1e-3);
}

static double even_cost(const nq_plan *plan, uint64_t chunk) {
  (void)plan;
  return (double)chunk;
}

TEST(pending_plans_hold_each_unrecorded_chunk_once) {
  nq_random random = {9};
  for (int trial = 0; trial < 300; trial++) {
    const nq_plan plan = {.chunks = nq_random_below(&random, 200), .cost_before = even_cost};
    const uint64_t shards = 1 + nq_random_below(&random, trial % 2 ? 5 : 250);
    const nq_problem problem = nq_empty_board(24, NQ_ENGINE_JOIN, 2 + trial / 2 % 2);
    const nq_sharding sharding = nq_sharding_of(&problem, shards);
    nq_records records = {.header = {problem, plan.chunks}};
    nq_record record = {0};
    assert_int_equal(nq_records_add_writer(&records, &(nq_writer){""}, "", &record.writer), NQ_OK);
    int seen[200] = {0};
    for (uint64_t chunk = 0; chunk < plan.chunks; chunk++) {
      seen[chunk] = nq_random_below(&random, 3) == 0;
      record.chunk = chunk;
      if (seen[chunk]) assert_int_equal(nq_records_add(&records, &record, result.message), NQ_OK);
    }
    for (uint64_t shard = 0; shard < shards; shard++) {
      nq_pending *pending =
          nq_pending_open(&plan, (nq_assignment){.shard = shard, .shards = shards}, &records);
      for (uint64_t i = 0; i < pending->plan.chunks; i++) {
        uint64_t chunk = nq_pending_chunk(pending, i);
        assert_true(chunk < plan.chunks && nq_shard_of(sharding, chunk) == shard);
        seen[chunk]++;
        if (chunk + shards * sharding.bundle <= plan.chunks)
          assert_float_equal(nq_plan_cost(&pending->plan, i, i + 1), 1, 1e-6);
      }
      nq_plan_free(&pending->plan);
    }
    for (uint64_t chunk = 0; chunk < plan.chunks; chunk++) assert_int_equal(seen[chunk], 1);
    nq_records_free(&records);
  }
}

/* Worked out from the formula in docs/long-runs.md. */
TEST(the_shard_rule_never_changes) {
  static const struct {
    int n, split, shards;
    uint64_t chunk, shard;
  } cases[] = {{30, 1, 7, 100, 6},  {30, 2, 1000, 123456789012345, 392},
               {22, 3, 7, 100, 6},  {23, 3, 7, 3200, 6},
               {23, 3, 7, 3231, 6}, {23, 3, 7, 3232, 0}};
  for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
    const nq_problem problem = nq_empty_board(cases[i].n, NQ_ENGINE_JOIN, cases[i].split);
    assert_int_equal(nq_shard_of(nq_sharding_of(&problem, cases[i].shards), cases[i].chunk),
                     cases[i].shard);
  }
}

RUN_TESTS(IN_SCRATCH(a_journal_cut_at_any_byte_resumes_to_the_exact_count),
          IN_SCRATCH(any_changed_byte_gives_the_exact_count_or_a_refusal),
          IN_SCRATCH(salvage_keeps_every_sound_record),
          IN_SCRATCH(crlf_and_stray_blanks_are_accepted),
          IN_SCRATCH(foreign_files_are_refused_and_left_alone),
          IN_SCRATCH(a_journal_in_use_can_be_read_but_not_written),
          IN_SCRATCH(shards_of_different_cuts_merge),
          IN_SCRATCH(a_journal_keeps_its_split_and_splits_never_mix),
          IN_SCRATCH(splits_differ_even_with_as_many_chunks),
          IN_SCRATCH(conflicts_and_wrong_totals_are_mismatches),
          IN_SCRATCH(an_audit_catches_wrong_records_that_cancel),
          IN_SCRATCH(released_journals_still_finish),
          IN_SCRATCH(released_board_journals_still_finish),
          IN_SCRATCH(released_journals_of_boards_by_the_join_still_finish),
          IN_SCRATCH(a_stopped_merge_leaves_nothing_behind),
          IN_SCRATCH(a_journal_cannot_be_removed_unnoticed_during_the_run),
          IN_SCRATCH(a_journal_that_was_never_begun_is_not_left_behind),
          IN_SCRATCH(files_are_told_apart_whatever_their_names_and_sizes),
          IN_SCRATCH(an_empty_file_is_a_journal_while_a_run_has_it),
          IN_SCRATCH(the_recorded_times_are_part_of_the_cpu_time),
          CASE(pending_plans_hold_each_unrecorded_chunk_once), CASE(the_shard_rule_never_changes))
