#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/arguments/options.h"
#include "cli/command.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "platform/console.h"

static const struct {
  const char *job;
  const command *commands[7]; /* ends with NULL */
} groups[] = {
    {"Count", {&count_command, &estimate_command, &squares_command}},
    {"Find and check boards",
     {&list_command, &first_command, &sample_command, &check_command, &safe_command,
      &draw_command}},
    {"Run and audit long counts",
     {&todo_command, &status_command, &merge_command, &audit_command, &chunk_command,
      &slice_command}},
    {"Measure and test this machine",
     {&score_command, &scale_command, &stress_command, &selftest_command, &info_command}}};

enum { GROUPS = sizeof groups / sizeof *groups };

static int print_overview(void) {
  print(
      "Usage: nqueens N [OPTIONS]\n       nqueens COMMAND [ARGUMENTS] [OPTIONS]\n\n"
      "Counts the ways to put N queens on an N x N board with no two attacking.\n\nCommands:\n");
  for (int i = 0; i < GROUPS; i++) {
    print(" %s\n", groups[i].job);
    for (const command *const *each = groups[i].commands; *each; each++)
      print("  %-10s%s\n", (*each)->name, (*each)->summary);
  }
  print("\nOptions of count:\n");
  print_option_help(count_command.options | TAKES(HELP));
  print(
      "      --version          show the version\n\nExample:\n  $ nqueens 8\n  92\n\n"
      "Each command has its own --help.\n");
  return EXIT_SUCCESS;
}

static const command *command_named(const char *name) {
  for (int i = 0; i < GROUPS; i++)
    for (const command *const *each = groups[i].commands; *each; each++)
      if (strcmp((*each)->name, name) == 0) return *each;
  return NULL;
}

static const char *advice_on(const char *argument) {
  static const char *const advice[][2] = {
      {" solve print show find solutions all ",
       "'nqueens list 8' prints every solution, and 'nqueens first 8' prints one"},
      {" random generate ", "'nqueens sample 8' prints a random solution"},
      {" verify validate ", "'nqueens check' checks boards, and 'nqueens audit' checks a count"},
      {" distribute ", "that needs the Python package: try 'python3 -m nqueens distribute --help'"},
      {" bench benchmark ", "'nqueens score' rates this CPU"}};
  char spaced[16];
  (void)snprintf(spaced, sizeof spaced, " %s ", argument);
  for (size_t i = 0; i < sizeof advice / sizeof *advice; i++)
    if (strstr(advice[i][0], spaced)) return advice[i][1];
  return "see 'nqueens --help'";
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
  complain("'%s' is neither a command nor a board size; %s", first, advice_on(first));
  return EXIT_USAGE;
}

int main(int argc, char **argv) {
  return console_open(&argc, &argv) ? finish(dispatch(argc, argv)) : out_of_memory();
}
