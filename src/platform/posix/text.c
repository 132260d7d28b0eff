/* Conversions of text on POSIX systems. The macros below ask for POSIX's strerror_r, which the
 * GNU function of that name would otherwise replace. */
#undef _GNU_SOURCE
#define _POSIX_C_SOURCE 200809L  // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "platform/text.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

void nq_error_text(int error, char *text, size_t size) {
  (void)strerror_r(error, text, size);
}

ptrdiff_t nq_decode_utf_16(char *bytes, size_t size, bool big_endian, char *to) {
  iconv_t decoder = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
  if ((intptr_t)decoder == -1) return -1;
  char *end = to;
  const bool is_whole = iconv(decoder, &bytes, &size, &end, &(size_t){size / 2 * 3}) == 0;
  iconv_close(decoder);
  return is_whole ? end - to : -1;
}
