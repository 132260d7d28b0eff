/* The check before a long run catches a fault in any one width of the counters and panels. The
 * linker plants it. It is compiled once for each target. */
#include "api/counting/self_check.h"
#include "engines/join/join.h"
#include "engines/join/kernel/counters.h"
#include "engines/join/kernel/stream.h"
#include "support/testing.h"

enum { NO_FAULT = -1 };

/* Streams with counters and panels of these widths add nothing. */
static int faulty_bits;
static size_t faulty_panels;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define real_stream_join NQ_PER_TARGET(__real_nq_stream_join)
#define faulty_stream_join NQ_PER_TARGET(__wrap_nq_stream_join)
__typeof__(nq_stream_join) real_stream_join, faulty_stream_join;

nq_status faulty_stream_join(const nq_tile *tile, const nq_overlay *overlay, const nq_lanes *lanes,
                             int counter_bits, nq_cell_counts *cells, nq_workspace *workspace) {
  if (counter_bits == faulty_bits && cells->width == faulty_panels) return NQ_OK;
  return real_stream_join(tile, overlay, lanes, counter_bits, cells, workspace);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static nq_status self_check_with_fault(int bits) {
  nq_result result;
  const nq_options options = {.threads = 1, .kernel = KERNEL};
  const nq_problem problem = nq_empty_board(30, NQ_ENGINE_JOIN, 0);
  nq_call call;
  assert_int_equal(
      nq_call_begin(&call, (nq_request){.options = &options, .takes = NQ_TAKES_KERNEL}, &result),
      NQ_OK);
  assert_int_equal(
      nq_call_form_team(&call, nq_own_memory(NQ_SMALL_TILE_MEMORY, NQ_SMALL_TILE_MEMORY)), NQ_OK);
  faulty_bits = bits;
  const nq_status status = nq_self_check(&call, &problem, result.message);
  nq_call_end(&call);
  return status;
}

TEST(the_self_check_uses_every_width_of_the_counters) {
  assert_int_equal(self_check_with_fault(NO_FAULT), NQ_OK);
  for (faulty_panels = NARROW_PANEL; faulty_panels <= WIDE_PANEL; faulty_panels *= 2) {
    /* Narrower counters choose wide panels. */
    for (int bits = faulty_panels == WIDE_PANEL ? 0 : DIGIT_BITS; bits <= MOST_COUNTER_BITS;
         bits += 2)
      assert_total(self_check_with_fault(bits), NQ_ERROR_MISMATCH,
                   "with %d bits, in panels of %zu\n", bits, faulty_panels);
  }
}

RUN_TESTS_IF(nq_kernel_usable(KERNEL), CASE(the_self_check_uses_every_width_of_the_counters))
