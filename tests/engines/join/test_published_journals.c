/* Recounts chunks of a journal in results/, from each of its layers. NQ_TEST_JOURNAL names it. */
#include "journal/reader.h"
#include "platform/files.h"
#include "support/testing.h"

static nq_records records = {.keep_details = true};
static nq_tiling tiling;

static bool count_chunks(const nq_problem *problem, uint64_t *chunks) {
  tiling = open_tiling(problem->n, problem->split);
  *chunks = tiling.chunks;
  return true;
}

static int layer_of(uint64_t chunk) {
  const nq_tile tile = nq_tiling_tile(&tiling, chunk);
  return nq_tile_queens(&tile, NQ_A) + nq_tile_queens(&tile, NQ_B);
}

static int by_time(const void *a, const void *b) {
  const nq_record *x = a;
  const nq_record *y = b;
  return (x->seconds > y->seconds) - (x->seconds < y->seconds);
}

static void recount(const nq_record *record) {
  const nq_problem *problem = &records.header.problem;
  const nq_options options = {.threads = 1, .split = problem->split};
  nq_result result;
  assert_int_equal(nq_count_chunk(&(nq_board){.n = problem->n}, record->chunk, NQ_ENGINE_AUTO,
                                  &options, &result),
                   NQ_OK);
  assert_total(result.count.low, record->sum, "chunk %llu\n", (unsigned long long)record->chunk);
}

/* The usual run takes the cheapest chunks that have solutions, and the slow one some of every cost.
 */
TEST(chunks_of_every_layer_equal_their_records) {
  const bool slow = getenv("NQ_TEST_SLOW");
  const char *path = getenv("NQ_TEST_JOURNAL");
  nq_source source = {.file = nq_open_to_read(path), .path = path, .count_chunks = count_chunks};
  assert_non_null(source.file);
  assert_int_equal(nq_read_journal(&records, &source, (char[NQ_MESSAGE_SIZE]){0}), NQ_OK);
  assert_int_equal(fclose(source.file), 0);
  nq_record *found = test_malloc(records.count * sizeof *found);
  int layers = 0;
  for (int layer = 0; layer <= records.header.problem.n; layer++) {
    size_t count = 0;
    NQ_FOR_EACH_RECORD(&records, record) {
      if (record.sum > 0 && layer_of(record.chunk) == layer) found[count++] = record;
    }
    qsort(found, count, sizeof *found, by_time);
    const size_t taken = NQ_MIN(count, slow ? 40 : 2);
    for (size_t i = 0; i < taken; i++) recount(&found[slow ? i * count / taken : i]);
    layers += count > 0;
  }
  assert_true(layers >= 4);
  test_free(found);
  nq_records_free(&records);
  nq_tiling_free(&tiling);
}

RUN_TESTS(CASE(chunks_of_every_layer_equal_their_records))
