/* nqueens: counts the ways to put n queens on an n x n board with no two attacking.
 *
 *     nq_result result;
 *     if (nq_count(20, NULL, &result) == NQ_OK) ...
 *
 * The library never prints, exits or keeps global settings. Threads may call it at once.
 *
 * A long count is cut into numbered chunks, and a journal, or checkpoint, is a file that records
 * the sum of each finished chunk. An engine is a method of counting, and a kernel is its inner code
 * for one instruction set. docs/library.md and the rest of the manual say more.
 *
 * Structs end in reserved space, from which later versions take new fields. Zero means
 * "automatic" in every option, so start from `nq_options options = {0};`.
 */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define NQ_API __attribute__((visibility("default")))
#else
#define NQ_API
#endif

#define NQ_MAX_N 32                 /* for counting and listing the empty board */
#define NQ_MAX_BOARD_N 64           /* for a board with given queens or blocked squares */
#define NQ_MAX_ESTIMATE_N 10000     /* for estimates and random solutions */
#define NQ_MAX_GRID_N 10000         /* for reading and writing a board square by square */
#define NQ_MAX_COLUMNS_N 100000000  /* for a list of columns */
#define NQ_MAX_SHEET_SQUARES 250000 /* of all the boards in a picture, unless they are dots */
#define NQ_MAX_THREADS 4096
#define NQ_MAX_SHARDS 1000000000
#define NQ_MAX_CORES 1000000000
#define NQ_MAX_SPLIT 3
#define NQ_MAX_LABEL 64 /* bytes */
#define NQ_MESSAGE_SIZE 1024

/* ---- Status ---- */

typedef enum nq_status {
  NQ_OK = 0,
  NQ_ERROR_ARGUMENT = 1,     /* a value is out of range, or options exclude each other */
  NQ_ERROR_KERNEL = 2,       /* this CPU or build lacks the kernel that was asked for */
  NQ_ERROR_MEMORY_LIMIT = 3, /* the job cannot fit nq_options.memory or its cgroup */
  NQ_ERROR_MEMORY = 4,       /* an allocation failed */
  NQ_ERROR_MISMATCH = 5,     /* two counts that must agree do not */
  NQ_STOPPED = 6,            /* a callback or the time limit ended the run */
  NQ_ERROR_JOURNAL = 7,      /* a journal is absent, damaged, in use, or of another problem */
  NQ_ERROR_IO = 8,           /* reading or writing failed */
  NQ_INCOMPLETE = 9,         /* the journals lack some chunks */
  NQ_NO_SOLUTION = 10,
  NQ_ERROR_INPUT = 11,    /* a file of boards is absent, malformed or ambiguous */
  NQ_ERROR_TOO_LARGE = 12 /* for the format that was asked for */
} nq_status;

/* A static sentence fragment, such as "out of memory". Never NULL. */
NQ_API const char *nq_status_text(nq_status status);

/* A message can quote a file's name or other people's text, so call this before you show one. It
 * puts '?' in place of each UTF-8 character that could control a terminal or reorder a line, and
 * returns `text`. */
NQ_API char *nq_make_printable(char *text);

/* The version of the library in use, such as "1.2.3". */
NQ_API const char *nq_version(void);

/* ---- Counts ---- */

/* high * 2^64 + low. Q(29) is the first count that needs both words. */
typedef struct nq_uint128 {
  uint64_t low, high;
} nq_uint128;

#define NQ_DECIMAL_SIZE 40

/* Writes the value in decimal and returns `text`. */
NQ_API char *nq_to_decimal(nq_uint128 value, char text[NQ_DECIMAL_SIZE]);

/* ---- Options ---- */

typedef enum nq_engine { NQ_ENGINE_AUTO = 0, NQ_ENGINE_JOIN, NQ_ENGINE_BACKTRACK } nq_engine;

typedef enum nq_kernel {
  NQ_KERNEL_AUTO = 0,
  NQ_KERNEL_PORTABLE,
  NQ_KERNEL_AVX2,
  NQ_KERNEL_AVX512,
  NQ_KERNEL_NEON
} nq_kernel;

typedef enum nq_bind {
  NQ_BIND_AUTO = 0, /* spread if the run takes every core, unless OpenMP binds threads itself */
  NQ_BIND_NONE,
  NQ_BIND_COMPACT, /* fill the cores of one cache and socket before the next */
  NQ_BIND_SPREAD   /* take turns among sockets and caches */
} nq_bind;

/* How chunks are handed to threads. The last two are OpenMP's own loops, for comparison. */
typedef enum nq_schedule {
  NQ_SCHEDULE_STEAL = 0,
  NQ_SCHEDULE_STATIC,
  NQ_SCHEDULE_DYNAMIC
} nq_schedule;

/* What a thread is doing. Preparing a tile is work that other threads may have to do again. */
typedef enum nq_activity {
  NQ_ACTIVITY_WAITING = 0,
  NQ_ACTIVITY_COUNTING,
  NQ_ACTIVITY_PREPARING,
  NQ_ACTIVITY_HELPING_TO_COUNT, /* with the chunk of another thread */
  NQ_ACTIVITY_HELPING_TO_PREPARE
} nq_activity;

