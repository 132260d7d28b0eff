/* The options of all commands. */
#ifndef NQ_CLI_ARGUMENTS_H
#define NQ_CLI_ARGUMENTS_H

#include <nqueens.h>
#include <stdbool.h>

typedef enum {
  OPTION_BOARD,
  OPTION_QUEEN,
  OPTION_BLOCK,
  OPTION_FORMAT,
  OPTION_BASE,
  OPTION_LIMIT,
  OPTION_TRACE,
  OPTION_PARTIAL,
  OPTION_ALL,
  OPTION_ROWS,
  OPTION_COLUMNS,
  OPTION_OUTPUT,
  OPTION_SALVAGE,
  OPTION_SAMPLES,
  OPTION_SECONDS,
  OPTION_SEED,
  OPTION_WORKLOAD,
  OPTION_WEAK,
  OPTION_REPEAT,
  OPTION_STRICT,
  OPTION_THREAD_LIST,
  OPTION_THREADS,
  OPTION_BIND,
  OPTION_ENGINE,
  OPTION_KERNEL,
  OPTION_UNIQUE,
  OPTION_DOUBLE_CHECK,
  OPTION_CHECKPOINT,
  OPTION_SHARD,
  OPTION_SPLIT,
  OPTION_MEMORY,
  OPTION_TIME_LIMIT,
  OPTION_TIME,
  OPTION_JSON,
  OPTION_CSV,
  OPTION_PROGRESS,
  OPTION_NO_PROGRESS,
  OPTION_HELP,
  OPTION_COUNT
} option_id;

typedef uint64_t option_set;
#define TAKES(name) ((option_set)1 << OPTION_##name)

/* Every command that runs workers takes these, and every one that counts takes the second set. */
#define WORKER_OPTIONS                                                            \
  (TAKES(THREADS) | TAKES(BIND) | TAKES(MEMORY) | TAKES(JSON) | TAKES(PROGRESS) | \
   TAKES(NO_PROGRESS))
#define COUNTING_OPTIONS                                                                      \
  (WORKER_OPTIONS | TAKES(ENGINE) | TAKES(KERNEL) | TAKES(DOUBLE_CHECK) | TAKES(TIME_LIMIT) | \
   TAKES(TIME))
#define BOARD_OPTIONS (TAKES(BOARD) | TAKES(QUEEN) | TAKES(BLOCK) | TAKES(BASE))

/* Squares as they were typed, from 0 or from 1. */
typedef struct {
  bool at[NQ_MAX_BOARD_N + 1][NQ_MAX_BOARD_N + 1];
} square_set;

enum { TYPED_SIZE = 1024 };

typedef struct arguments {
  option_set given;
  const char *const *operands;
  int operand_count;
  const char *output;
  nq_options library;
  uint32_t rows, columns;
  double seconds;
  uint64_t seed, samples, limit, repeat;
  const char *board_file, *workload;
  bool thread_list[NQ_MAX_THREADS + 1];
  char typed[TYPED_SIZE]; /* the command's name and what follows, cut short if need be */
  square_set queens, blocks;
  nq_format format;
  nq_base base;
} arguments;

#define GIVEN(arguments, name) (((arguments)->given & TAKES(name)) != 0)

static inline bool has_board(const arguments *arguments) {
  return GIVEN(arguments, BOARD) || GIVEN(arguments, QUEEN) || GIVEN(arguments, BLOCK);
}

/* argv[0] is skipped, and the operands are moved to the front of the rest. On failure, says why and
 * returns false. */
bool parse_arguments(int argc, char **argv, const char *command, option_set allowed,
                     arguments *arguments);

#endif
