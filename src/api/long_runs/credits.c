#include "api/long_runs/credits.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof((nq_status_row *)NULL)->writer == NQ_WRITER_SIZE, "a row holds a writer");

double nq_share_of_chunk(const nq_plan *plan, uint64_t chunk) {
  const double cost = nq_plan_cost(plan, 0, plan->chunks);
  return cost > 0 ? nq_plan_cost(plan, chunk, chunk + 1) / cost : 0;
}

void nq_add_to_row(nq_status_row *row, const nq_record *record, double fraction, bool twice) {
  row->chunks++;
  row->chunks_twice += twice;
  row->fraction += fraction;
  row->seconds += record->seconds;
  row->last_seen = NQ_MAX(row->last_seen, record->date);
}

/* One writer may have done many shards. */
static void name_writer(nq_status_row *row, const nq_writer *writer) {
  memcpy(row->writer, writer->text, sizeof row->writer);
  char *shard = strstr(row->writer, " shard=");
  if (!shard) return;
  const char *rest = shard + 1 + strcspn(shard + 1, " ");
  memmove(shard, rest, strlen(rest) + 1);
}

static int by_writer(const void *a, const void *b) {
  return strcmp(((const nq_status_row *)a)->writer, ((const nq_status_row *)b)->writer);
}

static size_t combine_writers(nq_status_row *rows, size_t count) {
  qsort(rows, count, sizeof *rows, by_writer);
  size_t kept = 0;
  for (const nq_status_row *row = rows; row < rows + count; row++) {
    if (row->chunks == 0) continue;
    if (kept == 0 || by_writer(&rows[kept - 1], row) != 0) {
      rows[kept++] = *row;
      continue;
    }
    nq_status_row *same = &rows[kept - 1];
    same->chunks += row->chunks;
    same->chunks_twice += row->chunks_twice;
    same->fraction += row->fraction;
    same->seconds += row->seconds;
    same->last_seen = NQ_MAX(same->last_seen, row->last_seen);
  }
  return kept;
}

static bool has_two_kernels(const nq_records *records, const nq_record *all, int count) {
  unsigned kernels = 0;
  for (int i = 0; i < count; i++)
    kernels |= 1U << nq_writer_kernel(&records->contributors[all[i].writer].writer);
  return nq_popcount(kernels & ~(1U << NQ_KERNEL_AUTO)) > 1;
}

bool nq_give_credit(const nq_records *records, const nq_plan *plan, nq_credits *credits) {
  *credits = (nq_credits){.writers = calloc(records->contributor_count + 1, sizeof(nq_status_row))};
  if (!credits->writers) return false;
  for (size_t i = 0; i < records->contributor_count; i++) {
    name_writer(&credits->writers[i], &records->contributors[i].writer);
    credits->writers[i].last_seen = records->contributors[i].last_seen;
  }
  NQ_FOR_EACH_RECORD(records, record) {
    nq_record all[NQ_MOST_RECORDS];
    const int count = nq_records_of(records, record.chunk, all);
    const double share = nq_share_of_chunk(plan, record.chunk);
    credits->fraction += share;
    credits->twice += count > 1 ? share : 0;
    credits->by_two_kernels += count > 1 && has_two_kernels(records, all, count) ? share : 0;
    for (int i = 0; i < count; i++)
      nq_add_to_row(&credits->writers[all[i].writer], &all[i], share, count > 1);
  }
  credits->writer_count = combine_writers(credits->writers, records->contributor_count);
  return true;
}