/* Lower-case names, as the program's options spell them. NULL past the last value. */
NQ_API const char *nq_engine_name(nq_engine engine);
NQ_API const char *nq_kernel_name(nq_kernel kernel);
NQ_API const char *nq_bind_name(nq_bind bind);
NQ_API const char *nq_schedule_name(nq_schedule schedule);
NQ_API const char *nq_activity_name(nq_activity activity);

/* Nonzero if this build has the kernel and this CPU can run it. */
NQ_API int nq_kernel_usable(nq_kernel kernel);

typedef struct nq_progress {
  double fraction;     /* of the work, from 0 to 1 */
  double seconds;      /* since the call began */
  double seconds_left; /* a rough guess until the first chunks end; negative if there is none */
  uint64_t reserved[8];
} nq_progress;

/* Called on the caller's thread when work starts, then about ten times a second.
 * Return nonzero to stop the run. */
typedef int (*nq_progress_fn)(const nq_progress *progress, void *user);

/* A stretch of one thread's time. A timeline has bounded memory, so in a long run neighbouring
 * stretches are merged. Each activity then keeps its total time, but not its order or its chunk. */
typedef struct nq_span {
  int thread;
  nq_activity activity;
  double begin, end; /* in seconds since the call began */
  int64_t chunk;     /* that it was working on, or -1 */
  uint64_t steals;   /* how often the thread stole work as this stretch began */
  uint64_t reserved[3];
} nq_span;

typedef struct nq_range {
  uint64_t first, last; /* both are included */
} nq_range;

typedef struct nq_options {
  int threads; /* 0: OMP_NUM_THREADS, or else all that affinity, quota and memory allow */
  nq_engine engine;
  nq_kernel kernel;
  nq_bind bind;
  int unique;        /* nonzero: count up to rotation and reflection */
  int double_check;  /* nonzero: count with both engines, which needs NQ_ENGINE_AUTO */
  double time_limit; /* seconds */
  uint64_t memory;   /* a cap in bytes, of which 10 MiB is left for the program itself */
  nq_progress_fn progress;
  void *user; /* passed to the callback */
  /* A journal to keep and resume from. For nq_count and nq_count_board, without double_check. */
  const char *checkpoint;
  /* Cut the count into `shards` fixed shares, and do only the one numbered `shard`, from 0. It
   * needs a checkpoint, and excludes `unique`. */
  uint32_t shard, shards;
  /* The rule that cuts a join into chunks, up to NQ_MAX_SPLIT. With 0, a checkpoint that exists
   * keeps its own, and a new count gets the highest, which is the fastest. Split 1 is a different
   * computation, and so confirms a count. The backtrack engine has only split 1, and the join of a
   * board only split 2.
   */
  uint64_t split;
  /* Names a contributor in the checkpoint: one line, of up to NQ_MAX_LABEL bytes. */
  const char *label;
  /* Do only these chunks, in place of a shard. The ranges must rise, and may not overlap. */
  const nq_range *chunks;
  uint64_t chunk_ranges;
  /* For estimates: plan for this many cores, and not for this machine. At most NQ_MAX_CORES. */
  uint64_t cores;
  /* Nonzero: if the checkpoint fails once the count has begun, go on without it, and warn. */
  uint64_t checkpoint_is_optional;
  /* These three are for nq_count, nq_count_board and nq_time_workload. */
  uint64_t schedule; /* an nq_schedule */
  /* Gets each thread's spans in order, on the caller's thread, once they have ended. May be NULL.
   */
  void (*timeline)(const nq_span *span, void *timeline_user);
  void *timeline_user;
  uint64_t reserved[7];
} nq_options;

/* Tells whether the options break a rule that holds for all functions. Each function also checks
 * this itself. A refusal's message names options in backquotes, as in "`shard` needs `checkpoint`".
 * `options` may be NULL. */
NQ_API nq_status nq_check_options(const nq_options *options, char message[NQ_MESSAGE_SIZE]);

/* ---- Counting ---- */

/* What a count was compared with. Published values never stand in for computing.
 *
 * The last two come only with NQ_ERROR_MISMATCH. By Burnside's lemma, Q + H + 2R is a multiple of
 * 8, where a half turn leaves H solutions unchanged and a quarter turn R. If it is not, `count` is
 * that sum, and `expected` is the multiple below it. */
typedef enum nq_reference {
  NQ_REFERENCE_NONE = 0,
  NQ_REFERENCE_PUBLISHED,     /* the OEIS; a difference is NQ_ERROR_MISMATCH */
  NQ_REFERENCE_REPORTED,      /* an unconfirmed report; a difference is no error */
  NQ_REFERENCE_OTHER_ENGINE,  /* the backtrack engine; a difference is NQ_ERROR_MISMATCH */
  NQ_REFERENCE_MULTIPLE_OF_8, /* the test by symmetry, if it failed */
  NQ_REFERENCE_ESTIMATE       /* an estimate from samples, if it rules the count out */
} nq_reference;

