/* Standard output, which gets the results and nothing else. */
#ifndef NQ_CLI_OUTPUT_PRINT_H
#define NQ_CLI_OUTPUT_PRINT_H

#include <stdbool.h>
#include <stdio.h>

#include "platform/printf.h"

/* Sends what `print` gets to a file, or for NULL to standard output again. */
void print_to(FILE *file);

/* To standard output. A failure shows in output_written. */
NQ_PRINTF_LIKE(1) void print(const char *format, ...);

/* A comma, and then the number if it is finite. */
void print_csv_number(double value);

/* As print. It returns nonzero once any write has failed. */
int print_bytes(const char *bytes, size_t size);

void note_output_error(int error);
bool output_failed(void);

/* Flushes standard output, and dies of SIGPIPE if its reader has gone. False if a write failed. */
bool keep_output_moving(void);

/* Flushes standard output. If anything was lost, says so once and returns false. */
bool output_written(void);

#endif
