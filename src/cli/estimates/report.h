/* An estimate as text, JSON, CSV and a plot. */
#ifndef NQ_CLI_ESTIMATES_REPORT_H
#define NQ_CLI_ESTIMATES_REPORT_H

#include <jansson.h>
#include <nqueens.h>
#include <stdbool.h>

typedef struct {
  int n;
  bool of_board;
  nq_estimate_result result;
} estimate;

void print_estimate(const estimate *e);

/* Each prints a heading for NULL. */
void print_estimate_row(const estimate *e);
void print_estimate_csv(const estimate *e);

/* NULL if memory is short. */
json_t *estimate_json(const estimate *e);

/* On failure, says why and returns false. */
bool write_estimate_plot(const char *path, const estimate *estimates, size_t count);

#endif
