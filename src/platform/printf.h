#ifndef NQ_PLATFORM_PRINTF_H
#define NQ_PLATFORM_PRINTF_H

/* Has the compiler check a format and its values, which come next. To GCC for Windows, `printf`
 * means an older dialect with no %zu. */
#if defined(_WIN32) && !defined(__clang__)
#define NQ_PRINTF_LIKE(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define NQ_PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#endif

#endif
