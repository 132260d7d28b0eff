/* The boards that a command is given, by a file or by options. */
#ifndef NQ_CLI_GIVEN_BOARDS_H
#define NQ_CLI_GIVEN_BOARDS_H

#include "cli/arguments/arguments.h"

typedef struct {
  nq_board board;
  uint64_t line; /* 0 if it came from options */
  bool from_one;
} given_board;

/* Packed, since a file may have a million small ones. */
typedef struct {
  unsigned char *bytes;
  size_t count, size, capacity;
} board_list;

/* Gets the board that begins at a byte of the list, and returns where the next one begins. */
size_t unpack_board(const board_list *boards, size_t at, given_board *given);

typedef enum { TO_SOLVE, TO_CHECK, TO_DRAW } reading_purpose;

/* Visits the boards of a file, with notes on standard error. Explains a failure, unless `visit`
 * stopped the reading, and returns the exit status. */
int read_boards(const arguments *arguments, const char *path, reading_purpose purpose,
                nq_position_fn visit, void *user);

/* The board of --queen and --block. If a square is amiss, says so and returns false. */
bool board_of_squares(const arguments *arguments, int n, given_board *given);

/* Returns the exit status. `takes_one` names what cannot take several boards, or is NULL. The
 * caller frees `bytes` in any case. */
int gather_boards(const arguments *arguments, const char *takes_one, board_list *boards);

/* The one board of a command that also takes a bare size. Returns the exit status. */
int take_one_board(const arguments *arguments, const char *command, given_board *board);

/* Adds typed squares to a board's rows. If one is off the board, says so and returns false. */
bool mark_squares(const char *option, const square_set *typed, bool from_one, int n,
                  uint64_t *rows);

/* Says so if the given queens attack each other. */
void note_attack(const arguments *arguments, const given_board *board);

#endif
