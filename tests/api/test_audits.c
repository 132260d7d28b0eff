/* Audits of several journals, and of two splits. */
#include "support/scratch.h"
#include "support/testing.h"

enum { N = 14 };

static const char *journal(const char *name, nq_options options) {
  options.checkpoint = scratch_path(name);
  assert_int_equal(nq_count(N, &options, &(nq_result){0}), NQ_OK);
  return options.checkpoint;
}

typedef struct {
  uint64_t recounted, writers, layers, sum_of_layers;
} told;

static void note_recount(uint64_t chunk, nq_uint128 sum, void *user) {
  (void)chunk, (void)sum;
  ((told *)user)->recounted++;
}

static void note_writer(const nq_status_row *writer, void *user) {
  ((told *)user)->writers += writer->chunks > 0;
}

static void note_layer(int queens, nq_uint128 total, nq_uint128 second_total, void *user) {
  assert_true(2 * queens >= N);
  assert_int_equal(total.low, second_total.low);
  ((told *)user)->layers++;
  ((told *)user)->sum_of_layers += total.low;
}

TEST(shards_are_audited_together_and_each_writer_is_credited) {
  const char *paths[] = {journal("0", (nq_options){.shard = 0, .shards = 2, .label = "a"}),
                         journal("1", (nq_options){.shard = 1, .shards = 2, .label = "b"})};
  told t = {0};
  const nq_audit_options options = {
      .samples = 3, .recounted = note_recount, .credit = note_writer, .user = &t};
  nq_audit_result audit;
  assert_int_equal(nq_audit_journals(paths, 2, &options, NULL, &audit), NQ_OK);
  assert_true(t.recounted == 3 && t.writers == 2 && audit.twice == 0);
  assert_int_equal(audit.journal.count.low, known_count(N));
  assert_int_equal(nq_audit_journals(paths, 1, &options, NULL, &audit), NQ_INCOMPLETE);
}

TEST(two_splits_are_compared_by_layer_but_only_if_asked) {
  const char *paths[] = {journal("1", (nq_options){.split = 1}), journal("3", (nq_options){0})};
  told t = {0};
  nq_audit_result audit;
  nq_audit_result second;
  nq_audit_options options = {.samples = 2, .layer = note_layer, .user = &t};
  assert_int_equal(nq_audit_journals(paths, 2, &options, NULL, &audit), NQ_ERROR_JOURNAL);
  options.second = &second;
  assert_int_equal(nq_audit_journals(paths, 2, &options, NULL, &audit), NQ_OK);
  assert_true(audit.journal.split == 3 && second.journal.split == 1 && second.recounted == 2);
  assert_true(t.layers >= 2);
  assert_int_equal(t.sum_of_layers, known_count(N));
}

RUN_TESTS(IN_SCRATCH(shards_are_audited_together_and_each_writer_is_credited),
          IN_SCRATCH(two_splits_are_compared_by_layer_but_only_if_asked))
