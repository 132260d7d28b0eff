/* Mocks of what macOS and old Linux kernels do differently. The linker puts them in place. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/wait.h>

/* As on macOS. This copy of the file takes the place of the library's. */
#define F_FULLFSYNC 51
#include "platform/posix/files.c"  // NOLINT(bugprone-suspicious-include)
#include "support/scratch.h"
#include "support/testing.h"

static int full_syncs, locked_renames;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __real_fcntl64(int descriptor, int command, ...);
__typeof__(__real_fcntl64) __wrap_fcntl64;
__typeof__(rename) __real_rename, __wrap_rename;
__typeof__(nq_topology_can_bind) __wrap_nq_topology_can_bind;

/* Locks belong to the process, which loses them all when it closes any descriptor of the file. */
int __wrap_fcntl64(int descriptor, int command, ...) {
  if (command == F_OFD_SETLK || command == F_OFD_GETLK) return errno = EINVAL, -1;
  if (command == F_FULLFSYNC) return full_syncs++, 0;
  va_list arguments;
  va_start(arguments, command);
  void *argument = va_arg(arguments, void *);
  va_end(arguments);
  return __real_fcntl64(descriptor, command, argument);
}

/* Only another process can see such a lock. */
int __wrap_rename(const char *from, const char *to) {
  const pid_t child = fork();
  if (child == 0) {
    struct flock lock = {.l_type = F_RDLCK};
    _exit(__real_fcntl64(open(to, O_RDONLY), F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK);
  }
  int status = 1;
  locked_renames += waitpid(child, &status, 0) == child && status == 0;
  return __real_rename(from, to);
}

bool __wrap_nq_topology_can_bind(const nq_topology *topology) {
  (void)topology;
  return false;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

TEST(a_journal_is_flushed_to_the_drive_itself) {
  full_syncs = 0;
  assert_int_equal(nq_count(12, &(nq_options){.checkpoint = scratch_path("j")}, &(nq_result){0}),
                   NQ_OK);
  assert_true(full_syncs > 0);
}

TEST(a_merge_onto_its_own_input_holds_the_lock_to_the_end) {
  const char *path = scratch_path("j");
  nq_result result;
  assert_int_equal(nq_count(12, &(nq_options){.checkpoint = path}, &result), NQ_OK);
  assert_int_equal(nq_merge(&path, 1, &(nq_merge_options){.output = path}, NULL, &result), NQ_OK);
  assert_int_equal(locked_renames, 1);
}

TEST(a_system_that_cannot_bind_warns_only_if_it_was_asked_to) {
  nq_result result;
  assert_int_equal(nq_count(16, NULL, &result), NQ_OK);
  assert_int_equal(result.warnings, 0);
  double rate = 0;
  assert_int_equal(nq_measure_rate(12, &(nq_rate_options){.seconds = 0.05}, NULL, &result, &rate),
                   NQ_OK);
  assert_int_equal(result.warnings, 0);
  assert_int_equal(nq_count(16, &(nq_options){.bind = NQ_BIND_COMPACT}, &result), NQ_OK);
  assert_int_equal(result.warnings, NQ_WARNING_NOT_BOUND);
}

RUN_TESTS(IN_SCRATCH(a_journal_is_flushed_to_the_drive_itself),
          IN_SCRATCH(a_merge_onto_its_own_input_holds_the_lock_to_the_end),
          CASE(a_system_that_cannot_bind_warns_only_if_it_was_asked_to))