/* Bits of nq_result.warnings. None affects the count. */
enum {
  NQ_WARNING_FEWER_THREADS = 1, /* OpenMP or the system gave fewer threads than were asked for */
  NQ_WARNING_NOT_BOUND = 2,     /* a thread could not be bound to its CPU */
  NQ_WARNING_JOURNAL_FAILED = 4 /* an optional checkpoint lacks records; `message` says why */
};

typedef struct nq_result {
  nq_uint128 count;    /* the answer if `complete`, the wrong value after a mismatch, or else 0 */
  nq_uint128 expected; /* the value that `reference` names */
  int complete;
  nq_reference reference;
  nq_engine engine;
  nq_kernel kernel;
  int threads; /* that really ran */
  unsigned warnings;
  double seconds, cpu_seconds;
  double busy_seconds; /* the time that threads spent on anything but waiting, summed */
  uint64_t chunks, steals;
  uint64_t least_memory; /* the smallest `memory` option that this job would accept */
  int n;
  /* With journals. A shard that ends with NQ_OK is done, but not `complete`. */
  uint64_t chunks_added; /* by this call */
  uint64_t chunks_recorded;
  uint64_t chunks_needed;        /* by the job or shard */
  double recorded_seconds;       /* the CPU times of all recorded chunks, summed */
  uint64_t damaged_lines;        /* that salvage skipped */
  char message[NQ_MESSAGE_SIZE]; /* details of a failure, such as a file and line; often empty */
  uint64_t split;                /* that the count or the journals have */
  uint64_t conflicts_settled;    /* chunks with two sums that nq_merge recounted */
  uint64_t chunks_resumed;  /* that earlier runs recorded, so that the times here leave them out */
  double preparing_seconds; /* the part of `busy_seconds` that went to preparing tiles */
  uint64_t reserved[12];
} nq_result;

/* Counts the solutions of the empty board, 1 <= n <= NQ_MAX_N. `options` may be NULL.
 * `result` is filled in whatever the status. */
NQ_API nq_status nq_count(int n, const nq_options *options, nq_result *result);

/* Counts the solutions whose queens on white squares (row + column even) stand in exactly these
 * rows. Bit r of `rows` is row r. `unique` does not apply. */
NQ_API nq_status nq_count_slice(int n, uint32_t rows, const nq_options *options, nq_result *result);

/* The same, for the solutions whose white queens also stand in exactly these columns. */
NQ_API nq_status nq_count_cell(int n, uint32_t rows, uint32_t columns, const nq_options *options,
                               nq_result *result);

/* Looks up the count that others have published, to check a result with. If there is none, it
 * returns NQ_REFERENCE_NONE and leaves *count alone. */
NQ_API nq_reference nq_known_count(int n, int unique, nq_uint128 *count);

/* ---- Boards ---- */

/* Rows and columns start at 0, from the top left. */
typedef struct nq_square {
  int32_t row, column;
} nq_square;

/* Bit c of entry r is square (r, c). A blocked square holds no queen and stops no attack. */
typedef struct nq_board {
  int n; /* from 1 to NQ_MAX_BOARD_N */
  uint64_t queens[NQ_MAX_BOARD_N], blocked[NQ_MAX_BOARD_N];
  uint64_t reserved[8];
} nq_board;

/* Nonzero if the square is on the board, empty, not blocked, and attacked by no queen. */
NQ_API int nq_square_is_safe(const nq_board *board, int row, int column);

/* Counts a board's completions: none if its queens attack each other. `unique` does not apply. The
 * join, and so `double_check`, go up to NQ_MAX_N. NQ_ENGINE_AUTO follows the checkpoint's header,
 * or else picks the engine that should be faster, in the same way on every machine. */
NQ_API nq_status nq_count_board(const nq_board *board, const nq_options *options,
                                nq_result *result);

#define NQ_ALL_ROWS (-1)

/* With NQ_ALL_ROWS, sets squares[r * n + c] to the number of completions that have a queen in row r
 * and column c. With one row, it sets only squares[c], for that row. The result has the board's
 * count. As a check, each row and column must add up to that.
 */
NQ_API nq_status nq_count_squares(const nq_board *board, int row, nq_uint128 *squares,
                                  const nq_options *options, nq_result *result);

/* As nq_check_options, with the rules that depend on a board. */
NQ_API nq_status nq_check_board_options(const nq_board *board, const nq_options *options,
                                        char message[NQ_MESSAGE_SIZE]);

/* Gets the column of each row's queen, on the caller's thread. The array lasts for the call.
 * Return nonzero to stop. */
typedef int (*nq_solution_fn)(const int32_t *columns, int n, void *user);

/* Visits every solution in lexicographic order, whatever the thread count. With `unique` it skips
 * any that is a rotation or reflection of an earlier one. `engine` and `kernel` do not apply. */
NQ_API nq_status nq_list(int n, nq_solution_fn visit, void *user, const nq_options *options,
                         nq_result *result);

/* Visits a board's completions, in an order that does not depend on the machine or the threads. */
NQ_API nq_status nq_list_board(const nq_board *board, nq_solution_fn visit, void *user,
                               const nq_options *options, nq_result *result);

