/* Windows has its names in UTF-16, and the rest of this project in UTF-8. */
#ifndef NQ_PLATFORM_WINDOWS_WIDE_H
#define NQ_PLATFORM_WINDOWS_WIDE_H

#include <windows.h>

/* The caller frees both results. They are NULL, with errno set, if memory is short. */
wchar_t *nq_to_wide(const char *text);
char *nq_from_wide(const wchar_t *text);

#endif
