#include "cli/arguments/values.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/output/messages.h"
#include "cli/output/wording.h"

static const char digits[] = "0123456789";

/* Reads digits alone: strtoull would also take spaces and signs. */
static bool read_integer(const char **text, uint64_t least, uint64_t most, uint64_t *value) {
  if (strspn(*text, digits) == 0) return false;
  char *end = NULL;
  errno = 0;
  *value = strtoull(*text, &end, 10);
  *text = end;
  return errno == 0 && *value >= least && *value <= most;
}

/* Reads digits with an optional fraction: strtod would also take "1e3", "0x8" and "inf". */
static bool read_decimal(const char **text, double *value) {
  size_t length = strspn(*text, digits);
  if ((*text)[length] == '.') length += 1 + strspn(*text + length + 1, digits);
  char *end = NULL;
  *value = strtod(*text, &end);
  bool whole = length > 0 && end == *text + length;
  *text = end;
  return whole;
}

bool parse_integer(const char *what, const char *text, uint64_t least, uint64_t most,
                   uint64_t *value) {
  const char *rest = text;
  if (read_integer(&rest, least, most, value) && *rest == '\0') return true;
  complain("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", what, least, most,
           text);
  return false;
}

/* "A" or "A..B" */
static bool read_range(const char **text, uint64_t least, uint64_t most, nq_range *range) {
  if (!read_integer(text, least, most, &range->first)) return false;
  range->last = range->first;
  if (strncmp(*text, "..", 2) != 0) return true;
  *text += 2;
  return read_integer(text, range->first, most, &range->last);
}

bool is_whole_number(const char *text) {
  return *text && !text[strspn(text, digits)];
}

bool is_too_large(const char *text, int most) {
  const char *rest = text;
  uint64_t n = 0;
  if (!is_whole_number(text) || !read_integer(&rest, most + 1, NQ_MAX_COLUMNS_N, &n)) return false;
  if (n <= NQ_MAX_ESTIMATE_N)
    complain(
        "the board size must be from 1 to %d here; try 'nqueens estimate %s' for the count, and "
        "'nqueens first %s' or 'nqueens sample %s' for solutions",
        most, text, text, text);
  else
    complain(
        "the board size must be from 1 to %d here; 'nqueens first %s' gives a solution, and "
        "'estimate' and 'sample' go up to %d",
        most, text, NQ_MAX_ESTIMATE_N);
  return true;
}

/* "4-10" and the like. It then says how to write that. */
static bool is_miswritten_range(const char *text) {
  const size_t length = strspn(text, digits);
  if (length == 0 || !text[length] || !strchr("-:", text[length]) ||
      !is_whole_number(text + length + 1))
    return false;
  complain("a range is written with two dots, as in %.*s..%s", (int)length, text,
           text + length + 1);
  return true;
}

bool parse_size(const char *text, int *first, int *last) {
  if (last && (is_too_large(text, NQ_MAX_N) || is_miswritten_range(text))) return false;
  nq_range range = {0};
  if (last && strstr(text, "..")) {
    const char *rest = text;
    if (!read_range(&rest, 0, NQ_MAX_N, &range) || *rest != '\0') {
      complain("a range must be A..B with 0 <= A <= B <= %d, not '%s'", NQ_MAX_N, text);
      return false;
    }
  } else {
    if (!parse_integer("the board size", text, 1, NQ_MAX_N, &range.first)) return false;
    range.last = range.first;
  }
  *first = (int)range.first;
  if (last) *last = (int)range.last;
  return true;
}

bool parse_amount(const char *what, const char *text, double *amount) {
  const char *rest = text;
  if (read_decimal(&rest, amount) && *rest == '\0' && *amount > 0 && *amount < 1e12) return true;
  complain("%s must be a number above zero, such as 12 or 0.5, not '%s'", what, text);
  return false;
}

