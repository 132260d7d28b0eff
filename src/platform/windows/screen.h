/* Sets a console to UTF-8 and to escape sequences, for as long as any of our programs uses it. The
 * console outlives them, so the last to end gives it back the settings that the first one found. */
#ifndef NQ_PLATFORM_WINDOWS_SCREEN_H
#define NQ_PLATFORM_WINDOWS_SCREEN_H

#include "platform/windows/wide.h"

/* Start from zero. */
typedef struct {
  HANDLE screen;
  HANDLE lock;  /* among all processes on this console */
  HANDLE saved; /* memory that they share, which ends with its last handle; NULL unless claimed */
} screen_claim;

/* Does nothing if the handle is not a console's, or the claim is already made. */
void claim_screen(screen_claim *claim, HANDLE screen);

/* Any thread may call it, any number of times. */
void release_screen(screen_claim *claim);

#endif
