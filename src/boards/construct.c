/* Builds one solution for any n by a formula, as two staircases of knight's moves. They leave
 * the main diagonal empty, so the solution for an odd n is that for n - 1, with one more queen
 * in the last corner. */
#include "boards/construct.h"

void nq_construct(int n, int32_t *columns) {
  const int even = n - n % 2;
  const int half = even / 2;
  for (int row = 0; row < half; row++) {
    /* Plain stairs would share a diagonal when even mod 6 is 2. These start midway and wrap. */
    columns[row] = even % 6 == 2 ? (2 * row + half - 1) % even : 2 * row + 1;
    columns[even - 1 - row] = even - 1 - columns[row];
  }
  if (n % 2) columns[even] = even;
}
