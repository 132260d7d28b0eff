/* What comes before and after every command, in both programs. */
#include <stdlib.h>
#include <string.h>

#include "cli/arguments/options.h"
#include "cli/arguments/wildcards.h"
#include "cli/command.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/report_file.h"
#include "cli/output/wording.h"
#include "platform/console.h"

int print_help(const command *command) {
  print("Usage: nqueens %s %s%s[OPTIONS]\n\n%s\nOptions:\n", command->name, command->usage,
        *command->usage ? " " : "", command->details);
  print_option_help(command->options | TAKES(HELP));
  print("\nExample:\n%s", command->example);
  return EXIT_SUCCESS;
}

static bool operands_fit(const command *command, const arguments *arguments) {
  const bool sized = command->operands == ONE_SIZE || command->operands == SIZE_AND_NUMBER;
  /* A number that follows the size is not counted. */
  const int count = arguments->operand_count - (command->operands == SIZE_AND_NUMBER);
  if (command->operands == NO_OPERAND && count > 0)
    complain("%s takes no argument, but got '%s'", command->name, arguments->operands[0]);
  else if (sized && GIVEN(arguments, SIZE) && !GIVEN(arguments, BOARD))
    complain("--size is for a board that is read with --board; otherwise try 'nqueens %s %d'",
             command->name, (int)arguments->size);
  else if (sized && GIVEN(arguments, BOARD) && count > 0)
    complain("--board gives the size, so '%s' does not apply", arguments->operands[0]);
  else if (command->operands == SIZE_AND_NUMBER && count < !GIVEN(arguments, BOARD))
    complain("%s needs a board size and a number; see 'nqueens %s --help'", command->name,
             command->name);
  else if (sized && count == 0 && !GIVEN(arguments, BOARD))
    complain("a board size is missing; try 'nqueens 8' or 'nqueens --help'");
  else if (command->operands == SOME_FILES && count == 0 && !GIVEN(arguments, BOARD))
    complain("%s needs a journal; see 'nqueens %s --help'", command->name, command->name);
  else if (command->operands != SOME_FILES && count > 1)
    complain("unexpected argument '%s' after '%s'",
             arguments->operands[arguments->operand_count - count + 1],
             arguments->operands[arguments->operand_count - count]);
  else
    return true;
  return false;
}

static bool choose_format(const command *command, arguments *arguments) {
  char names[NAME_LIST_SIZE] = "";
  for (int format = 0; arguments->format_name && format <= FORMAT_CSV; format++) {
    const char *name = format == FORMAT_CSV ? "csv" : nq_format_name((nq_format)format);
    if (!(command->formats >> format & 1)) continue;
    arguments->format = format;
    if (strcmp(name, arguments->format_name) == 0) return true;
    append_name(names, name);
  }
  if (arguments->format_name)
    complain("for %s, --format must be one of %s, not '%s'", command->name, names,
             arguments->format_name);
  return !arguments->format_name;
}

bool prepare_command(const command *command, int argc, char **argv, arguments *arguments,
                     int *exit_status) {
  *exit_status = EXIT_USAGE;
  if (!parse_arguments(argc, argv, command->name, command->options, arguments)) return false;
  if (GIVEN(arguments, HELP)) {
    *exit_status = print_help(command);
    return false;
  }
  if (command->operands == SOME_FILES && !console_expands_wildcards &&
      !expand_wildcards(arguments)) {
    *exit_status = out_of_memory();
    return false;
  }
  if (!choose_format(command, arguments) || !operands_fit(command, arguments)) return false;
  *exit_status = arguments->report ? check_report_file(arguments->report) : EXIT_SUCCESS;
  if (*exit_status == EXIT_SUCCESS && arguments->timeline)
    *exit_status = check_report_file(arguments->timeline);
  return *exit_status == EXIT_SUCCESS;
}

int finish(int exit_status) {
  if (!output_written() && exit_status <= EXIT_NO) exit_status = EXIT_SYSTEM;
  /* A shell stops a loop or script only if its child really died of the signal. */
  if (exit_status > EXIT_SIGNAL) console_die_of_caught_signal();
  return exit_status;
}
