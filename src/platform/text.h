/* The conversions of text that each system offers in its own way. */
#ifndef NQ_PLATFORM_TEXT_H
#define NQ_PLATFORM_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* As strerror, but safe in threads. */
void nq_error_text(int error, char *text, size_t size);

typedef struct nq_utf_16_decoder nq_utf_16_decoder;

/* NULL, with errno set, if that fails. */
nq_utf_16_decoder *nq_open_utf_16(bool big_endian);
void nq_close_utf_16(nq_utf_16_decoder *decoder);

/* Turns 2 or 4 bytes into UTF-8, and returns its size. That is 0 unless they are one character. */
size_t nq_decode_utf_16(nq_utf_16_decoder *decoder, const char *bytes, size_t size, char to[4]);

#endif