/* Both fill in n columns, or return NQ_NO_SOLUTION. Up to NQ_MAX_N, nq_first gives the
 * lexicographically first solution. From there to NQ_MAX_COLUMNS_N it constructs one. */
NQ_API nq_status nq_first(int n, int32_t *columns, const nq_options *options, nq_result *result);
NQ_API nq_status nq_first_board(const nq_board *board, int32_t *columns, const nq_options *options,
                                nq_result *result);

/* Both visit `samples` random solutions, which may repeat, or return NQ_NO_SOLUTION. They are
 * exactly uniform where all can be listed in about a second, and otherwise nearly so. A seed gives
 * the same ones on any number of threads. `n` is at most NQ_MAX_ESTIMATE_N. */
NQ_API nq_status nq_sample(int n, uint64_t samples, uint64_t seed, nq_solution_fn visit, void *user,
                           const nq_options *options, nq_result *result);
NQ_API nq_status nq_sample_board(const nq_board *board, uint64_t samples, uint64_t seed,
                                 nq_solution_fn visit, void *user, const nq_options *options,
                                 nq_result *result);

/* ---- Checking boards ---- */

/* How a board was written: as the column of each row's queen, as each queen's row and column, or in
 * some other way, such as a grid. */
typedef enum nq_notation {
  NQ_NOTATION_OTHER = 0,
  NQ_NOTATION_COLUMNS,
  NQ_NOTATION_PAIRS
} nq_notation;

/* Queens on a board of any size. To make one, set `n` and `columns` and leave the rest zero. */
typedef struct nq_position {
  int n;
  const int32_t *columns; /* of each row's first queen, or -1 in an empty row */
  int crowded; /* nonzero: some row has a second queen; `extra` is the first such queen */
  nq_square extra;
  /* The reader sets the rest. */
  const nq_board *board; /* all its queens and blocked squares; NULL above NQ_MAX_BOARD_N */
  uint64_t line;         /* of the input, on which the board begins */
  int from_one;          /* nonzero: the input counts from 1. `columns` never does. */
  nq_notation notation;
  uint64_t has_stray; /* nonzero: some queen is off the board; `stray` is the first such queen */
  nq_square stray;
  uint64_t reserved[6];
} nq_position;

typedef enum nq_fault {
  NQ_FAULT_NONE = 0,
  NQ_FAULT_EMPTY_ROW, /* no two queens attack, but the row of `first` has none */
  NQ_FAULT_ROW,       /* `first` and `second` attack each other along this line */
  NQ_FAULT_COLUMN,
  NQ_FAULT_DIAGONAL,      /* down to the right */
  NQ_FAULT_ANTI_DIAGONAL, /* down to the left */
  NQ_FAULT_OFF_BOARD,     /* the queen at `first`; only after reading with `keep_faults` */
  /* The rest come only from nq_check_against. */
  NQ_FAULT_SIZE,
  NQ_FAULT_BLOCKED,    /* the queen at `first` stands on a blocked square */
  NQ_FAULT_GIVEN_QUEEN /* the one at `first` is missing */
} nq_fault;

/* Such as "column" or "empty_row". NULL for NQ_FAULT_NONE, and past the last value. */
NQ_API const char *nq_fault_name(nq_fault fault);

typedef struct nq_verdict {
  nq_fault fault;
  nq_square first, second;
  uint64_t n, wanted_n; /* with NQ_FAULT_OFF_BOARD and NQ_FAULT_SIZE */
  uint64_t reserved[2];
} nq_verdict;

/* Both find the first fault from the top, in linear time. They return NQ_OK even if there is a
 * fault, which is then in the verdict. */
NQ_API nq_status nq_check(const nq_position *position, nq_verdict *verdict);
NQ_API nq_status nq_check_board(const nq_board *board, nq_verdict *verdict);

/* As nq_check, for a position that must have size `n` and complete `board`. `n` may be 0 and
 * `board` NULL, for no such demand. */
NQ_API nq_status nq_check_against(const nq_position *position, int n, const nq_board *board,
                                  nq_verdict *verdict);

/* An assignment, against which a grader checks one answer after another. */
typedef struct nq_assignment_rules {
  int n;                 /* that every board must have, or 0 */
  const nq_board *board; /* that every board must complete, or NULL; it must outlive the grader */
  int partial;           /* nonzero: empty rows are accepted */
  int all;               /* nonzero: every solution must be there once */
  int unique;            /* nonzero, with `all`: one solution of each class of symmetry */
  uint64_t reserved[4];
} nq_assignment_rules;

typedef struct nq_grade {
  int n;
  int passed; /* an answer with no board passes only if there is no solution */
  /* The rest are set only with `all`. If nobody knows how many solutions there are,
   * `is_total_known` is zero, and so are `total` and `missing`. */
  uint64_t distinct;
  int is_total_known;
  nq_uint128 total, missing;
  uint64_t reserved[4];
} nq_grade;

typedef struct nq_grader nq_grader;

