#include "cli/arguments/options.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli/arguments/values.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"

static const char *bind_name(int value) {
  return nq_bind_name((nq_bind)value);
}

static const char *engine_name(int value) {
  return nq_engine_name((nq_engine)value);
}

static const char *kernel_name(int value) {
  return nq_kernel_name((nq_kernel)value);
}

static const char *schedule_name(int value) {
  return nq_schedule_name((nq_schedule)value);
}

static const char *base_name(int value) {
  return value == 0 ? "0" : value == 1 ? "1" : NULL;
}

#define READER(name) static bool name(const option_form *form, const char *text, arguments *all)
#define FIELD_OF(type) ((type *)((char *)all + form->offset))

READER(read_text) {
  *FIELD_OF(const char *) = text;
  return true;
}

READER(read_number) {
  return parse_integer(form->name, text, form->least, form->most, FIELD_OF(uint64_t));
}

READER(read_choice) {
  return parse_choice(form->name, text, form->choices, FIELD_OF(int));
}

READER(read_choices) {
  choice_list *list = FIELD_OF(choice_list);
  *list = (choice_list){0};
  for (size_t length = 0;; text += length + 1) {
    char name[32];
    int value = 0;
    length = strcspn(text, ",");
    (void)snprintf(name, sizeof name, "%.*s", (int)length, text);
    if (!parse_choice(form->name, name, form->choices, &value)) return false;
    for (int i = 0; i < list->count; i++)
      if (list->values[i] == value) return complain("%s lists %s twice", form->name, name), false;
    list->values[list->count++] = value;
    if (!text[length]) return true;
  }
}

READER(read_schedule) {
  int schedule = 0;
  const bool valid = parse_choice(form->name, text, schedule_name, &schedule);
  all->library.schedule = schedule;
  return valid;
}

READER(read_timeline_name) {
  const char *ending = strrchr(text, '.');
  if (ending && (strcasecmp(ending, ".json") == 0 || strcasecmp(ending, ".svg") == 0))
    return parse_file_to_write(form->name, text, &all->timeline);
  complain("%s must name a file that ends in .json or .svg, not '%s'", form->name, text);
  return false;
}

READER(read_square) {
  return parse_square(form->name, text, FIELD_OF(square_set));
}

READER(read_lines) {
  return parse_lines(form->name, text, FIELD_OF(uint32_t));
}

READER(read_duration) {
  return parse_duration(form->name, text, FIELD_OF(double));
}

READER(read_amount) {
  return parse_amount(form->name, text, FIELD_OF(double));
}

READER(read_bytes) {
  return parse_bytes(form->name, text, FIELD_OF(uint64_t));
}

READER(read_file_name) {
  return parse_file_to_write(form->name, text, FIELD_OF(const char *));
}

READER(read_board_file) {
  const bool is_first = !all->board_file;
  if (!is_first) complain("%s may be given once; one file can hold many boards", form->name);
  all->board_file = text;
  return is_first;
}

READER(read_asked_square) {
  all->asked = (square_set){0};
  return parse_square(form->name, text, &all->asked);
}

READER(read_base) {
  int first = 0;
  const bool valid = parse_choice(form->name, text, base_name, &first);
  all->base = first ? NQ_BASE_1 : NQ_BASE_0;
  return valid;
}

READER(read_chunks) {
  all->library.chunks = all->ranges;
  return parse_ranges(form->name, text, all->ranges, &all->library.chunk_ranges);
}

READER(read_shard) {
  return parse_shard(form->name, text, &all->library.shard, &all->library.shards);
}

READER(read_threads) {
  uint64_t threads = 0;
  const bool valid = parse_integer(form->name, text, 1, NQ_MAX_THREADS, &threads);
  all->library.threads = (int)threads;
  return valid;
}

READER(read_thread_list) {
  return parse_number_list(form->name, text, NQ_MAX_THREADS, all->thread_list);
}

READER(read_plot_name) {
  return parse_chart_file(form->name, text, &all->report);
}

#define SWITCH .value = NULL
#define CUSTOM(shown, reader) .value = (shown), .read = (reader)
#define FIELD(shown, reader, field) CUSTOM(shown, reader), .offset = offsetof(arguments, field)
#define NUMBER(shown, field, from, to) \
  FIELD(shown, read_number, field), .least = (from), .most = (to)
#define CHOICE(shown, names, field) FIELD(shown, read_choice, field), .choices = (names)
#define CHOICES(names, field) FIELD("LIST", read_choices, field), .choices = (names)
#define OPTION(id, spelling, short_form, reading, text) \
  {.name = (spelling), .letter = (short_form), .help = (text), reading},

const option_form option_forms[OPTION_COUNT] = {
#include "cli/arguments/option_list.h"
};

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
