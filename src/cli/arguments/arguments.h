/* The options of all commands. */
#ifndef NQ_CLI_ARGUMENTS_ARGUMENTS_H
#define NQ_CLI_ARGUMENTS_ARGUMENTS_H

#include <nqueens.h>
#include <stdbool.h>

typedef enum {
#define OPTION(id, ...) OPTION_##id,
#include "cli/arguments/option_list.h"
#undef OPTION
  OPTION_COUNT
} option_id;

typedef uint64_t option_set;
_Static_assert(OPTION_COUNT <= 64, "a set has a bit for each option");
#define TAKES(name) ((option_set)1 << OPTION_##name)

/* Every command that runs workers takes these, and every one that counts takes the second set. */
#define WORKER_OPTIONS                                                            \
  (TAKES(THREADS) | TAKES(BIND) | TAKES(MEMORY) | TAKES(JSON) | TAKES(PROGRESS) | \
   TAKES(NO_PROGRESS))
#define COUNTING_OPTIONS                                                                      \
  (WORKER_OPTIONS | TAKES(ENGINE) | TAKES(KERNEL) | TAKES(DOUBLE_CHECK) | TAKES(TIME_LIMIT) | \
   TAKES(TIME))
#define READING_OPTIONS (TAKES(SIZE) | TAKES(BASE) | TAKES(MARKS))
#define BOARD_OPTIONS (TAKES(BOARD) | TAKES(QUEEN) | TAKES(BLOCK) | READING_OPTIONS)

/* Squares as they were typed: [0] by row and column, from 0 or from 1, and [1] by rank and file. */
typedef struct {
  bool at[2][NQ_MAX_BOARD_N + 1][NQ_MAX_BOARD_N + 1];
} square_set;

/* In the order in which they were typed. */
typedef struct {
  int count, values[8];
} choice_list;

enum { FORMAT_CSV = NQ_FORMAT_SVG + 1 };
enum { TYPED_SIZE = 1024 };

typedef struct arguments {
  option_set given;
  const char *const *operands;
  int operand_count;
  const char *output; /* a journal */
  const char *report; /* or a plot */
  nq_options library;
  uint32_t rows, columns;
  double seconds;
  double hours;
  uint64_t parts, seed, samples, limit, repeat, row, size;
  nq_range ranges[NQ_MAX_PART_RANGES];
  nq_engine recount_by;
  choice_list schedules, binds, kernels;
  const char *timeline;
  const char *board_file, *workload, *marks, *format_name;
  bool thread_list[NQ_MAX_THREADS + 1];
  /* The command line, for results that are shared. So it has no folders, and it may be cut short.
   */
  char typed[TYPED_SIZE];
  square_set queens, blocks, asked;
  int format; /* an nq_format, or FORMAT_CSV; set by prepare_command */
  nq_base base;
  double start; /* by the clock, when the command began */
} arguments;

#define GIVEN(arguments, name) (((arguments)->given & TAKES(name)) != 0)

static inline bool has_board(const arguments *arguments) {
  return GIVEN(arguments, BOARD) || GIVEN(arguments, QUEEN) || GIVEN(arguments, BLOCK);
}

/* What is left of --time-limit, which is above zero, or else 0 if there is no limit. */
double seconds_left_of(const arguments *arguments);

/* argv[0] is skipped, and the operands are moved to the front of the rest. On failure, says why and
 * returns false. */
bool parse_arguments(int argc, char **argv, const char *command, option_set allowed,
                     arguments *arguments);

#endif
