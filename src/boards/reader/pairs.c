/* Builds boards from their queens' squares: pairs of a row and a column, or squares as in chess. */
#include "boards/reader/reading.h"
#include "platform/bits.h"

static bool add_as_lists(nq_reading *reading) {
  const size_t count = reading->square_count;
  reading->square_count = 0;
  for (const nq_marked_square *pair = reading->squares; pair < reading->squares + count; pair++)
    if (!nq_begin_list(reading, pair->line) || !nq_add_cell(reading, pair->row) ||
        !nq_add_cell(reading, pair->column) || !nq_finish_list(reading))
      return false;
  return true;
}

/* A line before the squares gives their board's size, or else the caller, or else their number. */
static int32_t size_of_squares(const nq_reading *reading) {
  if (reading->size_line) return reading->size;
  return (int32_t)(reading->options.size ? reading->options.size : reading->square_count);
}

static bool deliver(nq_reading *reading, int32_t n, int first, nq_notation notation) {
  if (n < 1 || n > NQ_MAX_COLUMNS_N)
    return NQ_REFUSE_AT(reading, reading->size_line, "a size must be from 1 to %d",
                        NQ_MAX_COLUMNS_N);
  nq_take_size(reading, n);
  return nq_end_text(reading) && nq_end_lists(reading) &&
         nq_deliver_squares(reading, n, reading->squares->line, (int[]){first, first}, notation);
}

/* Each pair is a square, unless all could be boards of 2 x 2. */
bool nq_end_pairs(nq_reading *reading) {
  const size_t count = reading->square_count;
  const nq_marked_square *pairs = reading->squares;
  if (count == 0) return true;
  const int32_t n = size_of_squares(reading);
  if (count == 1 && !reading->size_line && pairs->row == pairs->column && pairs->row > 2 &&
      (!reading->options.size || pairs->row == n)) {
    /* "8 8" is a height and a width. */
    reading->size = pairs->row;
    reading->size_line = pairs->line;
    reading->digits[0] = '\0';
    reading->square_count = 0;
    return true;
  }
  int32_t least = INT32_MAX;
  int32_t most = 0;
  for (size_t i = 0; i < count; i++) {
    least = NQ_MIN(least, NQ_MIN(pairs[i].row, pairs[i].column));
    most = NQ_MAX(most, NQ_MAX(pairs[i].row, pairs[i].column));
  }
  if (least < 0 || (most <= 2 && n <= 2) || (n == 1 && !reading->size_line))
    return add_as_lists(reading);
  return nq_follow_base(reading, least, most, n, pairs->line) &&
         deliver(reading, n, reading->base == NQ_BASE_1, NQ_NOTATION_PAIRS);
}

/* Ranks run from the bottom up. */
bool nq_add_chess_squares(nq_reading *reading, const char *text) {
  for (nq_square square; nq_scan_chess_square(&text, &square);)
    if (!nq_add_square(
            reading, (nq_marked_square){square.row, square.column, .line = reading->lines.number}))
      return false;
  const int32_t n = size_of_squares(reading);
  for (nq_marked_square *s = reading->squares; s < reading->squares + reading->square_count; s++) {
    const bool is_off = s->row < 1 || s->row > n || s->column >= n;
    if (is_off && !(reading->options.keep_faults && reading->options.size))
      return NQ_REFUSE(reading, "%c%d is off the %d x %d board%s", 'a' + s->column, s->row, n, n,
                       reading->options.size ? "" : "; give `size` for another size");
    s->row = n - s->row;
  }
  return deliver(reading, n, 0, NQ_NOTATION_OTHER);
}
