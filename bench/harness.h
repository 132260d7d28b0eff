/* Google Benchmark for C. harness.cc is the only C++ in the project. */
#ifndef NQ_BENCH_HARNESS_H
#define NQ_BENCH_HARNESS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_state bench_state;

/* What tells the cases of one benchmark apart. */
typedef struct {
  int n, layer, threads;
  int engine, kernel;
  int variant;
} bench_case;

typedef void (*bench_function)(bench_state *state, bench_case which);

/* A case with more than one thread is timed by the wall clock. */
__attribute__((format(printf, 3, 4))) void bench_register(bench_function function, bench_case which,
                                                          const char *name_format, ...);

/* while (bench_next(state)) { the timed work } */
bool bench_next(bench_state *state);

/* Reports `per_iteration` as a rate. */
void bench_rate(bench_state *state, const char *name, double per_iteration);

/* If `passed` is false, ends the case with an error, and makes the program's status 1. */
bool bench_check(bench_state *state, bool passed, const char *error);

/* Adds to the `context` of the results. */
void bench_describe(const char *key, const char *value);

/* Takes Google Benchmark's flags, runs the cases and returns the exit status. */
int bench_run(int argc, char **argv);

#ifdef __cplusplus
}
#endif

#endif
