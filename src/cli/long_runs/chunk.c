#include <stdlib.h>

#include "cli/arguments/values.h"
#include "cli/command.h"
#include "cli/given_boards.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/results.h"

static json_t *list_json(const struct nq_line_sets *list) {
  json_t *sets = json_array();
  for (const nq_line_set *set = list->sets; set < list->sets + list->count; set++)
    sets = json_append(sets, json_pack("{so si sI}", "lines", lines_json(set->lines), "weight",
                                       (int)set->weight, "key", (json_int_t)set->key));
  return json_pack("{sb so}", "ranked", list->ranked, "sets", sets);
}

static void describe(const nq_chunk_description *chunk, void *json) {
  json_t *moves = json_array();
  for (int i = 0; i < chunk->move_count; i++)
    moves = json_append(moves, json_pack("[ii]", chunk->moves[i].row, chunk->moves[i].column));
  *(json_t **)json =
      json_pack("{si si so so so so so}", "weight", chunk->weight, "colour", chunk->colour, "moves",
                moves, "A", list_json(&chunk->lists[0]), "B", list_json(&chunk->lists[1]), "C",
                list_json(&chunk->lists[2]), "D", list_json(&chunk->lists[3]));
}

static int print_description(const nq_board *board, uint64_t chunk, watch *watch) {
  json_t *sets = NULL;
  nq_result result;
  const nq_status status =
      nq_describe_chunk(board, chunk, describe, (void *)&sets, &watch->options, &result);
  if (status != NQ_OK) return explain_result(watch, status, &result);
  json_t *object =
      json_pack("{si sI sI sI}", "n", result.n, "split", (json_int_t)result.split, "chunk",
                (json_int_t)chunk, "chunks", (json_int_t)result.chunks_needed);
  const bool whole = json_object_update(object, sets) == 0;
  json_decref(sets);
  if (!whole) json_decref(object);
  print_json(whole ? object : NULL);
  return EXIT_SUCCESS;
}

static int run(const arguments *arguments) {
  given_board given;
  uint64_t chunk = 0;
  if (!has_board(arguments) && !parse_size(arguments->operands[0], &(int){0}, NULL))
    return EXIT_USAGE;
  const int exit_status = take_one_board(arguments, "chunk", &given);
  if (exit_status != EXIT_SUCCESS) return exit_status;
  if (!parse_integer("the chunk", arguments->operands[arguments->operand_count - 1], 0, INT64_MAX,
                     &chunk))
    return EXIT_USAGE;
  watch watch;
  watch_begin(&watch, arguments, given.board.n);
  if (GIVEN(arguments, DESCRIBE)) return print_description(&given.board, chunk, &watch);
  json_t *fields = json_pack("{sI}", "chunk", (json_int_t)chunk);
  if (!fields) return out_of_memory();
  watch.warn_if_long = watch.is_part = true;
  nq_result result;
  const nq_status status =
      nq_count_chunk(&given.board, chunk, arguments->recount_by, &watch.options, &result);
  return report_count(arguments, &watch, status, &result, (count_label){.fields = fields});
}

const command chunk_command = {
    .name = "chunk",
    .summary = "count or describe one chunk of a journal",
    .usage = "N K",
    .details =
        "Prints the sum that a journal of N records for chunk K. --engine and --split are\n"
        "those in the journal's header. --recount-by backtrack searches a chunk of the join\n"
        "cell by cell, which shares no code with the join but is far slower.\n",
    .example = "  $ nqueens chunk 12 0 --split 1 --recount-by backtrack\n  392\n",
    .options = (COUNTING_OPTIONS & ~TAKES(DOUBLE_CHECK)) | BOARD_OPTIONS | TAKES(SPLIT) |
               TAKES(DESCRIBE) | TAKES(RECOUNT_BY),
    .operands = SIZE_AND_NUMBER,
    .run = run};