/* On failure *grader is NULL, and `message` may say why. */
NQ_API nq_status nq_grader_open(nq_grader **grader, const nq_assignment_rules *rules,
                                char message[NQ_MESSAGE_SIZE]);
/* Sets *repeats to the `line` of an earlier, equal solution, or else to 0. Lines must be above 0.
 * With `all` and no size, a board of another size than the first is NQ_ERROR_INPUT. */
NQ_API nq_status nq_grader_add(nq_grader *grader, const nq_position *position, nq_verdict *verdict,
                               uint64_t *repeats);
/* Gives the grade. For that it may have to count or search the rules' board, which it does with
 * `options`, and reports in `result`.
 */
NQ_API nq_status nq_grader_finish(nq_grader *grader, nq_grade *grade, const nq_options *options,
                                  nq_result *result);
/* NULL is allowed. */
NQ_API void nq_grader_close(nq_grader *grader);

#define NQ_VERDICT_SIZE 160

/* Writes "valid" or a sentence on the fault, and returns `text`. */
NQ_API char *nq_verdict_text(const nq_verdict *verdict, int from_one, char text[NQ_VERDICT_SIZE]);

#define NQ_MAX_TRACE_N 8

typedef enum nq_move { NQ_MOVE_PLACE = 0, NQ_MOVE_REJECT, NQ_MOVE_UNDO } nq_move;

/* `why` names the attack after a rejection, and is otherwise NULL. Return nonzero to stop. */
typedef int (*nq_move_fn)(nq_move move, nq_square square, const nq_verdict *why, void *user);

/* Finds what nq_first does, by the textbook search, and calls `tell` for each move. */
NQ_API nq_status nq_trace(int n, nq_move_fn tell, void *user, int32_t *columns);

/* ---- Reading and writing boards ---- */

typedef enum nq_base { NQ_BASE_AUTO = 0, NQ_BASE_0, NQ_BASE_1 } nq_base;

typedef struct nq_read_options {
  nq_base base; /* where lists of columns start */
  /* Told of what was skipped or inferred, such as a title. May be NULL. */
  void (*note)(const char *text, void *user);
  void *user;
  const char *marks; /* a grid's free, queen and blocked characters, such as "*Q."; may be NULL */
  uint64_t size;     /* that every board must have, or 0; it can settle an ambiguous input */
  /* Set this to check boards. One that has the wrong size, or a queen off the board, is then
   * visited and not refused. If `size` is set too, the input "[]" or "0" means that there is no
   * board. */
  uint64_t keep_faults;
  double time_limit; /* seconds, after which nq_read_file returns NQ_STOPPED; 0 for none */
  /* Set this to draw boards. Without this or `keep_faults`, the reader expects boards that are to
   * be completed. One that plainly has no completion was then probably misread, so it is refused,
   * unless `size` or `marks` confirms the reading. */
  uint64_t keep_attacks;
  uint64_t reserved[3];
} nq_read_options;

/* The position lasts for the call. Return nonzero to stop. */
typedef int (*nq_position_fn)(const nq_position *position, void *user);

/* Both visit each board as they come to it, in any format of docs/boards.md. The path "-" is
 * standard input. `options` may be NULL. After a failure, `message` has the line and the cause. */
NQ_API nq_status nq_read_file(const char *path, nq_position_fn visit, void *user,
                              const nq_read_options *options, char message[NQ_MESSAGE_SIZE]);
NQ_API nq_status nq_read_text(const char *text, size_t size, nq_position_fn visit, void *user,
                              const nq_read_options *options, char message[NQ_MESSAGE_SIZE]);

typedef enum nq_format {
  NQ_FORMAT_COLUMNS = 0,
  NQ_FORMAT_BOARD,
  NQ_FORMAT_JSON,
  NQ_FORMAT_SVG
} nq_format;

/* As nq_engine_name. */
NQ_API const char *nq_format_name(nq_format format);

typedef struct nq_sheet_options {
  nq_format format;
  nq_base base;          /* for NQ_FORMAT_COLUMNS, and the coordinates of a picture */
  int colour;            /* nonzero: chequer NQ_FORMAT_BOARD with a terminal's escapes */
  const nq_board *board; /* may be NULL; its given queens and blocked squares are shown */
  uint64_t reserved[8];
} nq_sheet_options;

/* Gets the next bytes. Return nonzero if they could not be written, which is NQ_ERROR_IO. */
typedef int (*nq_write_fn)(const char *bytes, size_t size, void *user);

/* Turns solutions of one size into text or a picture. */
typedef struct nq_sheet nq_sheet;

/* `options` may be NULL. On failure *sheet is NULL. */
NQ_API nq_status nq_sheet_open(nq_sheet **sheet, int n, nq_write_fn write, void *user,
                               const nq_sheet_options *options);
/* Text is written at once. A picture is written on closing, or never after NQ_ERROR_TOO_LARGE. */
NQ_API nq_status nq_sheet_add(nq_sheet *sheet, const int32_t *columns);
/* Adds any position of the sheet's size, with its attacks marked, as NQ_FORMAT_BOARD or _SVG. */
NQ_API nq_status nq_sheet_add_position(nq_sheet *sheet, const nq_position *position);
/* Ends the text, frees the sheet, and returns its first failure. NULL is allowed. */
NQ_API nq_status nq_sheet_close(nq_sheet *sheet);

