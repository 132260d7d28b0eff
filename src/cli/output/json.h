/* Builds and prints the objects of --json. */
#ifndef NQ_CLI_OUTPUT_JSON_H
#define NQ_CLI_OUTPUT_JSON_H

#include <jansson.h>
#include <nqueens.h>

/* Prints an object on one line and frees it. NULL, from a failed allocation, counts as a failure.
 */
void print_json(json_t *object);

/* Appends an item and takes it over. If either is NULL or memory is short, frees both and returns
 * NULL. */
json_t *json_append(json_t *array, json_t *item);

/* These return NULL if memory is short. */
json_t *decimal_json(nq_uint128 value);
json_t *real_json(double value); /* null unless it is finite */
json_t *lines_json(uint32_t lines);
json_t *text_json(const char *text); /* null if empty; bytes that are not UTF-8 become '?' */
json_t *usable_kernels_json(void);

#endif