bool parse_duration(const char *what, const char *text, double *seconds) {
  static const struct {
    const char *name;
    double seconds;
  } units[] = {{"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  const char *unit = text;
  bool number = read_decimal(&unit, seconds) && *seconds > 0 && *seconds < 1e12;
  for (size_t i = 0; number && i < sizeof units / sizeof *units; i++) {
    if (strcmp(unit, units[i].name) != 0) continue;
    *seconds *= units[i].seconds;
    return true;
  }
  complain("%s must be a time above zero, such as 90s, 30m or 12h, not '%s'", what, text);
  return false;
}

bool parse_bytes(const char *what, const char *text, uint64_t *bytes) {
  const char *unit = text;
  double value = 0;
  bool number = read_decimal(&unit, &value);
  static const char prefixes[] = "KkMmGgTt";
  const char *prefix = *unit ? strchr(prefixes, *unit) : NULL;
  if (prefix) {
    value *= (double)((uint64_t)1 << 10 * (1 + (prefix - prefixes) / 2));
    unit += strcasecmp(unit + 1, "iB") == 0 ? 2 : 1;
  }
  if (number && (*unit == '\0' || strcasecmp(unit, "B") == 0) && value >= 1 && value < 0x1p63) {
    *bytes = (uint64_t)value;
    return true;
  }
  complain("%s must be a size above zero, such as 512M or 4G, not '%s'", what, text);
  return false;
}

bool parse_lines(const char *what, const char *text, uint32_t *lines) {
  *lines = 0;
  if (strcmp(text, "none") == 0) return true;
  if (strncasecmp(text, "0x", 2) == 0 && text[2] &&
      !text[2 + strspn(text + 2, "0123456789abcdefABCDEF")] &&
      strtoull(text, NULL, 16) <= UINT32_MAX) {
    *lines = (uint32_t)strtoull(text, NULL, 16);
    return true;
  }
  uint64_t line = 0;
  for (const char *rest = text; read_integer(&rest, 0, NQ_MAX_N - 1, &line); rest++) {
    if (*lines >> line & 1) {
      complain("%s lists %" PRIu64 " twice", what, line);
      return false;
    }
    *lines |= 1U << line;
    if (*rest == '\0') return true;
    if (*rest != ',') break;
  }
  complain(
      "%s must list numbers from 0 to %d, such as 0,3,4, or be a mask such as 0x19, or none, not "
      "'%s'",
      what, NQ_MAX_N - 1, text);
  return false;
}

bool parse_number_list(const char *what, const char *text, int most, bool *listed) {
  memset(listed, 0, (most + 1) * sizeof *listed);
  nq_range range;
  for (const char *rest = text; read_range(&rest, 1, most, &range); rest++) {
    for (uint64_t first = range.first; first <= range.last; listed[first++] = true) {
      if (!listed[first]) continue;
      complain("%s lists %" PRIu64 " twice", what, first);
      return false;
    }
    if (*rest == '\0') return true;
    if (*rest != ',') break;
  }
  complain("%s must list numbers from 1 to %d, such as 1,2,4 or 1..8, not '%s'", what, most, text);
  return false;
}

static int by_first(const void *a, const void *b) {
  const uint64_t x = ((const nq_range *)a)->first;
  const uint64_t y = ((const nq_range *)b)->first;
  return (x > y) - (x < y);
}

bool parse_ranges(const char *what, const char *text, nq_range ranges[NQ_MAX_PART_RANGES],
                  uint64_t *count) {
  for (const char *rest = text;
       *count < NQ_MAX_PART_RANGES && read_range(&rest, 0, UINT64_MAX, &ranges[*count]); rest++) {
    ++*count;
    if (*rest == '\0') return qsort(ranges, *count, sizeof *ranges, by_first), true;
    if (*rest != ',') break;
  }
  complain("%s must list up to %d numbers or ranges, such as 7,20..29, not '%s'", what,
           NQ_MAX_PART_RANGES, text);
  return false;
}

bool parse_square(const char *what, const char *text, square_set *squares) {
  const bool as_in_chess = isalpha((unsigned char)*text);
  const char *rest = text + as_in_chess;
  uint64_t row = 0;
  uint64_t column = as_in_chess ? tolower((unsigned char)*text) - 'a' : 0;
  if (read_integer(&rest, as_in_chess, NQ_MAX_BOARD_N, &row) &&
      (as_in_chess || (*rest++ == ',' && read_integer(&rest, 0, NQ_MAX_BOARD_N, &column))) &&
      *rest == '\0') {
    squares->at[as_in_chess][row][column] = true;
    return true;
  }
  complain(
      "%s must be a row and a column on the board, such as 4,1, or a square such as d4, not '%s'",
      what, text);
  return false;
}

bool parse_shard(const char *what, const char *text, uint32_t *shard, uint32_t *shards) {
  const char *rest = text;
  uint64_t part = 0;
  uint64_t parts = 0;
  if (read_integer(&rest, 0, NQ_MAX_SHARDS, &part) && *rest++ == '/' &&
      read_integer(&rest, part + 1, NQ_MAX_SHARDS, &parts) && *rest == '\0') {
    *shard = (uint32_t)part;
    *shards = (uint32_t)parts;
    return true;
  }
  complain("%s must be I/K with 0 <= I < K <= %d, not '%s'", what, NQ_MAX_SHARDS, text);
  return false;
}

/* A leading dash is far more often a forgotten value than a name. */
bool parse_file_to_write(const char *what, const char *text, const char **path) {
  *path = text;
  if (*text != '\0' && *text != '-') return true;
  complain("%s must name a file, not '%s'", what, text);
  return false;
}

bool parse_chart_file(const char *what, const char *text, const char **path) {
  static const char *const others[] = {".png", ".jpg",  ".jpeg", ".gif", ".bmp", ".webp",
                                       ".tif", ".tiff", ".pdf",  ".eps", ".ps",  ".svgz"};
  const char *ending = strrchr(text, '.');
  for (size_t i = 0; ending && i < sizeof others / sizeof *others; i++) {
    if (strcasecmp(ending, others[i]) != 0) continue;
    complain("%s writes only SVG; name the file %.*s.svg", what, (int)(ending - text), text);
    return false;
  }
  return parse_file_to_write(what, text, path);
}

bool parse_choice(const char *what, const char *text, const char *(*name)(int), int *choice) {
  char names[NAME_LIST_SIZE] = "";
  for (*choice = 0; name(*choice); ++*choice) {
    if (strcmp(text, name(*choice)) == 0) return true;
    append_name(names, name(*choice));
  }
  complain("%s must be one of %s, not '%s'", what, names, text);
  return false;
}
