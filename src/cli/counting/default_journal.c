#include "cli/counting/default_journal.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "cli/output/messages.h"
#include "platform/console.h"
#include "platform/files.h"

typedef struct {
  count_function count;
  int n;
  const nq_board *board;
  watch *watch;
} job;

static bool is_empty(const nq_board *board) {
  for (int row = 0; board && row < board->n; row++)
    if (board->queens[row] | board->blocked[row]) return false;
  return true;
}

/* The name has all that decides the chunks, and nothing else, so that the threads, the kernel and
 * the limits may change from run to run. If two boards have one name, the header tells them apart.
 */
static bool name_journal(const job *j, char path[JOURNAL_PATH_SIZE]) {
  enum { NAME_SIZE = 80 };
  if (!console_state_folder(path, JOURNAL_PATH_SIZE - NAME_SIZE)) return false;
  const nq_options *options = &j->watch->options;
  const int split = options->split ? (int)options->split : NQ_MAX_SPLIT;
  char board[16] = "";
  nq_engine engine = options->engine;
  if (!is_empty(j->board)) {
    const uLong queens = crc32(0, (const Bytef *)j->board->queens, sizeof j->board->queens);
    (void)snprintf(board, sizeof board, "-board-%08lx",
                   crc32(queens, (const Bytef *)j->board->blocked, sizeof j->board->blocked));
  } else if (!engine) {
    engine = NQ_ENGINE_JOIN;
  }
  (void)snprintf(path + strlen(path), NAME_SIZE, "/nqueens/q%d%s-%s-%d.journal", j->n, board,
                 nq_engine_name(engine), engine == NQ_ENGINE_BACKTRACK ? 1 : split);
  return true;
}

/* One try, whose times are added to those of the earlier ones in `result`. */
static nq_status attempt(const job *j, const char *journal, nq_result *result) {
  const nq_result earlier = *result;
  nq_options *options = &j->watch->options;
  options->checkpoint = journal;
  options->checkpoint_is_optional = journal != NULL;
  const nq_status status = j->count(j->n, j->board, options, result);
  watch_pause(j->watch);
  if (options->time_limit > 0)
    options->time_limit = fmax(options->time_limit - result->seconds, DBL_MIN);
  result->seconds += earlier.seconds;
  result->cpu_seconds += earlier.cpu_seconds;
  result->busy_seconds += earlier.busy_seconds;
  return status;
}

/* A power cut may damage a line. The journal is ours, so it is mended unasked. */
static bool salvage(const char *path) {
  const nq_merge_options merge = {.output = path, .salvage = 1};
  nq_result result;
  const nq_status status = nq_merge(&path, 1, &merge, NULL, &result);
  if (status != NQ_OK && status != NQ_INCOMPLETE) return false;
  if (result.damaged_lines) complain("warning: damaged lines were dropped from %s", path);
  return true;
}

/* Leaves `path` empty if the count had to go on without it. */
static nq_status count_with_journal(const job *j, char *path, nq_result *result) {
  nq_status status = NQ_ERROR_IO;
  char cause[NQ_MESSAGE_SIZE] =
      "there is no folder for it; set XDG_STATE_HOME or give --checkpoint";
  if (*path && nq_make_folders_for(path)) {
    status = attempt(j, path, result);
    if (status == NQ_ERROR_JOURNAL && salvage(path)) status = attempt(j, path, result);
    memcpy(cause, result->message, sizeof cause);
  } else if (*path) {
    (void)snprintf(cause, sizeof cause, "cannot make the folder of %.800s: %s", path,
                   strerror(errno));
  }
  if (status != NQ_ERROR_JOURNAL && status != NQ_ERROR_IO) return status;
  relay("warning: this count keeps no journal, and so cannot resume: ", cause);
  *path = '\0';
  return attempt(j, NULL, result);
}

/* The first report of progress has a forecast, so a count that needs a journal loses no time. */
static nq_status count_by_one_engine(const job *j, bool is_long, char *path, nq_result *result) {
  if (!name_journal(j, path)) *path = '\0';
  if (*path && nq_name_is_taken(path)) {
    complain("resuming from %s; --no-checkpoint counts afresh", path);
    return count_with_journal(j, path, result);
  }
  if (!is_long) {
    j->watch->stops_if_long = true;
    const nq_status status = attempt(j, NULL, result);
    j->watch->stops_if_long = false;
    if (status != NQ_STOPPED || !j->watch->is_long) return *path = '\0', status;
  }
  if (*path) complain("keeping a journal in %s, so that the same command can resume", path);
  return count_with_journal(j, path, result);
}

/* A journal is for one engine, so a long double check is two counts, which are compared here. */
static nq_status count_by_both_engines(const job *j, default_journals *journals,
                                       nq_result *result) {
  nq_options *options = &j->watch->options;
  options->engine = NQ_ENGINE_BACKTRACK;
  const bool is_begun = name_journal(j, journals->paths[1]) && nq_name_is_taken(journals->paths[1]);
  *journals->paths[1] = '\0';
  options->engine = NQ_ENGINE_AUTO;
  if (!is_begun) {
    j->watch->stops_if_long = true;
    const nq_status status = attempt(j, NULL, result);
    j->watch->stops_if_long = false;
    if (status != NQ_STOPPED || !j->watch->is_long) return status;
  }
  options->double_check = 0;
  options->engine = NQ_ENGINE_JOIN;
  nq_status status = count_by_one_engine(j, true, journals->paths[0], result);
  if (status != NQ_OK) return status;
  const nq_result by_join = *result;
  options->engine = NQ_ENGINE_BACKTRACK;
  status = count_by_one_engine(j, true, journals->paths[1], result);
  result->chunks_resumed += by_join.chunks_resumed;
  if (status != NQ_OK || memcmp(&result->count, &by_join.count, sizeof result->count) == 0)
    return status;
  result->expected = result->count;
  result->count = by_join.count;
  result->reference = NQ_REFERENCE_OTHER_ENGINE;
  result->complete = 0;
  return NQ_ERROR_MISMATCH;
}

nq_status count_with_default_journal(count_function count, int n, const nq_board *board,
                                     watch *watch, default_journals *journals, nq_result *result) {
  const job j = {count, n, board, watch};
  *journals->paths[0] = *journals->paths[1] = '\0';
  *result = (nq_result){0};
  return watch->options.double_check ? count_by_both_engines(&j, journals, result)
                                     : count_by_one_engine(&j, false, journals->paths[0], result);
}

void settle_default_journals(const default_journals *journals, nq_status status,
                             const nq_result *result) {
  const bool is_published = status == NQ_OK && result->reference == NQ_REFERENCE_PUBLISHED;
  for (int i = 0; i < 2; i++) {
    const char *path = journals->paths[i];
    if (!*path || !nq_name_is_taken(path)) continue;
    const bool is_latest = i == 1 || !*journals->paths[1];
    const bool is_blank =
        status == NQ_STOPPED && is_latest && result->chunks_needed && !result->chunks_recorded;
    if (is_published || is_blank)
      nq_remove(&(FILE *){NULL}, path);
    else if (status == NQ_OK)
      complain("the journal %s is kept as evidence; 'nqueens audit' checks it", path);
    else if (status == NQ_ERROR_MISMATCH)
      complain("the journal %s is kept as evidence; move it away to count afresh", path);
  }
}
