#include "core/total.h"

char *nq_to_decimal(nq_uint128 value, char text[NQ_DECIMAL_SIZE]) {
  nq_total total = nq_total_import(value);
  int digits = 1;
  for (nq_total rest = total; rest >= 10; rest /= 10) digits++;
  text[digits] = '\0';
  for (; digits > 0; total /= 10) text[--digits] = (char)('0' + (int)(total % 10));
  return text;
}
