/* The files of --report and --plot. */
#ifndef NQ_CLI_OUTPUT_REPORT_FILE_H
#define NQ_CLI_OUTPUT_REPORT_FILE_H

#include <nqueens.h>
#include <stdbool.h>

/* False for a journal, and then it says so. */
bool may_replace(const char *path);

/* Sends what is printed to a file, until end_file. Both say why they fail. */
bool begin_file(const char *path);
bool end_file(const char *path);

#endif