/* ---- Journals ---- */

/* Nonzero if the file is a journal, even a damaged one. A file that is named like a journal, or
 * that a run has locked, counts as one too. Ask before you replace a file. */
NQ_API int nq_is_journal(const char *path);

typedef struct nq_merge_options {
  /* The path of a journal to write, or NULL. It is replaced atomically, and keeps any records that
   * it had. */
  const char *output;
  int salvage; /* nonzero: skip damaged lines */
  /* Nonzero: recount each chunk that has two sums. A recount that matches no record is
   * NQ_ERROR_MISMATCH. */
  uint64_t settle;
  /* Told of each record that a recount showed to be wrong. May be NULL. */
  void (*wrong)(const char *text, void *user);
  void *user;
  uint64_t reserved[5];
} nq_merge_options;

/* Adds up the journals of one problem, which other runs may be writing. The path "-" is standard
 * input. Both kinds of options may be NULL. The output is written even with NQ_INCOMPLETE. */
NQ_API nq_status nq_merge(const char *const *paths, size_t count, const nq_merge_options *merge,
                          const nq_options *options, nq_result *result);

/* The progress of one shard, or of one writer. A writer is a build, a kernel and a label. A chunk
 * that two writers counted is in the row of each. */
typedef struct nq_status_row {
  char writer[200];       /* empty for a shard */
  uint64_t chunks;        /* that are recorded */
  uint64_t chunks_needed; /* 0 for a writer */
  double fraction;        /* of the shard's cost, or for a writer of the whole count's */
  double seconds;
  uint64_t last_seen;    /* in seconds since 1970, or 0 if the journals have no dates */
  uint64_t chunks_twice; /* of `chunks`, those that were counted more than once */
  uint64_t reserved[2];
} nq_status_row;

/* A mean and its 95% interval. */
typedef struct nq_interval {
  double value, low, high;
} nq_interval;

#define NQ_MAX_STATUS_SHARDS 100000

typedef struct nq_journal_status {
  nq_result journal;   /* as from nq_merge */
  double fraction;     /* of the cost, from 0 to 1 */
  double seconds_left; /* on one core, at the pace so far; negative if there is none yet */
  nq_interval count;   /* the recorded sum, and an estimate of the rest */
  /* Shard i is shards[i], whether or not it has a journal. If the writers cut the count into
   * different numbers of shards, the rows use the number that most records have. There are at most
   * NQ_MAX_STATUS_SHARDS. */
  nq_status_row *shards, *writers;
  uint64_t shard_count, writer_count;
  /* The shares of the cost that were counted twice, and by two different kernels. */
  double twice, by_two_kernels;
  /* The share of the cost that a day would do, at the pace of the last `recent_seconds`. Both are 0
   * if the journals' dates show no pace. */
  double daily_fraction, recent_seconds;
  uint64_t finish_date; /* at that pace, in seconds since 1970; 0 if there is none */
  uint64_t reserved[3];
} nq_journal_status;

/* Tells how far a count is. Missing chunks are no failure. Free the status in any case. */
NQ_API nq_status nq_get_journal_status(const char *const *paths, size_t count,
                                       const nq_options *options, nq_journal_status *status);
NQ_API void nq_free_journal_status(nq_journal_status *status);

#define NQ_MAX_PART_RANGES 4096

/* Some chunks for one run to count, as nq_options takes them. */
typedef struct nq_part {
  const nq_board *board; /* NULL for the empty one */
  const nq_range *chunks;
  uint64_t chunk_ranges; /* at most NQ_MAX_PART_RANGES */
  double core_seconds;   /* a guess, from the pace of the journals if they have one */
  uint64_t reserved[4];
} nq_part;

typedef struct nq_todo_options {
  /* Set one of these: the number of parts, or the most that a part should take. */
  uint64_t parts;
  double core_seconds;
  int again; /* nonzero: deal out the chunks that were counted once, and not the missing ones */
  const nq_board *board; /* for a new count, in place of journals; it may be empty */
  /* The part lasts for the call. Return nonzero to stop. */
  int (*visit)(const nq_part *part, void *user);
  void *user;
  uint64_t reserved[6];
} nq_todo_options;

/* Cuts what the journals lack into disjoint parts of about equal cost. There are fewer than were
 * asked for if the chunks are too few, and more if a part would have too many ranges. The result's
 * n, engine and split are set before the first visit. */
NQ_API nq_status nq_todo(const char *const *paths, size_t count, const nq_todo_options *todo,
                         const nq_options *options, nq_result *result);

typedef enum nq_audit_check {
  NQ_CHECK_NONE = 0,
  NQ_CHECK_RECORDS, /* a chunk has two sums or an impossible one, or there is no record */
  NQ_CHECK_TOTAL,   /* against what the result's `reference` names */
  NQ_CHECK_CELLS,   /* the join and a search differ on some cells */
  NQ_CHECK_RECOUNT, /* a sampled chunk has another sum than was recorded */
  NQ_CHECK_LAYERS   /* two splits differ in the total of a layer */
} nq_audit_check;

