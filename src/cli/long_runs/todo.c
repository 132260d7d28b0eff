#include <inttypes.h>
#include <stdlib.h>
#include <zlib.h>

#include "cli/arguments/values.h"
#include "cli/command.h"
#include "cli/given_boards.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/wording.h"
#include "cli/results.h"
#include "platform/files.h"

typedef struct {
  bool again;
  nq_result result;
  uint64_t parts;
  double core_seconds;
} dealing;

static void print_squares(const char *option, int n, const uint64_t *rows) {
  for (int i = 0; i < n * n; i++)
    if (rows[i / n] >> i % n & 1) print(" %s %d,%d", option, i / n, i % n);
}

/* A line needs no quoting in any shell. Its journal is named after its chunks, so that a part
 * resumes when it is run again, and the parts of different rounds do not meet. */
static int print_part(const nq_part *part, void *user) {
  dealing *d = user;
  const nq_result *problem = &d->result;
  uLong hash =
      crc32(0, (const Bytef *)part->chunks, (uInt)(part->chunk_ranges * sizeof *part->chunks));
  print("%d", problem->n);
  if (part->board) {
    print_squares("--queen", problem->n, part->board->queens);
    print_squares("--block", problem->n, part->board->blocked);
    hash = crc32(hash, (const Bytef *)part->board->queens, sizeof part->board->queens);
    hash = crc32(hash, (const Bytef *)part->board->blocked, sizeof part->board->blocked);
  }
  print(" --engine %s --split %" PRIu64 " --chunks ", nq_engine_name(problem->engine),
        problem->split);
  for (const nq_range *range = part->chunks; range < part->chunks + part->chunk_ranges; range++) {
    print("%s%" PRIu64, range > part->chunks ? "," : "", range->first);
    if (range->last > range->first) print("..%" PRIu64, range->last);
  }
  print(" --checkpoint q%d-%s-%" PRIu64 "-%s-%" PRIu64 "-%08lx.journal\n", problem->n,
        nq_engine_name(problem->engine), problem->split, d->again ? "again" : "part",
        part->chunks[0].first, hash);
  d->parts++;
  d->core_seconds += part->core_seconds;
  return output_failed();
}

static void sum_up(const dealing *d, uint64_t asked) {
  char time[QUANTITY_SIZE];
  if (d->parts == 0)
    complain("%s", d->again ? "no chunk has been counted just once" : "no chunk is missing");
  else
    complain("%" PRIu64 " part%s, which take a core about %s each", d->parts, plural(d->parts),
             duration_text(d->core_seconds / (double)d->parts, time));
  if (asked && d->parts > asked)
    complain("note: that is more than --parts, since a line may have only %d ranges",
             NQ_MAX_PART_RANGES);
}

static bool is_new_count(const arguments *arguments) {
  return has_board(arguments) ||
         (arguments->operand_count == 1 && is_whole_number(arguments->operands[0]) &&
          !nq_name_is_taken(arguments->operands[0]));
}

static int run(const arguments *arguments) {
  if (GIVEN(arguments, PARTS) == GIVEN(arguments, HOURS)) {
    complain("todo needs either --parts or --hours");
    return EXIT_USAGE;
  }
  const bool is_new = is_new_count(arguments);
  if (is_new && arguments->operand_count != !GIVEN(arguments, BOARD)) {
    complain("journals name their own board, so give either those or a board");
    return EXIT_USAGE;
  }
  given_board given;
  if (is_new && !has_board(arguments) && !parse_size(arguments->operands[0], &(int){0}, NULL))
    return EXIT_USAGE;
  int exit_status = is_new ? take_one_board(arguments, "todo", &given) : EXIT_SUCCESS;
  if (exit_status != EXIT_SUCCESS) return exit_status;
  dealing d = {.again = GIVEN(arguments, AGAIN)};
  const nq_todo_options todo = {arguments->parts, 3600 * arguments->hours,
                                d.again,          is_new ? &given.board : NULL,
                                print_part,       .user = &d};
  watch watch;
  watch_begin(&watch, arguments, 0);
  watch.streams = true;
  watch.style = SHOW_NOTHING;
  const nq_status status = nq_todo(arguments->operands, is_new ? 0 : arguments->operand_count,
                                   &todo, &watch.options, &d.result);
  if (!output_written()) return EXIT_SYSTEM;
  exit_status = explain_result(&watch, status, &d.result);
  if (status == NQ_OK) sum_up(&d, arguments->parts);
  return exit_status;
}

const command todo_command = {
    .name = "todo",
    .summary = "cut what a count still needs into equal parts",
    .usage = "FILE... | N",
    .details =
        "Cuts the chunks that the journals lack into disjoint parts of equal cost, or for a\n"
        "size all the chunks of a new count. Each line is the arguments of one such count.\n",
    .example =
        "  $ nqueens todo 24 --parts 100 | xargs -L 1 nqueens\n  $ nqueens todo *.journal --hours "
        "12\n",
    .options = TAKES(PARTS) | TAKES(HOURS) | TAKES(AGAIN) | TAKES(ENGINE) | TAKES(SPLIT) |
               TAKES(MEMORY) | TAKES(TIME_LIMIT) | BOARD_OPTIONS,
    .operands = SOME_FILES,
    .run = run};
