/* What only Windows has: processor groups, the events of a console, and files that are in use. */
#include <string.h>
#include <windows.h>

#include "parallel/team.h"
#include "platform/files.h"
#include "platform/host.h"
#include "platform/windows/screen.h"
#include "support/scratch.h"
#include "support/system.h"
#include "support/testing.h"

/* Wine has one processor group, so these stand in for the imports from kernel32. */
enum { MOST_GROUPS = 3 };
static DWORD group_sizes[MOST_GROUPS];
static WORD groups;
static GROUP_AFFINITY first_affinity;
static _Thread_local GROUP_AFFINITY affinity; /* no mask until the thread has moved */

static WORD count_groups(void) {
  return groups;
}

static DWORD count_cpus(WORD group) {
  return group == ALL_PROCESSOR_GROUPS ? group_sizes[0] + group_sizes[1] + group_sizes[2]
                                       : group_sizes[group];
}

static BOOL get_affinity(HANDLE thread, GROUP_AFFINITY *result) {
  (void)thread;
  *result = affinity.Mask ? affinity : first_affinity;
  return TRUE;
}

static BOOL set_affinity(HANDLE thread, const GROUP_AFFINITY *wanted, GROUP_AFFINITY *earlier) {
  (void)thread, (void)earlier;
  affinity = *wanted;
  return TRUE;
}

/* And these for a console, and for the machine's memory. */
static DWORD console_mode;
static UINT code_page;

static BOOL get_mode(HANDLE screen, DWORD *mode) {
  (void)screen;
  *mode = console_mode;
  return TRUE;
}

static BOOL set_mode(HANDLE screen, DWORD mode) {
  (void)screen;
  console_mode = mode;
  return TRUE;
}

static UINT get_code_page(void) {
  return code_page;
}

static BOOL set_code_page(UINT page) {
  code_page = page;
  return TRUE;
}

