/* Asks for the POSIX strerror_r, which GNU's would replace. */
#undef _GNU_SOURCE
#define _POSIX_C_SOURCE 200809L  // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "platform/text.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

void nq_error_text(int error, char *text, size_t size) {
  (void)strerror_r(error, text, size);
}

nq_utf_16_decoder *nq_open_utf_16(bool big_endian) {
  iconv_t decoder = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
  return (intptr_t)decoder == -1 ? NULL : (nq_utf_16_decoder *)decoder;
}

void nq_close_utf_16(nq_utf_16_decoder *decoder) {
  iconv_close((iconv_t)decoder);
}

size_t nq_decode_utf_16(nq_utf_16_decoder *decoder, const char *bytes, size_t size, char to[4]) {
  size_t room = 4;
  return iconv((iconv_t)decoder, (char **)&bytes, &size, &to, &room) == 0 ? 4 - room : 0;
}
