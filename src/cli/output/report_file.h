/* The files of --report and --plot. */
#ifndef NQ_CLI_OUTPUT_REPORT_FILE_H
#define NQ_CLI_OUTPUT_REPORT_FILE_H

#include <nqueens.h>
#include <stdbool.h>

/* Every report, plot and timeline begins in one of these ways, by which a later run knows it. */
#define AUDIT_START "# Audit of an N-Queens count"
#define SVG_START "<svg data-made-by=\"nqueens\" "
#define TIMELINE_START "{\"madeBy\":\"nqueens\","

/* Finds out, before any work is done, whether the file may be replaced and can be written. Only an
 * empty file or one of the above may. It says what is wrong, and returns the exit status. */
int check_report_file(const char *path);

/* Sends what is printed to a file, until end_file. Both say why they fail. */
bool begin_file(const char *path);
bool end_file(const char *path);

#endif
