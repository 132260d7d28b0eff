#include "cli/given_boards.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/arguments/values.h"
#include "cli/command.h"
#include "cli/output/messages.h"
#include "platform/array.h"
#include "platform/console.h"
#include "platform/files.h"

enum { MOST_BOARDS = 1000000 };

static const char *file_name(const char *path) {
  return strcmp(path, "-") == 0 ? "standard input" : path;
}

static void show_note(const char *text, void *user) {
  (void)user;
  relay("note: ", text);
}

typedef struct {
  nq_position_fn visit;
  void *user;
  bool has_stopped; /* the visitor has, and not the time limit */
} reading;

static int pass_on(const nq_position *position, void *user) {
  reading *r = user;
  return r->has_stopped = r->visit(position, r->user);
}

int read_boards(const arguments *arguments, const char *path, reading_purpose purpose,
                nq_position_fn visit, void *user) {
  if (is_whole_number(path) && !nq_name_is_taken(path)) {
    complain(
        "there is no file '%s'; for boards of that size, try 'nqueens first %s --format board' or "
        "'nqueens list %s'%s",
        path, path, path, purpose == TO_CHECK ? ", or state it with --size" : "");
    return EXIT_USAGE;
  }
  if (strcmp(path, "-") == 0 && console_is_terminal(stdin))
    complain("waiting for a board, such as 1 3 0 2; end with %s on an empty line, or name a file",
             console_end_of_input);
  char message[NQ_MESSAGE_SIZE];
  const nq_read_options options = {.base = arguments->base,
                                   .note = show_note,
                                   .marks = arguments->marks,
                                   .size = arguments->size,
                                   .keep_faults = purpose == TO_CHECK,
                                   .keep_attacks = purpose == TO_DRAW,
                                   .time_limit = seconds_left_of(arguments)};
  reading r = {visit, user, false};
  const nq_status status = nq_read_file(path, pass_on, &r, &options, message);
  if (status == NQ_OK || r.has_stopped) return EXIT_SUCCESS;
  if (status == NQ_STOPPED) {
    complain("the time limit passed while %s was being read, so there is no result",
             file_name(path));
    return EXIT_INCOMPLETE;
  }
  relay("", *message ? message : nq_status_text(status));
  return status == NQ_ERROR_INPUT || status == NQ_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_SYSTEM;
}

/* A packed board is this, and then the used bytes of each row's queens and blocked squares. */
typedef struct __attribute__((packed)) {
  uint64_t line;
  uint8_t n;
  bool from_one;
} packed_start;

static size_t row_bytes(int n) {
  return (n + 7) / 8;
}

static int add_board(board_list *boards, const given_board *given) {
  const nq_board *board = &given->board;
  const size_t size = sizeof(packed_start) + 2 * board->n * row_bytes(board->n);
  unsigned char *bytes = nq_with_room(boards->bytes, boards->size + size, &boards->capacity, 1);
  if (!bytes) return out_of_memory();
  boards->bytes = bytes;
  unsigned char *to = bytes + boards->size;
  memcpy(to, &(packed_start){given->line, (uint8_t)board->n, given->from_one},
         sizeof(packed_start));
  to += sizeof(packed_start);
  for (int i = 0; i < 2 * board->n; i++, to += row_bytes(board->n))
    memcpy(to, &(i % 2 ? board->blocked : board->queens)[i / 2], row_bytes(board->n));
  boards->size += size;
  boards->count++;
  return EXIT_SUCCESS;
}

size_t unpack_board(const board_list *boards, size_t at, given_board *given) {
  packed_start start;
  memcpy(&start, boards->bytes + at, sizeof start);
  *given = (given_board){.board.n = start.n, .line = start.line, .from_one = start.from_one};
  at += sizeof start;
  for (int i = 0; i < 2 * start.n; i++, at += row_bytes(start.n))
    memcpy(&(i % 2 ? given->board.blocked : given->board.queens)[i / 2], boards->bytes + at,
           row_bytes(start.n));
  return at;
}

typedef struct {
  const char *name, *takes_one;
  board_list *boards;
  uint64_t memory; /* that --memory allows, or 0 */
  int exit_status;
} gathering;

