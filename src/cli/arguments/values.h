/* Reads the values of arguments. Each function takes all of its text or nothing; on failure it says
 * what `what` must be and returns false. */
#ifndef NQ_CLI_ARGUMENTS_VALUES_H
#define NQ_CLI_ARGUMENTS_VALUES_H

#include "cli/arguments/arguments.h"

bool parse_integer(const char *what, const char *text, uint64_t least, uint64_t most,
                   uint64_t *value);

bool is_whole_number(const char *text);

/* Whether it is a size above `most` that another command takes. It then names that. */
bool is_too_large(const char *text, int most);

/* A board size. `last` may be NULL; otherwise A..B is allowed too, from 0. */
bool parse_size(const char *text, int *first, int *last);

/* Such as "12" or "0.5", above zero. */
bool parse_amount(const char *what, const char *text, double *amount);

/* "1.5", "90s", "30m", "12h" or "2d", above zero. */
bool parse_duration(const char *what, const char *text, double *seconds);

/* "4096", "512M", "1.5GiB" and the like, in powers of 1024. */
bool parse_bytes(const char *what, const char *text, uint64_t *bytes);

/* Distinct rows or columns such as "0,3,4", or their mask, such as "0x19". "none" is the empty
 * list. */
bool parse_lines(const char *what, const char *text, uint32_t *lines);

/* Distinct numbers from 1 to `most`, and ranges of them, such as "1..4,8". Sets listed[number] for
 * each. */
bool parse_number_list(const char *what, const char *text, int most, bool *listed);

/* Numbers and ranges of them in any order, such as "20..29,7". They are added to the others, and
 * all are sorted. */
bool parse_ranges(const char *what, const char *text, nq_range ranges[NQ_MAX_PART_RANGES],
                  uint64_t *count);

/* "R,C", each from 0 to NQ_MAX_BOARD_N, or a file and rank such as "d4". Adds it to the set. */
bool parse_square(const char *what, const char *text, square_set *squares);

/* "I/K" */
bool parse_shard(const char *what, const char *text, uint32_t *shard, uint32_t *shards);

bool parse_file_to_write(const char *what, const char *text, const char **path);

/* The same, unless its name promises another format than SVG. */
bool parse_chart_file(const char *what, const char *text, const char **path);

/* `name` gives the choices from 0, and NULL past the last. */
bool parse_choice(const char *what, const char *text, const char *(*name)(int), int *choice);

#endif
