#include "nqueens.h"
#include "platform/bits.h"

#define NAME(names, value) ((size_t)(value) < NQ_LENGTH(names) ? (names)[value] : NULL)

const char *nq_status_text(nq_status status) {
  static const char *const texts[] = {
      [NQ_OK] = "success",
      [NQ_ERROR_ARGUMENT] = "an argument is out of range, or options exclude each other",
      [NQ_ERROR_KERNEL] = "this CPU or build lacks the kernel",
      [NQ_ERROR_MEMORY_LIMIT] = "the job does not fit in the memory limit",
      [NQ_ERROR_MEMORY] = "out of memory",
      [NQ_ERROR_MISMATCH] = "two counts that must agree do not",
      [NQ_STOPPED] = "stopped before the end",
      [NQ_ERROR_JOURNAL] = "the journal cannot be used",
      [NQ_ERROR_IO] = "reading or writing failed",
      [NQ_INCOMPLETE] = "some chunks are missing",
      [NQ_NO_SOLUTION] = "there is no solution",
      [NQ_ERROR_INPUT] = "the boards cannot be read",
      [NQ_ERROR_TOO_LARGE] = "too large for this format"};
  const char *text = NAME(texts, status);
  return text ? text : "unknown status";
}

const char *nq_engine_name(nq_engine engine) {
  static const char *const names[] = {"auto", "join", "backtrack"};
  return NAME(names, engine);
}

const char *nq_kernel_name(nq_kernel kernel) {
  static const char *const names[] = {"auto", "portable", "avx2", "avx512", "neon"};
  return NAME(names, kernel);
}

const char *nq_format_name(nq_format format) {
  static const char *const names[] = {"columns", "board", "json", "svg"};
  return NAME(names, format);
}

const char *nq_fault_name(nq_fault fault) {
  static const char *const names[] = {NULL,       "empty_row",     "row",       "column",
                                      "diagonal", "anti-diagonal", "off_board", "size",
                                      "blocked",  "given_queen"};
  return NAME(names, fault);
}

const char *nq_bind_name(nq_bind bind) {
  static const char *const names[] = {"auto", "none", "compact", "spread"};
  return NAME(names, bind);
}

const char *nq_schedule_name(nq_schedule schedule) {
  static const char *const names[] = {"steal", "static", "dynamic"};
  return (size_t)schedule < sizeof names / sizeof *names ? names[schedule] : NULL;
}

const char *nq_activity_name(nq_activity activity) {
  static const char *const names[] = {"waiting", "counting", "preparing", "helping to count",
                                      "helping to prepare"};
  return (size_t)activity < sizeof names / sizeof *names ? names[activity] : NULL;
}
