/* What the tests need of each system, beyond src/platform. */
#ifndef NQ_TESTS_SYSTEM_H
#define NQ_TESTS_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

/* NULL removes it. */
void set_variable(const char *name, const char *value);

bool make_temporary_folder(char *path, size_t size);
void make_folder(const char *path);
bool remove_tree(const char *path);

#endif
