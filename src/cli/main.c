#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/options.h"
#include "cli/output.h"

static const command *const commands[] = {&count_command,
                                          &list_command,
                                          &first_command,
                                          &check_command,
                                          &safe_command,
                                          &draw_command,
                                          &squares_command,
                                          &estimate_command,
                                          &status_command,
                                          &merge_command,
                                          &audit_command,
                                          &chunk_command,
                                          &slice_command,
                                          &scale_command,
                                          &score_command,
                                          &stress_command,
                                          &selftest_command,
                                          &info_command,
                                          NULL};

static int print_overview(void) {
  print(
      "Usage: nqueens N [OPTIONS]\n       nqueens COMMAND [ARGUMENTS] [OPTIONS]\n\n"
      "Counts the ways to put N queens on an N x N board with no two attacking.\n\nCommands:\n");
  for (const command *const *each = commands; *each; each++)
    print("  %-10s%s\n", (*each)->name, (*each)->summary);
  print("\nOptions of count:\n");
  print_option_help(count_command.options | TAKES(HELP));
  print(
      "      --version          show the version\n\nExample:\n  $ nqueens 8\n  92\n\n"
      "Each command has its own --help.\n");
  return EXIT_SUCCESS;
}

static const command *command_named(const char *name) {
  const command *const *each = commands;
  while (*each && strcmp((*each)->name, name) != 0) each++;
  return *each;
}

static int run_command(const command *command, int argc, char **argv) {
  arguments arguments;
  int exit_status = EXIT_SUCCESS;
  return prepare_command(command, argc, argv, &arguments, &exit_status) ? command->run(&arguments)
                                                                        : exit_status;
}

static int dispatch(int argc, char **argv) {
  const char *first = argc > 1 ? argv[1] : "";
  if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
    const command *topic = argc > 2 ? command_named(argv[2]) : NULL;
    return topic ? print_help(topic) : print_overview();
  }
  if (strcmp(first, "--version") == 0) {
    print("nqueens %s\n", nq_version());
    return EXIT_SUCCESS;
  }
  const command *command = command_named(first);
  if (command) return run_command(command, argc - 1, argv + 1);
  if (!isalpha((unsigned char)first[0])) return run_command(&count_command, argc, argv);
  complain("'%s' is neither a command nor a board size; see 'nqueens --help'", first);
  return EXIT_USAGE;
}

int main(int argc, char **argv) {
  return finish(dispatch(argc, argv));
}
