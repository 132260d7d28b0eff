#include "platform/text.h"

#include <stdlib.h>
#include <string.h>

#include "platform/windows/wide.h"

void nq_error_text(int error, char *text, size_t size) {
  (void)strerror_s(text, size, error);
}

ptrdiff_t nq_decode_utf_16(char *bytes, size_t size, bool big_endian, char *to) {
  if (big_endian) _swab(bytes, bytes, (int)size);
  const int written = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, (const wchar_t *)bytes,
                                          (int)size / 2, to, (int)size / 2 * 3, NULL, NULL);
  return written || size == 0 ? written : -1;
}

wchar_t *nq_to_wide(const char *text) {
  const int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
  wchar_t *wide = calloc(size + 1, sizeof *wide);
  if (wide) MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
  return wide;
}

char *nq_from_wide(const wchar_t *text) {
  const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
  char *narrow = calloc(size + 1, 1);
  if (narrow) WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
  return narrow;
}
