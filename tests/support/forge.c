/* Writes a whole journal for n = 28 in which every chunk has the sum 2^64 + 1, and puts their total
 * on standard error. No real count that a test can run has sums so large. */
#include <stdio.h>

#include "api/targets.h"
#include "join/join.h"
#include "journal/format.h"

int main(void) {
  nq_target target;
  nq_find_target(NQ_KERNEL_AUTO, &target);
  const nq_problem problem = nq_empty_board(28, NQ_ENGINE_JOIN, 0);
  nq_plan *plan = nq_join_plan(&problem, target.join);
  if (!plan) return 1;
  const nq_header header = {problem, plan->chunks};
  const uint32_t seed = nq_header_seed(&header);
  nq_plan_free(plan);
  char line[NQ_LINE_SIZE];
  bool written = fwrite(line, nq_format_header(line, &header), 1, stdout);
  for (nq_record record = {.sum = ((nq_total)1 << 64) + 1}; written && record.chunk < header.chunks;
       record.chunk++)
    written = fwrite(line, nq_format_record(line, seed, &record), 1, stdout);
  char total[NQ_DECIMAL_SIZE];
  return !written ||
         fputs(nq_to_decimal((nq_uint128){header.chunks, header.chunks}, total), stderr) < 0;
}
