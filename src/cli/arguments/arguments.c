#include "cli/arguments/arguments.h"

#include <ctype.h>
#include <float.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/arguments/options.h"
#include "cli/output/messages.h"
#include "platform/clock.h"
#include "platform/files.h"

/* What people try who want something that another command or spelling gives. */
static const char *advice_on(const char *argument, const char *command, option_set allowed) {
  static const char *const for_solutions[] = {"--print",  "--show",  "--list", "--solutions",
                                              "--format", "--limit", "--all",  "-p"};
  static const char *const for_a_size[] = {"-n", "-N", "--n"};
  const size_t length = argument[1] == '-' ? strcspn(argument, "=") : 2;
  for (size_t i = 0;
       strcmp(command, "count") == 0 && i < sizeof for_solutions / sizeof *for_solutions; i++)
    if (strncmp(argument, for_solutions[i], length) == 0 && !for_solutions[i][length])
      return "; 'nqueens list 8' prints every solution, and 'nqueens first 8' prints one";
  for (size_t i = 0; i < sizeof for_a_size / sizeof *for_a_size; i++)
    if (strncmp(argument, for_a_size[i], length) == 0 && !for_a_size[i][length])
      return strcmp(command, "check") == 0 || strcmp(command, "draw") == 0
                 ? "; use --size"
                 : "; a size needs no option, as in 'nqueens 8'";
  return strcmp(argument, "--json") == 0 && allowed & TAKES(FORMAT) ? "; use --format json" : "";
}

/* What getopt_long returns for an option. */
static int code_of(int id) {
  return option_forms[id].letter ? option_forms[id].letter : UCHAR_MAX + 1 + id;
}

/* The command's own options come first, since two options may have one name. The others are there
 * so that a message can tell them from unknown ones. */
typedef struct {
  struct option options[OPTION_COUNT + 1];
  int ids[OPTION_COUNT];
} getopt_table;

static getopt_table table_for(option_set allowed) {
  getopt_table table = {0};
  for (int i = 0, count = 0; i < 2 * OPTION_COUNT; i++) {
    const int id = i % OPTION_COUNT;
    if ((allowed >> id & 1) != (i < OPTION_COUNT)) continue;
    const option_form *form = &option_forms[id];
    table.ids[count] = id;
    table.options[count++] = (struct option){
        form->name + 2, form->value ? required_argument : no_argument, NULL, code_of(id)};
  }
  return table;
}

static bool take_option(int argc, char **argv, const char *command, option_set allowed,
                        arguments *arguments) {
  const char *typed = argv[optind];
  const getopt_table table = table_for(allowed);
  const int code = getopt_long(argc, argv, "+:ho:t:", table.options, NULL);
  const bool is_malformed = code == ':' || code == '?';
  int index = 0;
  while (index < OPTION_COUNT && table.options[index].val != (is_malformed ? optopt : code))
    index++;
  const int id = table.ids[index % OPTION_COUNT];
  const option_form *form = &option_forms[id];
  const char *advice = advice_on(typed, command, allowed);
  /* getopt_long takes abbreviations, which a later option would make ambiguous. */
  if (index == OPTION_COUNT || (typed[1] == '-' && strcspn(typed, "=") != strlen(form->name)))
    complain("unknown option '%s'%s; see 'nqueens %s --help'", typed, advice, command);
  else if (!(allowed >> id & 1))
    complain("%s does not apply to %s%s", form->name, command, advice);
  else if (is_malformed)
    complain("%s %s", form->name, form->value ? "needs a value" : "takes no value");
  else {
    arguments->given |= (option_set)1 << id;
    return !form->read || form->read(form, optarg, arguments);
  }
  return false;
}

/* Sets of options of which each excludes all of the other set, and why. The library has the rules
 * for its own options. */
static const struct {
  option_set one, other;
  const char *complaint;
} conflicts[] = {
    {TAKES(PROGRESS), TAKES(NO_PROGRESS), "--progress and --no-progress exclude each other"},
    {TAKES(CHECKPOINT), TAKES(NO_CHECKPOINT),
     "--checkpoint and --no-checkpoint exclude each other"},
    {TAKES(BOARD), TAKES(QUEEN) | TAKES(BLOCK),
     "--queen and --block make a board of their own, so --board does not apply"},
    {TAKES(BOARD) | TAKES(QUEEN) | TAKES(BLOCK), TAKES(TRACE), "--trace is for the empty board"},
    {TAKES(DESCRIBE), TAKES(RECOUNT_BY),
     "--describe counts nothing, so --recount-by does not apply"},
    {TAKES(FORMAT), TAKES(JSON) | TAKES(CSV), "--format excludes --json and --csv"},
    {TAKES(TIMELINE), TAKES(DOUBLE_CHECK),
     "a timeline is of one engine, so --double-check does not apply"},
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
  char message[NQ_MESSAGE_SIZE];
  if (nq_check_options(&arguments->library, message) == NQ_OK) return true;
  relay("", message);
  return false;
}

bool parse_arguments(int argc, char **argv, const char *command, option_set allowed,
                     arguments *arguments) {
  *arguments = (struct arguments){.operands = (const char *const *)argv + 1,
                                  .seed = 1,
                                  .samples = 32,
                                  .repeat = 5,
                                  .start = nq_wall_seconds()};
  size_t typed = snprintf(arguments->typed, TYPED_SIZE, "nqueens %s", command);
  for (int i = 1; i < argc && typed < TYPED_SIZE; i++) {
    const char *name = nq_base_name(argv[i]);
    const char *equals = argv[i][0] == '-' ? memchr(argv[i], '=', name - argv[i]) : NULL;
    typed += snprintf(arguments->typed + typed, TYPED_SIZE - typed, " %.*s%s",
                      equals ? (int)(equals + 1 - argv[i]) : 0, argv[i], name);
  }
  opterr = 0;
  for (bool options_ended = false; optind < argc;) {
    const char *argument = argv[optind];
    bool valid = true;
    if (!options_ended && strcmp(argument, "--") == 0) {
      options_ended = true;
      optind++;
    } else if (options_ended || argument[0] != '-' || argument[1] == '\0' ||
               isdigit((unsigned char)argument[1])) {
      /* A negative number is a bad size, not an unknown option. */
      argv[1 + arguments->operand_count++] = argv[optind++];
    } else {
      valid = take_option(argc, argv, command, allowed | TAKES(HELP), arguments);
    }
    if (!valid) return false;
  }
  arguments->library.unique = GIVEN(arguments, UNIQUE);
  arguments->library.double_check = GIVEN(arguments, DOUBLE_CHECK);
  return consistent(arguments);
}

double seconds_left_of(const arguments *arguments) {
  const double limit = arguments->library.time_limit;
  return limit > 0 ? fmax(limit - (nq_wall_seconds() - arguments->start), DBL_MIN) : 0;
}
