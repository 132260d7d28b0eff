#include "cli/options.h"

#include <stdio.h>

#include "cli/output.h"
#include "cli/values.h"

const option_form option_forms[OPTION_COUNT] = {
    [OPTION_BOARD] = {"--board", "FILE", "complete the board in this file; - is standard input", 0},
    [OPTION_QUEEN] = {"--queen", "R,C", "give a queen there, or on a square such as d4; repeatable",
                      0},
    [OPTION_BLOCK] = {"--block", "R,C", "block that square; repeatable", 0},
    [OPTION_SQUARE] = {"--square", "R,C", "the square to ask about", 0},
    [OPTION_ROW] = {"--row", "R", "only this row", 0},
    [OPTION_SIZE] = {"--size", "N", "the size of every board that is read", 0},
    [OPTION_MARKS] = {"--marks", "FQB", "the free, queen and blocked characters of a grid", 0},
    [OPTION_FORMAT] = {"--format", "NAME", "the kind of output, as named above", 0},
    [OPTION_BASE] = {"--base", "0|1", "the number of the first row and column", 0},
    [OPTION_LIMIT] = {"--limit", "K", "stop after K solutions", 0},
    [OPTION_TRACE] = {"--trace", NULL, "show each step of the search, for N up to 8", 0},
    [OPTION_PARTIAL] = {"--partial", NULL, "accept empty rows", 0},
    [OPTION_ALL] = {"--all", NULL, "also name duplicates, and count missing solutions", 0},
    [OPTION_ROWS] = {"--rows", "LIST",
                     "the rows of the queens on white squares, or a mask such as 0x4f8", 0},
    [OPTION_COLUMNS] = {"--columns", "LIST", "their columns too, which makes a cell", 0},
    [OPTION_OUTPUT] = {"--output", "FILE", "also write one journal, even if chunks are missing",
                       'o'},
    [OPTION_SALVAGE] = {"--salvage", NULL, "skip damaged lines", 0},
    [OPTION_SETTLE] = {"--settle", NULL, "recount each chunk that has two sums", 0},
    [OPTION_REPORT] = {"--report", "FILE", "also write a page to publish, in Markdown", 0},
    [OPTION_DESCRIBE] = {"--describe", NULL, "print its sets and weights as JSON", 0},
    [OPTION_RECOUNT_BY] = {"--recount-by", "NAME", "join or backtrack", 0},
    [OPTION_CORES] = {"--cores", "C", "give the time and memory for so many cores", 0},
    [OPTION_PLOT] = {"--plot", "FILE", "also draw a chart, as SVG", 0},
    [OPTION_CHUNKS] = {"--chunks", "LIST", "do only these, such as 7,20..29; needs --checkpoint",
                       0},
    [OPTION_LABEL] = {"--label", "TEXT", "name a contributor in the journal", 0},
    [OPTION_SAMPLES] = {"--samples", "K", "how many to draw", 0},
    [OPTION_SECONDS] = {"--seconds", "S", "how long to keep at it", 0},
    [OPTION_SEED] = {"--seed", "X", "decides the random choices", 0},
    [OPTION_WORKLOAD] = {"--workload", "ID", "fixed work, such as join-20-v3 or backtrack-17-v1",
                         0},
    [OPTION_WEAK] = {"--weak", NULL, "give each thread a copy of the work", 0},
    [OPTION_REPEAT] = {"--repeat", "R", "runs for each thread count (default 5)", 0},
    [OPTION_STRICT] = {"--strict", NULL, "end with status 1 after any warning", 0},
    [OPTION_THREAD_LIST] = {"--threads", "LIST", "such as 1,2,4 or 1..8", 't'},
    [OPTION_THREADS] = {"--threads", "T", "default: OMP_NUM_THREADS, or all that may be used", 't'},
    [OPTION_BIND] = {"--bind", "HOW", "thread placement: auto, none, compact or spread", 0},
    [OPTION_ENGINE] = {"--engine", "NAME", "auto, join or backtrack", 0},
    [OPTION_KERNEL] = {"--kernel", "NAME", "auto, portable, avx2, avx512 or neon", 0},
    [OPTION_UNIQUE] = {"--unique", NULL,
                       "only one solution of those that turn or mirror into each other", 0},
    [OPTION_DOUBLE_CHECK] = {"--double-check", NULL, "count with both engines and compare", 0},
    [OPTION_CHECKPOINT] = {"--checkpoint", "FILE",
                           "keep a journal, and resume from it if it exists", 0},
    [OPTION_SHARD] = {"--shard", "I/K", "do only part I of K, from 0; needs --checkpoint", 0},
    [OPTION_SPLIT] = {"--split", "K",
                      "the join's chunks: 3, or 1 or 2 to go on with an older release's", 0},
    [OPTION_MEMORY] = {"--memory", "SIZE", "a cap for the whole process, such as 512M or 4G", 0},
    [OPTION_TIME_LIMIT] = {"--time-limit", "TIME", "stop after this long, such as 90s, 30m or 12h",
                           0},
    [OPTION_TIME] = {"--time", NULL, "print the seconds taken on standard error", 0},
    [OPTION_JSON] = {"--json", NULL, "print one JSON object a line", 0},
    [OPTION_CSV] = {"--csv", NULL, "print comma-separated values", 0},
    [OPTION_PROGRESS] = {"--progress", NULL, "show progress even when not on a terminal", 0},
    [OPTION_NO_PROGRESS] = {"--no-progress", NULL, "never show progress", 0},
    [OPTION_HELP] = {"--help", NULL, "show this help", 'h'}};

