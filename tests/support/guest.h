#ifndef NQ_TESTS_GUEST_H
#define NQ_TESTS_GUEST_H

/* Lists and counts on several threads, with this journal. Returns its argument if all came out
 * right, and every callback ran on the caller's thread. */
void *use_library(void *journal);

#endif
