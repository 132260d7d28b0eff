#include "platform/text.h"

#include <stdlib.h>
#include <string.h>

#include "platform/windows/wide.h"

void nq_error_text(int error, char *text, size_t size) {
  (void)strerror_s(text, size, error);
}

struct nq_utf_16_decoder {
  int high_byte;
};

nq_utf_16_decoder *nq_open_utf_16(bool big_endian) {
  static nq_utf_16_decoder decoders[] = {{0}, {1}};
  return &decoders[!big_endian];
}

void nq_close_utf_16(nq_utf_16_decoder *decoder) {
  (void)decoder;
}

size_t nq_decode_utf_16(nq_utf_16_decoder *decoder, const char *bytes, size_t size, char to[4]) {
  wchar_t units[2];
  for (size_t i = 0; i < size; i += 2)
    units[i / 2] = MAKEWORD(bytes[i + !decoder->high_byte], bytes[i + decoder->high_byte]);
  return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, (int)size / 2, to, 4, NULL,
                             NULL);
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
