#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "platform/windows/wide.h"

static int errno_of(DWORD error) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
      return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
      return EEXIST;
    case ERROR_FILENAME_EXCED_RANGE:
      return ENAMETOOLONG;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
      return EACCES;
    case ERROR_SHARING_VIOLATION:
      return EBUSY;
    case ERROR_LOCK_VIOLATION:
      return EAGAIN;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
      return ENOMEM;
    default:
      return EIO;
  }
}

static bool succeeded(BOOL outcome) {
  if (!outcome) errno = errno_of(GetLastError());
  return outcome;
}

static HANDLE handle_of(FILE *file) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps handles as integers
  return (HANDLE)_get_osfhandle(_fileno(file));
}

typedef struct {
  DWORD access, creation, flags;
  bool stays; /* nobody may move or remove it meanwhile */
} opening;

/* As in POSIX, others may read and write a file that is open. NULL if it fails. */
static HANDLE open_handle(const char *path, opening how) {
  wchar_t *wide = nq_to_wide(path);
  if (!wide) return NULL;
  const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | (how.stays ? 0 : FILE_SHARE_DELETE);
  HANDLE handle = CreateFileW(wide, how.access, sharing, NULL, how.creation, how.flags, NULL);
  int error = errno_of(GetLastError());
  if (handle == INVALID_HANDLE_VALUE) {
    const DWORD attributes = GetFileAttributesW(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY)
      error = EISDIR;
  }
  free(wide);
  return handle == INVALID_HANDLE_VALUE ? (errno = error, NULL) : handle;
}

/* Backup semantics let a folder be opened too. */
static HANDLE open_to_examine(const char *path, DWORD flags) {
  return open_handle(
      path, (opening){.creation = OPEN_EXISTING, .flags = FILE_FLAG_BACKUP_SEMANTICS | flags});
}

static FILE *open_stream(const char *path, opening how, int flags, const char *mode) {
  HANDLE handle = open_handle(path, how);
  if (!handle) return NULL;
  const int descriptor = _open_osfhandle((intptr_t)handle, flags | _O_NOINHERIT);
  FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
  if (descriptor < 0)
    CloseHandle(handle);
  else if (!file)
    _close(descriptor);
  return file;
}

