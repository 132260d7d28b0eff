#include "cli/arguments.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "cli/output.h"
#include "cli/values.h"

static const struct {
  const char *name;
  const char *value; /* NULL for a switch */
  const char *help;
  char letter;
} table[OPTION_COUNT] = {
    [OPTION_BOARD] = {"--board", "FILE", "complete the board in this file; - is standard input", 0},
    [OPTION_QUEEN] = {"--queen", "R,C", "give a queen in row R and column C; repeatable", 0},
    [OPTION_BLOCK] = {"--block", "R,C", "block that square; repeatable", 0},
    [OPTION_FORMAT] = {"--format", "NAME", "columns (the default), board, json or svg", 0},
    [OPTION_BASE] = {"--base", "0|1", "the number of the first row and column", 0},
    [OPTION_LIMIT] = {"--limit", "K", "stop after K solutions", 0},
    [OPTION_TRACE] = {"--trace", NULL, "show each step of the search, for N up to 8", 0},
    [OPTION_PARTIAL] = {"--partial", NULL, "accept empty rows", 0},
    [OPTION_ALL] = {"--all", NULL, "also name duplicates, and count missing solutions", 0},
    [OPTION_ROWS] = {"--rows", "LIST", "the rows of the queens on white squares", 0},
    [OPTION_COLUMNS] = {"--columns", "LIST", "their columns too, which makes a cell", 0},
    [OPTION_OUTPUT] = {"--output", "FILE", "also write one journal, even if chunks are missing",
                       'o'},
    [OPTION_SALVAGE] = {"--salvage", NULL, "skip damaged lines", 0},
    [OPTION_SAMPLES] = {"--samples", "K", "how many chunks to count again (default 32)", 0},
    [OPTION_SECONDS] = {"--seconds", "S", "how long to keep at it", 0},
    [OPTION_SEED] = {"--seed", "X", "chooses the random parts (default 1)", 0},
    [OPTION_WORKLOAD] = {"--workload", "ID", "fixed work, such as join-20-v1 or backtrack-17-v1",
                         0},
    [OPTION_WEAK] = {"--weak", NULL, "give each thread a copy of the work", 0},
    [OPTION_REPEAT] = {"--repeat", "R", "runs for each thread count (default 5)", 0},
    [OPTION_STRICT] = {"--strict", NULL, "end with status 1 after any warning", 0},
    [OPTION_THREAD_LIST] = {"--threads", "LIST", "such as 1,2,4 or 1..8", 't'},
    [OPTION_THREADS] = {"--threads", "T", "default: OMP_NUM_THREADS, or all that may be used", 't'},
    [OPTION_BIND] = {"--bind", "HOW", "thread placement: auto, none, compact or spread", 0},
    [OPTION_ENGINE] = {"--engine", "NAME", "auto, join or backtrack", 0},
    [OPTION_KERNEL] = {"--kernel", "NAME", "auto, portable, avx2, avx512 or neon", 0},
    [OPTION_UNIQUE] = {"--unique", NULL, "count up to rotation and reflection", 0},
    [OPTION_DOUBLE_CHECK] = {"--double-check", NULL, "count with both engines and compare", 0},
    [OPTION_CHECKPOINT] = {"--checkpoint", "FILE",
                           "keep a journal, and resume from it if it exists", 0},
    [OPTION_SHARD] = {"--shard", "I/K", "do only part I of K, from 0; needs --checkpoint", 0},
    [OPTION_MEMORY] = {"--memory", "SIZE", "a cap for the whole process, such as 512M or 4G", 0},
    [OPTION_TIME_LIMIT] = {"--time-limit", "TIME", "stop after this long, such as 90s, 30m or 12h",
                           0},
    [OPTION_TIME] = {"--time", NULL, "print the seconds taken on standard error", 0},
    [OPTION_JSON] = {"--json", NULL, "print one JSON object a line", 0},
    [OPTION_CSV] = {"--csv", NULL, "print one row for each sample", 0},
    [OPTION_PROGRESS] = {"--progress", NULL, "show progress even when not on a terminal", 0},
    [OPTION_NO_PROGRESS] = {"--no-progress", NULL, "never show progress", 0},
    [OPTION_HELP] = {"--help", NULL, "show this help", 'h'}};

void print_option_help(option_set options) {
  for (int id = 0; id < OPTION_COUNT; id++) {
    if (!(options >> id & 1)) continue;
    char form[32];
    (void)snprintf(form, sizeof form, "%s %s", table[id].name,
                   table[id].value ? table[id].value : "");
    if (table[id].letter)
      print("  -%c, %-19s%s\n", table[id].letter, form, table[id].help);
    else
      print("      %-19s%s\n", form, table[id].help);
  }
}

