/* The conversions of text that each system offers in its own way. */
#ifndef NQ_PLATFORM_TEXT_H
#define NQ_PLATFORM_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* As strerror, but safe in threads. */
void nq_error_text(int error, char *text, size_t size);

/* Writes whole characters of UTF-16 as UTF-8, in at most 3 bytes for every 2, and returns how many.
 * It may change `bytes`. It returns -1 if they are not UTF-16. */
ptrdiff_t nq_decode_utf_16(char *bytes, size_t size, bool big_endian, char *to);

#endif
