#include "api/options.h"

#include <stdio.h>
#include <string.h>

#include "core/board.h"
#include "core/failure.h"

#define REFUSE(...) nq_fail(message, NQ_ERROR_ARGUMENT, __VA_ARGS__)

static bool is_plain_label(const char *label) {
  char shown[NQ_MAX_LABEL + 1];
  (void)snprintf(shown, sizeof shown, "%s", label);
  return *label && strcmp(nq_make_printable(shown), label) == 0;
}

static nq_status check_values(const nq_options *o, char *message) {
  if (!NQ_RESERVED_IS_ZERO(o)) return REFUSE("an option is of a newer version of the library");
  if (o->threads < 0 || o->threads > NQ_MAX_THREADS)
    return REFUSE("`threads` must be from 1 to %d", NQ_MAX_THREADS);
  if (o->cores > NQ_MAX_CORES) return REFUSE("`cores` must be from 1 to %d", NQ_MAX_CORES);
  if (!(o->time_limit >= 0)) return REFUSE("`time_limit` must be above zero");
  if (o->split > NQ_MAX_SPLIT) return REFUSE("`split` must be from 1 to %d", NQ_MAX_SPLIT);
  if (!nq_engine_name(o->engine) || !nq_kernel_name(o->kernel) || !nq_bind_name(o->bind))
    return REFUSE("`engine`, `kernel` or `bind` is unknown");
  if (o->schedule > NQ_SCHEDULE_DYNAMIC) return REFUSE("`schedule` is unknown");
  if (o->shard >= NQ_MAX(o->shards, 1) || o->shards > NQ_MAX_SHARDS)
    return REFUSE("`shard` must be I of K, with I below K, and K at most %d", NQ_MAX_SHARDS);
  for (uint64_t i = 0; i < o->chunk_ranges; i++)
    if (!o->chunks || o->chunks[i].first > o->chunks[i].last ||
        (i > 0 && o->chunks[i].first <= o->chunks[i - 1].last))
      return REFUSE("`chunks` must rise, and name each chunk once");
  if (o->label && !is_plain_label(o->label))
    return REFUSE("`label` must be one line of 1 to %d bytes, with no control characters",
                  NQ_MAX_LABEL);
  return NQ_OK;
}

static nq_status check_combination(const nq_options *o, char *message) {
  if (o->double_check && o->engine)
    return REFUSE("`double_check` runs both engines, so `engine` does not apply");
  if (o->double_check && o->checkpoint)
    return REFUSE(
        "a journal is for one engine, so `double_check` does not apply; audit it instead");
  if (o->shards && o->chunk_ranges) return REFUSE("`shard` and `chunks` exclude each other");
  const char *part = o->shards ? "shard" : o->chunk_ranges ? "chunks" : NULL;
  if (part && !o->checkpoint) return REFUSE("`%s` needs `checkpoint`, to keep its part in", part);
  if (part && o->unique)
    return REFUSE("a part has no count, so give `unique` when the journals are merged");
  return NQ_OK;
}

static nq_status check_kernel(nq_kernel kernel, char *message) {
  if (nq_kernel_usable(kernel)) return NQ_OK;
  char names[64] = "";
  for (nq_kernel other = NQ_KERNEL_PORTABLE; nq_kernel_name(other); other++) {
    const size_t length = strlen(names);
    if (nq_kernel_usable(other))
      (void)snprintf(names + length, sizeof names - length, "%s%s", length ? ", " : "",
                     nq_kernel_name(other));
  }
  return nq_fail(message, NQ_ERROR_KERNEL,
                 "the %s kernel cannot run on this machine; usable kernels: %s",
                 nq_kernel_name(kernel), names);
}

nq_status nq_check_options_of(const nq_options *options, unsigned takes, char *message) {
  static const char *const names[] = {"engine", "kernel", "unique",   "double_check", "checkpoint",
                                      "split",  "cores",  "schedule", "timeline"};
  if (!options) return NQ_OK;
  nq_status status = check_values(options, message);
  if (status == NQ_OK) status = check_combination(options, message);
  const bool given[] = {options->engine,       options->kernel,     options->unique,
                        options->double_check, options->checkpoint, options->split,
                        options->cores,        options->schedule,   options->timeline};
  for (size_t i = 0; i < NQ_LENGTH(names) && status == NQ_OK; i++)
    if (given[i] && !(takes >> i & 1)) status = REFUSE("`%s` does not apply here", names[i]);
  return status == NQ_OK ? check_kernel(options->kernel, message) : status;
}

nq_status nq_check_options(const nq_options *options, char message[NQ_MESSAGE_SIZE]) {
  if (!message) return NQ_ERROR_ARGUMENT;
  message[0] = '\0';
  return nq_check_options_of(options, ~0U, message);
}

nq_status nq_check_size(int n, int largest, char *message) {
  return n >= 1 && n <= largest ? NQ_OK : REFUSE("the board size must be from 1 to %d", largest);
}

nq_status nq_check_board_options(const nq_board *board, const nq_options *options,
                                 char message[NQ_MESSAGE_SIZE]) {
  if (!message) return NQ_ERROR_ARGUMENT;
  if (!nq_board_is_sound(board))
    return REFUSE(
        "a board has a size from 1 to %d, no mark beyond it, and no queen on a blocked square",
        NQ_MAX_BOARD_N);
  if (!options) return NQ_OK;
  if (options->unique)
    return REFUSE("a board has no symmetry to assume, so `unique` does not apply");
  const nq_status status = nq_check_options(options, message);
  if (status != NQ_OK || (options->engine != NQ_ENGINE_JOIN && !options->double_check))
    return status;
  if (board->n > NQ_MAX_N)
    return REFUSE("the join engine goes up to %d x %d, so `%s` does not apply", NQ_MAX_N, NQ_MAX_N,
                  options->double_check ? "double_check" : "engine");
  if (options->split == 1 && !nq_board_is_empty(board))
    return REFUSE("in `split` 1 the join counts only the empty board");
  return NQ_OK;
}
