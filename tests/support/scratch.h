/* A folder that lasts for one test. */
#ifndef NQ_TESTS_SCRATCH_H
#define NQ_TESTS_SCRATCH_H

#include <stddef.h>

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, make_scratch, remove_scratch)
int make_scratch(void **state);
int remove_scratch(void **state);

extern char scratch_root[];

/* Valid until eight more have been asked for. */
const char *scratch_path(const char *name);

/* Makes the folders in `name` too. Returns the path. */
const char *write_scratch_file(const char *name, const char *bytes, size_t length);

/* Returns the length, which must be below `size`, and adds a NUL. */
size_t read_file(const char *path, char *bytes, size_t size);

#endif