static bool examine(HANDLE handle, nq_file_info *info) {
  BY_HANDLE_FILE_INFORMATION about;
  *info = (nq_file_info){0};
  if (GetFileType(handle) != FILE_TYPE_DISK) return true;
  if (!succeeded(GetFileInformationByHandle(handle, &about))) return false;
  *info = (nq_file_info){about.dwVolumeSerialNumber,
                         (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow,
                         (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
                         !(about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY),
                         (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0};
  return true;
}

bool nq_examine(const char *path, nq_file_info *info) {
  HANDLE handle = open_to_examine(path, 0);
  const bool examined = handle && examine(handle, info);
  if (handle) CloseHandle(handle);
  return examined;
}

bool nq_examine_open(FILE *file, nq_file_info *info) {
  return examine(handle_of(file), info);
}

bool nq_name_is_taken(const char *path) {
  HANDLE handle = open_to_examine(path, FILE_FLAG_OPEN_REPARSE_POINT);
  if (!handle) return errno != ENOENT;
  CloseHandle(handle);
  return true;
}

const char *nq_base_name(const char *path) {
  for (const char *at; (at = strpbrk(path, "/\\:"));) path = at + 1;
  return path;
}

char *nq_resolve(const char *path) {
  enum { LONGEST_PATH = 32768 };
  HANDLE handle = open_to_examine(path, 0);
  if (!handle) return NULL;
  wchar_t wide[LONGEST_PATH];
  const DWORD length = GetFinalPathNameByHandleW(handle, wide, LONGEST_PATH, 0);
  CloseHandle(handle);
  /* Some RAM disks and network drives cannot tell, and those have no links. */
  return length > 0 && length < LONGEST_PATH ? nq_from_wide(wide) : strdup(path);
}

void nq_for_each_match(const char *pattern, void (*visit)(const char *path, void *user),
                       void *user) {
  const int folders = (int)(nq_base_name(pattern) - pattern);
  wchar_t *wide = nq_to_wide(pattern);
  WIN32_FIND_DATAW found;
  HANDLE search = wide ? FindFirstFileW(wide, &found) : INVALID_HANDLE_VALUE;
  free(wide);
  if (search == INVALID_HANDLE_VALUE) return;
  do {
    /* A unit of UTF-16 takes up to three bytes. */
    char path[3 * 2 * MAX_PATH];
    const int length = snprintf(path, sizeof path / 2, "%.*s", folders, pattern);
    /* A shell leaves these out too, and so the draft of a killed merge. */
    if (found.cFileName[0] != L'.' && length < (int)sizeof path / 2 &&
        WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, path + length, sizeof path / 2, NULL,
                            NULL))
      visit(path, user);
  } while (FindNextFileW(search, &found));
  FindClose(search);
}

bool nq_make_folders_for(const char *path) {
  wchar_t *wide = nq_to_wide(path);
  if (!wide) return false;
  /* A drive or a share cannot be made, so only the last folder's outcome counts. */
  bool made = true;
  for (wchar_t *end = wide; (end = wcspbrk(end + 1, L"/\\")); *end = L'\\') {
    *end = L'\0';
    made = succeeded(CreateDirectoryW(wide, NULL)) || errno == EEXIST;
  }
  free(wide);
  return made;
}

FILE *nq_open_to_read(const char *path) {
  return open_stream(path, (opening){GENERIC_READ, .creation = OPEN_EXISTING}, _O_RDONLY, "rb");
}

FILE *nq_open_to_write(const char *path) {
  return open_stream(path, (opening){GENERIC_WRITE, .creation = CREATE_ALWAYS}, _O_WRONLY, "wb");
}

/* Only in text mode does Ctrl-Z end what is typed. */
FILE *nq_standard_input(void) {
  if (GetFileType(handle_of(stdin)) != FILE_TYPE_CHAR) (void)_setmode(_fileno(stdin), _O_BINARY);
  return stdin;
}

/* Windows cannot wait on an anonymous pipe. A busy writer is back before a sleep would end. */
bool nq_wait_for_input(FILE *file) {
  enum { YIELDS = 200, SLEEPS = 6 };
  if (GetFileType(handle_of(file)) != FILE_TYPE_PIPE) return true;
  for (int i = 0; i < YIELDS + SLEEPS; i++) {
    DWORD waiting = 0;
    if (!PeekNamedPipe(handle_of(file), NULL, 0, NULL, &waiting, NULL) || waiting) return true;
    Sleep(i >= YIELDS);
  }
  return false;
}

bool nq_rewind(FILE *file) {
  return _lseeki64(_fileno(file), 0, SEEK_SET) == 0;
}

ptrdiff_t nq_read_some(FILE *file, char *bytes, size_t most) {
  return _read(_fileno(file), bytes, (unsigned)most);
}

bool nq_write_through(FILE *file, const char *bytes, size_t size) {
  errno = ENOSPC; /* the cause of a short write */
  return _write(_fileno(file), bytes, (unsigned)size) == (int)size;
}

bool nq_truncate(FILE *file, uint64_t size) {
  FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
  return succeeded(
      SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end));
}

bool nq_sync(FILE *file) {
  return succeeded(FlushFileBuffers(handle_of(file)));
}

/* NTFS logs a name before the data that was flushed, and nq_replace writes through. */
void nq_sync_folder_of(const char *path) {
  (void)path;
}

FILE *nq_open_lockable(const char *path, nq_creation creation) {
  const bool is_new = creation == NQ_ONLY_NEW;
  const opening how = {GENERIC_READ | GENERIC_WRITE, is_new ? CREATE_NEW : OPEN_ALWAYS,
                       is_new ? FILE_FLAG_OPEN_REPARSE_POINT : 0, .stays = true};
  return open_stream(path, how, _O_RDWR | _O_APPEND, "r+b");
}

/* A lock also keeps readers from its bytes, so ours is on one far past the end of any file. */
static const OVERLAPPED locked_byte = {.OffsetHigh = 1U << 30};

static bool lock(FILE *file, DWORD kind) {
  OVERLAPPED at = locked_byte;
  return succeeded(LockFileEx(handle_of(file), kind | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &at));
}

static void unlock(FILE *file) {
  OVERLAPPED at = locked_byte;
  UnlockFileEx(handle_of(file), 0, 1, 0, &at);
}

/* Closing alone may leave the lock for a while. */
bool nq_close_lockable(FILE *file) {
  if (!file) return true;
  unlock(file);
  return fclose(file) == 0;
}

bool nq_lock(FILE *lockable) {
  return lock(lockable, LOCKFILE_EXCLUSIVE_LOCK);
}

bool nq_is_locked(FILE *file) {
  if (!lock(file, 0)) return errno == EAGAIN;
  unlock(file);
  return false;
}

/* Windows neither removes nor replaces a file that a run has open, so our lock must go first. For
 * the same reason both fail if another run opens the file just then. */
static void let_go(FILE **file) {
  (void)nq_close_lockable(*file);
  *file = NULL;
}

void nq_remove(FILE **file, const char *path) {
  wchar_t *wide = nq_to_wide(path);
  let_go(file);
  if (wide) DeleteFileW(wide);
  free(wide);
}

/* A virus scanner or an indexer may hold a new file for a moment. But if a run takes the old file
 * meanwhile and adds to it, its records must not be replaced. */
static bool move_patiently(const wchar_t *from, const wchar_t *to, const char *path) {
  nq_file_info before = {0};
  nq_file_info now = {0};
  (void)nq_examine(path, &before);
  for (DWORD pause = 10;; pause *= 2) {
    if (succeeded(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)))
      return true;
    if ((errno != EACCES && errno != EBUSY) || pause > 1000) return false;
    Sleep(pause);
    if (nq_examine(path, &now) && now.size != before.size) return errno = EBUSY, false;
  }
}

bool nq_replace(FILE **draft, const char *draft_path, FILE **file, const char *path) {
  wchar_t *from = nq_to_wide(draft_path);
  wchar_t *to = nq_to_wide(path);
  let_go(draft);
  let_go(file);
  const bool moved = from && to && move_patiently(from, to, path);
  /* We could write to both files, so access is denied because somebody has the old one open. */
  const int error = errno == EACCES ? EBUSY : errno;
  free(from);
  free(to);
  errno = error;
  return moved;
}
