#include "cli/arguments.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "cli/options.h"
#include "cli/output.h"

/* The option that a word names in full, or -1. getopt also takes abbreviations, which a later
 * option would make ambiguous. */
static int option_named(const char *word, option_set among) {
  for (int id = 0; id < OPTION_COUNT; id++) {
    if (!(among >> id & 1)) continue;
    size_t length = strlen(option_forms[id].name);
    if (strncmp(word, option_forms[id].name, length) == 0 &&
        (word[length] == '\0' || word[length] == '='))
      return id;
    if (option_forms[id].letter && word[1] == option_forms[id].letter &&
        (option_forms[id].value || word[2] == '\0'))
      return id;
  }
  return -1;
}

/* What people try who want something that another command or spelling gives. */
static const char *advice_on(const char *word, const char *command, option_set allowed) {
  static const char *const for_solutions[] = {"--print",  "--show",  "--list", "--solutions",
                                              "--format", "--limit", "--all",  "-p"};
  static const char *const for_a_size[] = {"-n", "-N", "--n"};
  const size_t length = word[1] == '-' ? strcspn(word, "=") : 2;
  for (size_t i = 0;
       strcmp(command, "count") == 0 && i < sizeof for_solutions / sizeof *for_solutions; i++)
    if (strncmp(word, for_solutions[i], length) == 0 && !for_solutions[i][length])
      return "; 'nqueens list 8' prints every solution, and 'nqueens first 8' prints one";
  for (size_t i = 0; i < sizeof for_a_size / sizeof *for_a_size; i++)
    if (strncmp(word, for_a_size[i], length) == 0 && !for_a_size[i][length])
      return strcmp(command, "check") == 0 || strcmp(command, "draw") == 0
                 ? "; use --size"
                 : "; a size needs no option, as in 'nqueens 8'";
  return strcmp(word, "--json") == 0 && allowed & TAKES(FORMAT) ? "; use --format json" : "";
}

static bool take_option(int code, const char *word, const char *command, option_set allowed,
                        arguments *arguments) {
  int id = option_named(word, allowed);
  if (id < 0) id = option_named(word, ~allowed);
  const char *advice = advice_on(word, command, allowed);
  if (id < 0)
    complain("unknown option '%s'%s; see 'nqueens %s --help'", word, advice, command);
  else if (!(allowed >> id & 1))
    complain("%s does not apply to %s%s", option_forms[id].name, command, advice);
  else if (code == ':' || code == '?')
    complain("%s %s", option_forms[id].name,
             option_forms[id].value ? "needs a value" : "takes no value");
  else {
    arguments->given |= (option_set)1 << id;
    return read_option_value((option_id)id, optarg, arguments);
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
    {TAKES(BOARD), TAKES(QUEEN) | TAKES(BLOCK),
     "--queen and --block make a board of their own, so --board does not apply"},
    {TAKES(BOARD) | TAKES(QUEEN) | TAKES(BLOCK), TAKES(TRACE), "--trace is for the empty board"},
    {TAKES(DESCRIBE), TAKES(RECOUNT_BY),
     "--describe counts nothing, so --recount-by does not apply"},
    {TAKES(FORMAT), TAKES(JSON) | TAKES(CSV), "--format excludes --json and --csv"},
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
  struct option long_options[OPTION_COUNT + 1] = {{0}};
  for (int id = 0; id < OPTION_COUNT; id++)
    long_options[id] =
        (struct option){option_forms[id].name + 2,
                        option_forms[id].value ? required_argument : no_argument, NULL, 0};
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