static int gather(const nq_position *position, void *user) {
  gathering *g = user;
  g->exit_status = EXIT_USAGE;
  if (!position->board)
    complain("%s:%" PRIu64 ": this board is %d x %d, but one to complete may be at most %d x %d",
             g->name, position->line, position->n, position->n, NQ_MAX_BOARD_N, NQ_MAX_BOARD_N);
  else if (g->takes_one && g->boards->count == 1)
    complain("%s:%" PRIu64 ": a second board begins here, but %s takes exactly one", g->name,
             position->line, g->takes_one);
  else if (g->boards->count == MOST_BOARDS)
    complain("%s:%" PRIu64 ": a file may have at most %d boards to count", g->name, position->line,
             MOST_BOARDS);
  else if (g->memory && g->boards->size > g->memory / 2)
    complain("%s:%" PRIu64 ": the boards so far take half of --memory; raise it or split the file",
             g->name, position->line);
  else
    g->exit_status =
        add_board(g->boards, &(given_board){*position->board, position->line, position->from_one});
  return g->exit_status;
}

bool mark_squares(const char *option, const square_set *typed, bool from_one, int n,
                  uint64_t *rows) {
  for (int i = 0; i < 2 * (NQ_MAX_BOARD_N + 1) * (NQ_MAX_BOARD_N + 1); i++) {
    const bool as_in_chess = i % 2;
    const int first = i / 2 / (NQ_MAX_BOARD_N + 1);
    const int second = i / 2 % (NQ_MAX_BOARD_N + 1);
    if (!typed->at[as_in_chess][first][second]) continue;
    /* Ranks run from the bottom up. */
    const int row = as_in_chess ? n - first : first - from_one;
    const int column = as_in_chess ? second : second - from_one;
    if (row >= 0 && row < n && column >= 0 && column < n) {
      rows[row] |= (uint64_t)1 << column;
      continue;
    }
    if (as_in_chess)
      complain("%s %c%d is off the %d x %d board", option, 'a' + second, first, n, n);
    else
      complain("%s %d,%d is off the board, whose rows and columns run from %d to %d", option, first,
               second, from_one, n - 1 + from_one);
    return false;
  }
  return true;
}

bool board_of_squares(const arguments *arguments, int n, given_board *given) {
  *given = (given_board){.board.n = n, .from_one = arguments->base == NQ_BASE_1};
  nq_board *board = &given->board;
  if (!mark_squares("--queen", &arguments->queens, given->from_one, board->n, board->queens) ||
      !mark_squares("--block", &arguments->blocks, given->from_one, board->n, board->blocked))
    return false;
  for (int row = 0; row < board->n; row++) {
    const uint64_t both = board->queens[row] & board->blocked[row];
    if (!both) continue;
    complain("square %d,%d is both blocked and given a queen", row + given->from_one,
             __builtin_ctzll(both) + given->from_one);
    return false;
  }
  return true;
}

int gather_boards(const arguments *arguments, const char *takes_one, board_list *boards) {
  *boards = (board_list){0};
  if (!GIVEN(arguments, BOARD)) {
    given_board board;
    uint64_t n = 0;
    return parse_integer("the board size", arguments->operands[0], 1, NQ_MAX_BOARD_N, &n) &&
                   board_of_squares(arguments, (int)n, &board)
               ? add_board(boards, &board)
               : EXIT_USAGE;
  }
  gathering g = {file_name(arguments->board_file), takes_one, boards, arguments->library.memory,
                 EXIT_SUCCESS};
  const int exit_status = read_boards(arguments, arguments->board_file, TO_SOLVE, gather, &g);
  return exit_status == EXIT_SUCCESS ? g.exit_status : exit_status;
}

int take_one_board(const arguments *arguments, const char *command, given_board *board) {
  board_list boards;
  const int exit_status = gather_boards(arguments, command, &boards);
  *board = (given_board){0};
  if (boards.count > 0) unpack_board(&boards, 0, board);
  free(boards.bytes);
  return exit_status;
}

void note_attack(const arguments *arguments, const given_board *board) {
  nq_verdict verdict;
  if (nq_check_board(&board->board, &verdict) != NQ_OK || verdict.fault < NQ_FAULT_ROW) return;
  char text[NQ_VERDICT_SIZE];
  nq_verdict_text(&verdict, board->from_one, text);
  if (board->line)
    complain("note: %s:%" PRIu64 ": %s", file_name(arguments->board_file), board->line, text);
  else
    complain("note: %s", text);
}
