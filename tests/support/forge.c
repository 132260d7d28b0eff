/* forge N HIGH LOW [CHUNKS [WRITER]]: writes a journal with right checksums and wrong sums. Chunk 0
 * has the sum HIGH * 2^64 + LOW, and the others 0. It has all chunks, or only so many. */
#include <stdio.h>
#include <stdlib.h>

#include "engines/join/join.h"
#include "journal/format.h"

int main(int argc, char **argv) {
  if (argc < 4) return 2;
  const nq_problem problem = nq_empty_board((int)strtol(argv[1], NULL, 10), NQ_ENGINE_JOIN, 0);
  nq_plan *plan = nq_join_plan(&problem, NULL);
  if (!plan) return 1;
  const nq_header header = {problem, plan->chunks};
  const uint32_t seed = nq_header_seed(&header);
  const uint64_t chunks = argc > 4 ? strtoull(argv[4], NULL, 10) : header.chunks;
  nq_plan_free(plan);
  char line[NQ_LINE_SIZE];
  bool written = fwrite(line, nq_format_header(line, &header), 1, stdout);
  nq_writer writer;
  if (argc > 5 && snprintf(writer.text, sizeof writer.text, "%s", argv[5]) > 0)
    written = written && fwrite(line, nq_format_writer(line, seed, &writer, 0), 1, stdout);
  nq_record record = {.sum = nq_total_import(
                          (nq_uint128){strtoull(argv[3], NULL, 10), strtoull(argv[2], NULL, 10)})};
  for (; written && record.chunk < chunks; record.chunk++, record.sum = 0)
    written = fwrite(line, nq_format_record(line, seed, &record), 1, stdout);
  return !written;
}