static const char *bind_name(int value) {
  return nq_bind_name((nq_bind)value);
}

static const char *engine_name(int value) {
  return nq_engine_name((nq_engine)value);
}

static const char *kernel_name(int value) {
  return nq_kernel_name((nq_kernel)value);
}

static const char *format_name(int value) {
  return nq_format_name((nq_format)value);
}

static const char *base_name(int value) {
  return value == 0 ? "0" : value == 1 ? "1" : NULL;
}

static bool read_value(option_id id, const char *text, arguments *arguments) {
  const char *what = table[id].name;
  nq_options *library = &arguments->library;
  uint64_t number = 0;
  int choice = 0;
  bool valid = true;
  nq_square square = {0};
  switch (id) {
    case OPTION_BOARD:
      if (arguments->board_file)
        complain("--board may be given once; one file can hold many boards");
      valid = !arguments->board_file;
      arguments->board_file = text;
      break;
    case OPTION_QUEEN:
    case OPTION_BLOCK:
      valid = parse_square(what, text, &square);
      (id == OPTION_QUEEN ? &arguments->queens : &arguments->blocks)
          ->at[square.row][square.column] = true;
      break;
    case OPTION_FORMAT:
      valid = parse_choice(what, text, format_name, &choice);
      arguments->format = (nq_format)choice;
      break;
    case OPTION_BASE:
      valid = parse_choice(what, text, base_name, &choice);
      arguments->base = choice ? NQ_BASE_1 : NQ_BASE_0;
      break;
    case OPTION_WORKLOAD:
      arguments->workload = text;
      break;
    case OPTION_REPEAT:
      return parse_integer(what, text, 1, 1000, &arguments->repeat);
    case OPTION_THREAD_LIST:
      return parse_thread_list(what, text, arguments->thread_list);
    case OPTION_LIMIT:
      return parse_integer(what, text, 0, UINT64_MAX, &arguments->limit);
    case OPTION_ROWS:
      return parse_lines(what, text, &arguments->rows);
    case OPTION_COLUMNS:
      return parse_lines(what, text, &arguments->columns);
    case OPTION_SECONDS:
      return parse_duration(what, text, &arguments->seconds);
    case OPTION_SEED:
      return parse_integer(what, text, 0, UINT64_MAX, &arguments->seed);
    case OPTION_SAMPLES:
      return parse_integer(what, text, 0, UINT64_MAX, &arguments->samples);
    case OPTION_OUTPUT:
      return parse_file_to_write(what, text, &arguments->output);
    case OPTION_CHECKPOINT:
      return parse_file_to_write(what, text, &library->checkpoint);
    case OPTION_SHARD:
      return parse_shard(what, text, &library->shard, &library->shards);
    case OPTION_MEMORY:
      return parse_bytes(what, text, &library->memory);
    case OPTION_TIME_LIMIT:
      return parse_duration(what, text, &library->time_limit);
    case OPTION_THREADS:
      valid = parse_integer(what, text, 1, NQ_MAX_THREADS, &number);
      library->threads = (int)number;
      break;
    case OPTION_BIND:
      valid = parse_choice(what, text, bind_name, &choice);
      library->bind = (nq_bind)choice;
      break;
    case OPTION_ENGINE:
      valid = parse_choice(what, text, engine_name, &choice);
      library->engine = (nq_engine)choice;
      break;
    case OPTION_KERNEL:
      valid = parse_choice(what, text, kernel_name, &choice);
      library->kernel = (nq_kernel)choice;
      break;
    default:
      break;
  }
  return valid;
}

/* The option that a word names in full, or -1. getopt also takes abbreviations, which a later
 * option would make ambiguous. */
static int option_named(const char *word, option_set among) {
  for (int id = 0; id < OPTION_COUNT; id++) {
    if (!(among >> id & 1)) continue;
    size_t length = strlen(table[id].name);
    if (strncmp(word, table[id].name, length) == 0 && (word[length] == '\0' || word[length] == '='))
      return id;
    if (table[id].letter && word[1] == table[id].letter && (table[id].value || word[2] == '\0'))
      return id;
  }
  return -1;
}

static bool take_option(int code, const char *word, const char *command, option_set allowed,
                        arguments *arguments) {
  int id = option_named(word, allowed);
  if (id < 0) id = option_named(word, ~allowed);
  if (id < 0)
    complain("unknown option '%s'; see 'nqueens %s --help'", word, command);
  else if (!(allowed >> id & 1))
    complain("%s does not apply to %s%s", table[id].name, command,
             id == OPTION_JSON && allowed & TAKES(FORMAT) ? "; use --format json" : "");
  else if (code == ':' || code == '?')
    complain("%s %s", table[id].name, table[id].value ? "needs a value" : "takes no value");
  else {
    arguments->given |= (option_set)1 << id;
    return read_value((option_id)id, optarg, arguments);
  }
  return false;
}

