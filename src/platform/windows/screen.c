#include "platform/windows/screen.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
  DWORD mode;
  UINT code_page;
} settings;

enum { NAME_SIZE = 64 };

/* Each console has a window of its own, even if that is hidden. */
static const char *shared_name(char name[NAME_SIZE], const char *kind) {
  (void)snprintf(name, NAME_SIZE, "Local\\nqueens-console-%s-%p", kind, (void *)GetConsoleWindow());
  return name;
}

/* *is_new tells whether no other process has it. */
static HANDLE open_saved(bool *is_new) {
  char name[NAME_SIZE];
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Windows defines that handle so
  HANDLE saved = CreateFileMappingA(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, sizeof(settings),
                                    shared_name(name, "settings"));
  *is_new = GetLastError() != ERROR_ALREADY_EXISTS;
  return saved;
}

void claim_screen(screen_claim *claim, HANDLE screen) {
  char name[NAME_SIZE];
  if (claim->lock || !GetConsoleMode(screen, &(DWORD){0})) return;
  claim->lock = CreateMutexA(NULL, FALSE, shared_name(name, "lock"));
  if (!claim->lock) return;
  WaitForSingleObject(claim->lock, INFINITE);
  bool is_first = false;
  claim->screen = screen;
  claim->saved = open_saved(&is_first);
  settings *found = claim->saved ? MapViewOfFile(claim->saved, FILE_MAP_WRITE, 0, 0, 0) : NULL;
  if (found && is_first && GetConsoleMode(screen, &found->mode)) {
    found->code_page = GetConsoleOutputCP();
    SetConsoleMode(screen, found->mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
  }
  if (found) UnmapViewOfFile(found);
  ReleaseMutex(claim->lock);
}

void release_screen(screen_claim *claim) {
  if (!claim->lock) return;
  WaitForSingleObject(claim->lock, INFINITE);
  const settings *view = claim->saved ? MapViewOfFile(claim->saved, FILE_MAP_READ, 0, 0, 0) : NULL;
  if (view) {
    const settings found = *view;
    UnmapViewOfFile(view);
    CloseHandle(claim->saved);
    claim->saved = NULL;
    bool was_last = false;
    CloseHandle(open_saved(&was_last));
    if (was_last && found.code_page) {
      SetConsoleMode(claim->screen, found.mode);
      SetConsoleOutputCP(found.code_page);
    }
  }
  ReleaseMutex(claim->lock);
}