typedef struct nq_audit_result {
  nq_result journal; /* as from nq_merge; its message also names any mismatch */
  uint64_t recounted, recounted_by_same_kernel; /* chunks that gave their recorded sum again */
  uint64_t cells, nonzero_cells;                /* on which both engines agreed */
  int symmetry_checked; /* nonzero: the total passed the test of NQ_REFERENCE_MULTIPLE_OF_8 */
  uint64_t seed;
  uint8_t sha256[32]; /* of the bytes of all the journals, in their order */
  nq_audit_check failed_check;
  double twice, by_two_kernels; /* as in nq_journal_status */
  uint64_t reserved[8];
} nq_audit_result;

typedef struct nq_audit_options {
  uint64_t samples;
  uint64_t seed;
  int seed_from_hash; /* nonzero: the seed is the first 13 hexadecimal digits of `sha256` */
  /* Told at the end of each sampled chunk that gave its recorded sum again. May be NULL. */
  void (*recounted)(uint64_t chunk, nq_uint128 sum, void *user);
  void *user;
  void (*credit)(const nq_status_row *writer, void *user); /* told of each writer; may be NULL */
  /* If this is not NULL, the journals may be of two splits. The lower split is then audited too,
   * into this result, and the callbacks above get `second_user` for it. Otherwise its n is 0. */
  nq_audit_result *second;
  void *second_user;
  /* Told of each layer that both splits have finished: the number of solutions in which the heavier
   * colour has that many queens, by each split. May be NULL. */
  void (*layer)(int queens, nq_uint128 total, nq_uint128 second_total, void *user);
  uint64_t reserved[4];
} nq_audit_options;

/* Checks the journals' coverage and total, compares the engines on random cells, and recounts up to
 * `samples` random chunks. With NQ_INCOMPLETE or NQ_STOPPED, all that was checked passed. */
NQ_API nq_status nq_audit_journals(const char *const *paths, size_t count,
                                   const nq_audit_options *audit, const nq_options *options,
                                   nq_audit_result *result);

/* The same, for one journal and a given seed. */
NQ_API nq_status nq_audit(const char *path, uint64_t samples, uint64_t seed,
                          const nq_options *options, nq_audit_result *result);

/* ---- Chunks ---- */

/* Counts one chunk as a journal records it. The board may be empty. `engine` and `split` say whose
 * chunk it is, and `method` how to count it: the backtrack engine can count a chunk of the join. */
NQ_API nq_status nq_count_chunk(const nq_board *board, uint64_t chunk, nq_engine method,
                                const nq_options *options, nq_result *result);

typedef struct nq_line_set {
  uint32_t lines; /* bit x is row or column x */
  uint32_t weight;
  uint64_t key;
} nq_line_set;

/* A chunk of the join. docs/chunks.md says how its sum follows from these. */
typedef struct nq_chunk_description {
  int weight, colour;
  const nq_square *moves; /* of the first colour, in rows down and columns to the right */
  int move_count;
  struct nq_line_sets {
    const nq_line_set *sets;
    int count, ranked;
  } lists[4]; /* A, B, C and D */
  uint64_t reserved[8];
} nq_chunk_description;

/* The description lasts for the call of `describe`. The result has the number of chunks in
 * `chunks_needed`. */
NQ_API nq_status nq_describe_chunk(const nq_board *board, uint64_t chunk,
                                   void (*describe)(const nq_chunk_description *, void *user),
                                   void *user, const nq_options *options, nq_result *result);

/* ---- Estimating ---- */

typedef struct nq_estimate_result {
  nq_interval count; /* infinite if too large for a double; so is `high` if nothing was found */
  nq_interval core_seconds; /* CPU time of the whole count */
  nq_interval wall_seconds; /* on `threads` threads that each run as fast as the sampling ones */
  uint64_t memory;          /* bytes that the whole count would reserve */
  uint64_t least_memory;    /* as in nq_result */
  uint64_t count_samples, time_samples; /* with no time sample, the times are a rough guess */
  int reliable;                         /* zero: too few samples for the intervals to be trusted */
  nq_engine engine;
  nq_kernel kernel;
  int threads;
  unsigned warnings;
  double seconds; /* spent sampling */
  uint64_t chunks, journal_bytes;
  nq_interval ln_count;
  double seconds_needed;   /* a guess at what would make an unreliable estimate reliable */
  uint64_t count_reliable; /* as `reliable`, for the count alone */
  uint64_t is_exact;       /* nonzero: there was time to count, and `exact_count` is the answer */
  nq_uint128 exact_count;
  uint64_t reserved[6];
} nq_estimate_result;

/* Estimates Q(n) for n up to NQ_MAX_ESTIMATE_N, for about `seconds`. Up to NQ_MAX_N, and for a
 * board, it also estimates the cost of the count; otherwise those fields are zero. A seed fixes the
 * sequence of samples, and the clock decides how many are taken. After NQ_STOPPED the result has
 * what was known by then, if `count_samples` is above zero. */