void print_option_help(option_set options) {
  for (int id = 0; id < OPTION_COUNT; id++) {
    if (!(options >> id & 1)) continue;
    char form[32];
    (void)snprintf(form, sizeof form, "%s %s", option_forms[id].name,
                   option_forms[id].value ? option_forms[id].value : "");
    if (option_forms[id].letter)
      print("  -%c, %-19s%s\n", option_forms[id].letter, form, option_forms[id].help);
    else
      print("      %-19s%s\n", form, option_forms[id].help);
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

static const char *base_name(int value) {
  return value == 0 ? "0" : value == 1 ? "1" : NULL;
}

bool read_option_value(option_id id, const char *text, arguments *arguments) {
  const char *what = option_forms[id].name;
  nq_options *library = &arguments->library;
  uint64_t number = 0;
  int choice = 0;
  bool valid = true;
  switch (id) {
    case OPTION_BOARD:
      if (arguments->board_file)
        complain("--board may be given once; one file can hold many boards");
      valid = !arguments->board_file;
      arguments->board_file = text;
      break;
    case OPTION_QUEEN:
      return parse_square(what, text, &arguments->queens);
    case OPTION_BLOCK:
      return parse_square(what, text, &arguments->blocks);
    case OPTION_SQUARE:
      arguments->asked = (square_set){0};
      return parse_square(what, text, &arguments->asked);
    case OPTION_ROW:
      return parse_integer(what, text, 0, NQ_MAX_BOARD_N, &arguments->row);
    case OPTION_SIZE:
      return parse_integer(what, text, 1, NQ_MAX_COLUMNS_N, &arguments->size);
    case OPTION_MARKS:
      arguments->marks = text;
      break;
    case OPTION_LABEL:
      library->label = text;
      break;
    case OPTION_CORES:
      return parse_integer(what, text, 1, NQ_MAX_CORES, &library->cores);
    case OPTION_CHUNKS:
      library->chunks = arguments->ranges;
      return parse_ranges(what, text, arguments->ranges, &library->chunk_ranges);
    case OPTION_RECOUNT_BY:
      valid = parse_choice(what, text, engine_name, &choice);
      arguments->recount_by = (nq_engine)choice;
      break;
    case OPTION_FORMAT:
      arguments->format_name = text;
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
      return parse_number_list(what, text, NQ_MAX_THREADS, arguments->thread_list);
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
    case OPTION_REPORT:
      return parse_file_to_write(what, text, &arguments->output) && may_replace(text);
    case OPTION_PLOT:
      return parse_chart_file(what, text, &arguments->output) && may_replace(text);
    case OPTION_CHECKPOINT:
      return parse_file_to_write(what, text, &library->checkpoint);
    case OPTION_SHARD:
      return parse_shard(what, text, &library->shard, &library->shards);
    case OPTION_SPLIT:
      return parse_integer(what, text, 1, NQ_MAX_SPLIT, &library->split);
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
