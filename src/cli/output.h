/* Results go to standard output, and all else to standard error. */
#ifndef NQ_CLI_OUTPUT_H
#define NQ_CLI_OUTPUT_H

#include <jansson.h>
#include <nqueens.h>
#include <stdbool.h>
#include <stdio.h>

#include "system/printf.h"

/* False for a journal, and then it says so. */
bool may_replace(const char *path);

/* Sends what is printed to a file, until end_file. Both say why they fail. */
bool begin_file(const char *path);
bool end_file(const char *path);

/* Turns off `print` and `complain`, in a process that another speaks for. */
void fall_silent(void);

/* To standard output. A failure shows in output_written. */
NQ_PRINTF_LIKE(1) void print(const char *format, ...);

/* A comma, and then the number if it is finite. */
void print_csv_number(double value);

/* As print. It returns nonzero once any write has failed. */
int print_bytes(const char *bytes, size_t size);

bool output_failed(void);

/* Flushes standard output, and dies of SIGPIPE if its reader has gone. False if a write failed. */
bool keep_output_moving(void);

/* Prints an object on one line and frees it. NULL, from a failed allocation, counts as a failure.
 */
void print_json(json_t *object);

/* Flushes standard output. If anything was lost, says so once and returns false. */
bool output_written(void);

/* One line on standard error, after the program's name. */
NQ_PRINTF_LIKE(1) void complain(const char *format, ...);

/* The same for a message of the library, whose `double_check` becomes --double-check. */
void relay(const char *prefix, const char *message);

/* Says so, and returns the exit status. */
int out_of_memory(void);

/* Whether a stream is a terminal that takes escapes, and whether NO_COLOR allows colour too. */
bool takes_escapes(FILE *stream);
bool shows_colour(FILE *stream);

enum { NAME_LIST_SIZE = 128, QUANTITY_SIZE = 32 };

void append_name(char list[NAME_LIST_SIZE], const char *name);

/* These return their buffer. */
const char *usable_kernels(char list[NAME_LIST_SIZE]);
const char *duration_text(double seconds, char text[QUANTITY_SIZE]); /* "3.5 hours" */
const char *bytes_text(double bytes, char text[QUANTITY_SIZE]);      /* "240 MiB", rounded up */

/* Appends an item and takes it over. If either is NULL or memory is short, frees both and returns
 * NULL. */
json_t *json_append(json_t *array, json_t *item);

/* These return NULL if memory is short. */
json_t *decimal_json(nq_uint128 value);
json_t *real_json(double value); /* null unless it is finite */
json_t *lines_json(uint32_t lines);
json_t *text_json(const char *text); /* null if empty; bytes that are not UTF-8 become '?' */
json_t *usable_kernels_json(void);

/* The ending of a noun that follows this number. */
static inline const char *plural(uint64_t count) {
  return count == 1 ? "" : "s";
}

#endif