NQ_API nq_status nq_estimate(int n, double seconds, uint64_t seed, const nq_options *options,
                             nq_estimate_result *result);
NQ_API nq_status nq_estimate_board(const nq_board *board, double seconds, uint64_t seed,
                                   const nq_options *options, nq_estimate_result *result);

/* ---- Measuring ---- */

/* A workload is every chunk of one count, for an n whose published value checks it. */
#define NQ_MAX_WORKLOAD_N 27
/* For nq_time_workload, this size stands for two fixed chunks with known sums. They are too large
 * for any cache, as the chunks of a record count are. */
#define NQ_PARTS_WORKLOAD_N 28

enum { NQ_ENDS_SOCKET = 1, NQ_ENDS_CORE_KIND = 2, NQ_ENDS_CORES = 4 /* SMT siblings come next */ };

typedef struct nq_scaling {
  int n; /* a workload that is long enough on the most threads, and no longer than need be */
  int thread_counts;
  int threads[64];  /* rising: 1, powers of two, and where a socket, a kind of core or SMT ends */
  uint8_t ends[64]; /* for each of those, which NQ_ENDS_ boundaries it reaches */
} nq_scaling;

/* Chooses the workload and the thread counts of a scaling run on this machine, for the engine and
 * kernel of `options`, and up to its number of threads. With `weak`, each thread is to get a copy
 * of the workload. */
NQ_API nq_status nq_suggest_scaling(int weak, const nq_options *options, nq_scaling *scaling);

typedef struct nq_timing {
  nq_result result; /* after a mismatch, its counts are those of all the copies */
  /* Bit c % 64 of entry c / 64 is set if a chunk ended on CPU c. All zero if that is unknown. */
  uint64_t cpus[128];
  uint64_t reserved[8];
} nq_timing;

/* Runs from 1 to NQ_MAX_THREADS copies of a workload as one job, and checks their sum. NQ_BIND_AUTO
 * is compact here, unless OpenMP binds threads itself. */
NQ_API nq_status nq_time_workload(int n, int copies, const nq_options *options, nq_timing *timing);

typedef struct nq_thread_rate {
  int cpu; /* where it last ran, or -1 if that is unknown */
  uint64_t counts;
  double solutions_per_second;
} nq_thread_rate;

typedef struct nq_rate_options {
  double seconds;
  int finish_one; /* nonzero: go on past that time, until each thread has finished a count */
  /* Told about once a second, on the caller's thread, of the rate since the last time. May be NULL.
   */
  void (*each_second)(double seconds, double solutions_per_second, void *user);
  void *user;
  nq_thread_rate *threads; /* NULL, or room for NQ_MAX_THREADS */
  uint64_t reserved[8];
} nq_rate_options;

/* Each thread counts Q(n) by itself, again and again, and checks every count. NQ_BIND_AUTO is as
 * for nq_time_workload. *solutions_per_second is of all threads, and is also set after NQ_STOPPED.
 */
NQ_API nq_status nq_measure_rate(int n, const nq_rate_options *rate, const nq_options *options,
                                 nq_result *result, double *solutions_per_second);

/* ---- Checking the machine ---- */

typedef struct nq_selftest_result {
  uint64_t comparisons;
  int threads;
  unsigned warnings;
  double seconds;
  /* The first mismatch, when the status is NQ_ERROR_MISMATCH. */
  char part[256];
  nq_engine engine;
  nq_kernel kernel;
  int cpu; /* the system's number for it, or -1 if unknown */
  nq_uint128 count, expected;
  uint64_t reserved[16];
} nq_selftest_result;

/* Compares every usable kernel of both engines with the portable ones, on random parts.
 * With `seconds` > 0 every thread keeps at it for that long. */
NQ_API nq_status nq_selftest(double seconds, uint64_t seed, const nq_options *options,
                             nq_selftest_result *result);

typedef struct nq_info {
  char cpu[128]; /* empty if unknown */
  /* What this process may use. `cpus` counts SMT siblings. */
  int packages, numa_nodes, cores, cpus, core_kinds;
  int threads;                /* the default */
  const char *threads_reason; /* static text, as are the next two */
  const char *compiler, *build_type;
  nq_kernel kernel;      /* the default */
  double cpu_quota;      /* CPUs that the cgroup allows; 0 if there is no limit */
  uint64_t memory_limit; /* bytes that the cgroup allows; 0 if there is no limit */
  int fast_cores;        /* of the fastest kind; 0 if the kinds cannot be ranked */
  int optimised;         /* zero in a debug build, or under a sanitizer */
  int workload_version;  /* the join's newest split */
  /* Static text, or NULL if unknown. */
  const char *commit, *flags, *openmp_runtime;
  uint64_t address_limit; /* bytes that `ulimit -v` or `-d` allows; 0 if there is no limit */
  uint64_t memory;        /* bytes that the machine has; 0 if that is unknown */
  uint64_t reserved[14];
} nq_info;

NQ_API nq_status nq_get_info(nq_info *info);

#ifdef __cplusplus
}
#endif

#endif