static BOOL get_memory(MEMORYSTATUSEX *status) {
  status->ullTotalPhys = 512ULL << 30;
  status->ullAvailPhys = 1ULL << 30;
  return TRUE;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(get_mode) *__imp_GetConsoleMode = get_mode;
__typeof__(set_mode) *__imp_SetConsoleMode = set_mode;
__typeof__(get_code_page) *__imp_GetConsoleOutputCP = get_code_page;
__typeof__(set_code_page) *__imp_SetConsoleOutputCP = set_code_page;
__typeof__(get_memory) *__imp_GlobalMemoryStatusEx = get_memory;
__typeof__(count_groups) *__imp_GetActiveProcessorGroupCount = count_groups;
__typeof__(count_cpus) *__imp_GetActiveProcessorCount = count_cpus;
__typeof__(get_affinity) *__imp_GetThreadGroupAffinity = get_affinity;
__typeof__(set_affinity) *__imp_SetThreadGroupAffinity = set_affinity;
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void pretend(DWORD first, DWORD second, DWORD third, WORD own_group, KAFFINITY own_mask) {
  memcpy(group_sizes, (DWORD[]){first, second, third}, sizeof group_sizes);
  groups = third ? 3 : second ? 2 : 1;
  first_affinity = (GROUP_AFFINITY){.Mask = own_mask, .Group = own_group};
}

static nq_status note_group(int worker, nq_workspace *workspace, void *tally) {
  (void)worker, (void)workspace;
  GROUP_AFFINITY own;
  get_affinity(NULL, &own);
  InterlockedIncrement((LONG *)tally + own.Group);
  return NQ_OK;
}

static void expect_workers(int threads, LONG first, LONG second, LONG third) {
  LONG tally[MOST_GROUPS] = {0};
  assert_int_equal(
      nq_team_run(&(nq_team){.threads = threads}, note_group, tally, &(nq_team_report){0}), NQ_OK);
  assert_memory_equal(tally, ((LONG[]){first, second, third}), sizeof tally);
}

TEST(workers_that_are_not_bound_use_every_group) {
  pretend(64, 64, 0, 1, ~0ULL);
  expect_workers(128, 64, 64, 0);
  expect_workers(48, 24, 24, 0);
  expect_workers(8, 0, 8, 0);
  pretend(48, 48, 24, 2, (1ULL << 24) - 1);
  expect_workers(60, 24, 24, 12);
  /* As after `start /affinity`. */
  pretend(64, 64, 0, 0, 0xff);
  expect_workers(48, 48, 0, 0);
}

static int usable_cpus(void) {
  set_variable("HWLOC_THISSYSTEM", "1");
  nq_topology *topology = open_topology("HWLOC_SYNTHETIC", "package:2 core:64 pu:2");
  set_variable("HWLOC_THISSYSTEM", NULL);
  nq_info info;
  nq_topology_describe(topology, &info);
  nq_topology_close(topology);
  return info.cpus;
}

TEST(the_affinity_of_one_group_does_not_hide_the_others) {
  pretend(64, 64, 0, 0, ~0ULL);
  assert_int_equal(usable_cpus(), 256);
  pretend(64, 64, 0, 0, 0xff);
  assert_in_range(usable_cpus(), 1, 64);
}

TEST(memory_that_the_file_cache_holds_still_counts) {
  nq_info info;
  assert_int_equal(nq_get_info(&info), NQ_OK);
  assert_int_equal(info.memory, 512ULL << 30);
}

/* Each claim stands for a process. */
TEST(programs_in_a_pipe_share_the_console_and_the_last_restores_it) {
  for (int first_to_end = 0; first_to_end < 2; first_to_end++) {
    console_mode = ENABLE_PROCESSED_OUTPUT;
    code_page = 437;
    screen_claim claims[2] = {{0}};
    for (int i = 0; i < 2; i++) claim_screen(&claims[i], NULL);
    for (int again = 0; again < 2; again++) release_screen(&claims[first_to_end]);
    assert_true(code_page == CP_UTF8 && console_mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    release_screen(&claims[!first_to_end]);
    assert_true(code_page == 437 && console_mode == ENABLE_PROCESSED_OUTPUT);
  }
}

static uint64_t size_of(const char *path) {
  nq_file_info about = {0};
  return nq_examine(path, &about) ? about.size : 0;
}

/* Windows delivers an event so: on a new thread, through this function of kernel32. It would end
 * the process if the handler of a closing console returned. */
static void expect_clean_stop(DWORD event, DWORD exit_status) {
  const char *journal = scratch_path("journal");
  const uint64_t earlier = size_of(journal);
  char command[1024];
  (void)snprintf(command, sizeof command, "\"%s\" 22 --checkpoint \"%s\"",
                 getenv("NQ_TEST_PROGRAM"), journal);
  PROCESS_INFORMATION child;
  assert_true(CreateProcessA(NULL, command, NULL, NULL, FALSE, 0, NULL, NULL,
                             &(STARTUPINFOA){.cb = sizeof(STARTUPINFOA)}, &child));
  while (size_of(journal) < earlier + 300 &&
         WaitForSingleObject(child.hProcess, 20) == WAIT_TIMEOUT)
    continue;
  void (*deliver)(void) =
      (void (*)(void))GetProcAddress(GetModuleHandleA("kernel32"), "CtrlRoutine");
  void *argument = (void *)(uintptr_t)event;  // NOLINT(performance-no-int-to-ptr)
  HANDLE handler = CreateRemoteThread(child.hProcess, NULL, 0, (LPTHREAD_START_ROUTINE)deliver,
                                      argument, 0, NULL);
  assert_non_null(handler);
  DWORD status = 0;
  WaitForSingleObject(child.hProcess, INFINITE);
  /* A thread that was still waiting has the status of its process. */
  assert_true(GetExitCodeThread(handler, &status));
  assert_int_equal(status == exit_status, event == CTRL_CLOSE_EVENT);
  assert_true(GetExitCodeProcess(child.hProcess, &status));
  assert_int_equal(status, exit_status);
  nq_result result;
  assert_int_equal(nq_merge(&journal, 1, NULL, NULL, &result), NQ_INCOMPLETE);
  assert_true(result.chunks_recorded > 0 && result.damaged_lines == 0);
}

TEST(ctrl_c_and_a_closing_console_stop_a_count_cleanly) {
  expect_clean_stop(CTRL_C_EVENT, 130);
  expect_clean_stop(CTRL_BREAK_EVENT, 130);
  expect_clean_stop(CTRL_CLOSE_EVENT, 143);
}

static DWORD WINAPI close_soon(void *file) {
  Sleep(200);
  return fclose(file);
}

TEST(a_merge_waits_for_a_virus_scanner) {
  const char *path = scratch_path("j");
  nq_result result;
  assert_int_equal(nq_count(12, &(nq_options){.checkpoint = path}, &result), NQ_OK);
  HANDLE scanner = CreateThread(NULL, 0, close_soon, nq_open_to_read(path), 0, NULL);
  assert_int_equal(nq_merge(&path, 1, &(nq_merge_options){.output = path}, NULL, &result), NQ_OK);
  WaitForSingleObject(scanner, INFINITE);
}

TEST(a_merge_onto_a_file_that_is_being_read_fails_and_loses_nothing) {
  const char *paths[] = {scratch_path("0"), scratch_path("1")};
  nq_result result;
  for (uint32_t i = 0; i < 2; i++)
    assert_int_equal(
        nq_count(12, &(nq_options){.checkpoint = paths[i], .shard = i, .shards = 2}, &result),
        NQ_OK);
  const nq_merge_options merge = {.output = paths[1]};
  FILE *reader = nq_open_to_read(paths[1]);
  assert_int_equal(nq_merge(paths, 1, &merge, NULL, &result), NQ_ERROR_IO);
  assert_non_null(strstr(result.message, "cannot replace"));
  assert_false(nq_name_is_taken(scratch_path(".1.merging")));
  assert_int_equal(fclose(reader), 0);
  assert_int_equal(nq_merge(paths, 1, &merge, NULL, &result), NQ_OK);
  assert_int_equal(result.count.low, known_count(12));
}

RUN_TESTS(CASE(memory_that_the_file_cache_holds_still_counts),
          CASE(programs_in_a_pipe_share_the_console_and_the_last_restores_it),
          IN_SCRATCH(a_merge_waits_for_a_virus_scanner),
          IN_SCRATCH(ctrl_c_and_a_closing_console_stop_a_count_cleanly),
          IN_SCRATCH(a_merge_onto_a_file_that_is_being_read_fails_and_loses_nothing),
          CASE(workers_that_are_not_bound_use_every_group),
          CASE(the_affinity_of_one_group_does_not_hide_the_others))