/* Sets of options of which each excludes all of the other set, and why. */
static const struct {
  option_set one, other;
  const char *complaint;
} conflicts[] = {
    {TAKES(PROGRESS), TAKES(NO_PROGRESS), "--progress and --no-progress exclude each other"},
    {TAKES(DOUBLE_CHECK), TAKES(CHECKPOINT),
     "a journal is for one engine, so --double-check does not apply; see 'nqueens audit'"},
    {TAKES(BOARD), TAKES(QUEEN) | TAKES(BLOCK),
     "--queen and --block make a board of their own, so --board does not apply"},
    {BOARD_OPTIONS & ~TAKES(BASE), TAKES(UNIQUE),
     "a board has no symmetry to assume, so --unique does not apply"},
    {BOARD_OPTIONS & ~TAKES(BASE), TAKES(DOUBLE_CHECK),
     "only one engine counts a board, so --double-check does not apply"},
    {BOARD_OPTIONS & ~TAKES(BASE), TAKES(TRACE), "--trace is for the empty board"},
    {TAKES(JSON), TAKES(CSV), "--json and --csv exclude each other"},
    {TAKES(WORKLOAD), TAKES(ENGINE), "a workload names its engine, so --engine does not apply"},
    {TAKES(PARTIAL), TAKES(ALL), "--all is for whole solutions, so --partial does not apply"}};

static bool consistent(const arguments *arguments) {
  for (size_t i = 0; i < sizeof conflicts / sizeof *conflicts; i++) {
    if (!(arguments->given & conflicts[i].one) || !(arguments->given & conflicts[i].other))
      continue;
    complain("%s", conflicts[i].complaint);
    return false;
  }
  if (GIVEN(arguments, DOUBLE_CHECK) && arguments->library.engine != NQ_ENGINE_AUTO) {
    complain("--double-check runs both engines, so --engine does not apply");
    return false;
  }
  if (has_board(arguments) && arguments->library.engine == NQ_ENGINE_JOIN) {
    complain("the join engine counts only the empty board; leave out --engine");
    return false;
  }
  if (GIVEN(arguments, SHARD) && (!GIVEN(arguments, CHECKPOINT) || GIVEN(arguments, UNIQUE))) {
    complain(GIVEN(arguments, CHECKPOINT)
                 ? "a shard has no count, so give --unique to 'nqueens merge' instead"
                 : "--shard needs --checkpoint, to keep its part in");
    return false;
  }
  if (!nq_kernel_usable(arguments->library.kernel)) {
    char names[NAME_LIST_SIZE];
    complain("the %s kernel cannot run on this machine; usable kernels: %s",
             nq_kernel_name(arguments->library.kernel), usable_kernels(names));
    return false;
  }
  return true;
}

bool parse_arguments(int argc, char **argv, const char *command, option_set allowed,
                     arguments *arguments) {
  struct option long_options[OPTION_COUNT + 1] = {{0}};
  for (int id = 0; id < OPTION_COUNT; id++)
    long_options[id] = (struct option){table[id].name + 2,
                                       table[id].value ? required_argument : no_argument, NULL, 0};
  *arguments = (struct arguments){
      .operands = (const char *const *)argv + 1, .seed = 1, .samples = 32, .repeat = 5};
  size_t typed = snprintf(arguments->typed, TYPED_SIZE, "nqueens %s", command);
  for (int i = 1; i < argc && typed < TYPED_SIZE; i++)
    typed += snprintf(arguments->typed + typed, TYPED_SIZE - typed, " %s", argv[i]);
  opterr = 0;
  for (bool options_ended = false; optind < argc;) {
    const char *word = argv[optind];
    bool valid = true;
    if (!options_ended && strcmp(word, "--") == 0) {
      options_ended = true;
      optind++;
    } else if (options_ended || word[0] != '-' || word[1] == '\0' ||
               isdigit((unsigned char)word[1])) {
      /* A negative number is a bad size, not an unknown option. */
      argv[1 + arguments->operand_count++] = argv[optind++];
    } else {
      int code = getopt_long(argc, argv, "+:ho:t:", long_options, NULL);
      valid = take_option(code, word, command, allowed | TAKES(HELP), arguments);
    }
    if (!valid) return false;
  }
  arguments->library.unique = GIVEN(arguments, UNIQUE);
  arguments->library.double_check = GIVEN(arguments, DOUBLE_CHECK);
  return consistent(arguments);
}
