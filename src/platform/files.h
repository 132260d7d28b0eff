/* Files, as POSIX has them. Paths are UTF-8 on Windows, no byte is translated, and no child process
 * inherits a file. What fails sets errno. */
#ifndef NQ_PLATFORM_FILES_H
#define NQ_PLATFORM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
  uint64_t device, number; /* which tell one file from another */
  uint64_t size;
  bool is_regular, is_folder;
} nq_file_info;

/* It follows links. */
bool nq_examine(const char *path, nq_file_info *info);
bool nq_examine_open(FILE *file, nq_file_info *info);

static inline bool nq_same_file(const nq_file_info *a, const nq_file_info *b) {
  return a->device == b->device && a->number == b->number;
}

/* True also for a link that leads nowhere. */
bool nq_name_is_taken(const char *path);

/* The end of the path, after its folders. */
const char *nq_base_name(const char *path);

/* Where a path leads, past any links. The caller frees it. */
char *nq_resolve(const char *path);

/* Visits the files that a pattern with * or ? names. Windows takes those in the last part only. */
void nq_for_each_match(const char *pattern, void (*visit)(const char *path, void *user),
                       void *user);

/* Makes the folders that lead to a file, for their owner alone. */
bool nq_make_folders_for(const char *path);

/* On Linux it does not wait for the writer of a named pipe, so nq_wait_for_input must come first.
 */
FILE *nq_open_to_read(const char *path);
FILE *nq_open_to_write(const char *path);
FILE *nq_standard_input(void);

/* Waits for up to a tenth of a second. True if nq_read_some would then return at once. */
bool nq_wait_for_input(FILE *file);

/* These five pass the stream's buffer by. The first returns the bytes that have arrived, or -1. */
ptrdiff_t nq_read_some(FILE *file, char *bytes, size_t most);
bool nq_rewind(FILE *file);
bool nq_write_through(FILE *file, const char *bytes, size_t size);
bool nq_truncate(FILE *file, uint64_t size);
bool nq_sync(FILE *file);

/* Makes a new or renamed file's name survive a power cut, where the file system can. */
void nq_sync_folder_of(const char *path);

/* NQ_ONLY_NEW fails with EEXIST if the name is taken, even by a link. */
typedef enum { NQ_NEW_OR_OLD, NQ_ONLY_NEW } nq_creation;

/* Opens a file for reading and appending, and creates it if need be. Only nq_close_lockable may
 * close it, which allows NULL. Until then, Windows lets nobody move or remove it. */
FILE *nq_open_lockable(const char *path, nq_creation creation);
bool nq_close_lockable(FILE *file);

/* Fails with EAGAIN if another open file has the lock, even one of this process. The lock works
 * over a network, ends with the file or the process, and does not hinder readers. */
bool nq_lock(FILE *lockable);
bool nq_is_locked(FILE *file);

/* These two take locked files. They may have to close them first, which leaves NULL in their place.
 * The second gives a draft the other file's name, at one stroke. */
void nq_remove(FILE **file, const char *path);
bool nq_replace(FILE **draft, const char *draft_path, FILE **file, const char *path);

#endif
