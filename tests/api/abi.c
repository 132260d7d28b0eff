/* The released layout of the public types, on 64-bit systems. Compiled callers depend on every
 * line, so lines may be added but never changed. */
#include <nqueens.h>

#define SIZE(type, bytes) _Static_assert(sizeof(type) == (bytes), #type)
#define FIELD(type, name, offset, bytes) \
  _Static_assert(offsetof(type, name) == (offset) && sizeof(((type *)0)->name) == (bytes), #name)
#define VALUE(name, value) _Static_assert((name) == (value), #name)

SIZE(nq_uint128, 16);
FIELD(nq_uint128, low, 0, 8);
FIELD(nq_uint128, high, 8, 8);

SIZE(nq_progress, 88);
FIELD(nq_progress, fraction, 0, 8);
FIELD(nq_progress, seconds, 8, 8);
FIELD(nq_progress, seconds_left, 16, 8);

SIZE(nq_span, 64);
FIELD(nq_span, thread, 0, 4);
FIELD(nq_span, activity, 4, 4);
FIELD(nq_span, begin, 8, 8);
FIELD(nq_span, end, 16, 8);
FIELD(nq_span, chunk, 24, 8);
FIELD(nq_span, steals, 32, 8);

SIZE(nq_range, 16);
FIELD(nq_range, first, 0, 8);
FIELD(nq_range, last, 8, 8);

SIZE(nq_options, 200);
FIELD(nq_options, threads, 0, 4);
FIELD(nq_options, engine, 4, 4);
FIELD(nq_options, kernel, 8, 4);
FIELD(nq_options, bind, 12, 4);
FIELD(nq_options, unique, 16, 4);
FIELD(nq_options, double_check, 20, 4);
FIELD(nq_options, time_limit, 24, 8);
FIELD(nq_options, memory, 32, 8);
FIELD(nq_options, progress, 40, 8);
FIELD(nq_options, user, 48, 8);
FIELD(nq_options, checkpoint, 56, 8);
FIELD(nq_options, shard, 64, 4);
FIELD(nq_options, shards, 68, 4);
FIELD(nq_options, split, 72, 8);
FIELD(nq_options, label, 80, 8);
FIELD(nq_options, chunks, 88, 8);
FIELD(nq_options, chunk_ranges, 96, 8);
FIELD(nq_options, cores, 104, 8);
FIELD(nq_options, checkpoint_is_optional, 112, 8);
FIELD(nq_options, schedule, 120, 8);
FIELD(nq_options, timeline, 128, 8);
FIELD(nq_options, timeline_user, 136, 8);

SIZE(nq_result, 1304);
FIELD(nq_result, count, 0, 16);
FIELD(nq_result, expected, 16, 16);
FIELD(nq_result, complete, 32, 4);
FIELD(nq_result, reference, 36, 4);
FIELD(nq_result, engine, 40, 4);
FIELD(nq_result, kernel, 44, 4);
FIELD(nq_result, threads, 48, 4);
FIELD(nq_result, warnings, 52, 4);
FIELD(nq_result, seconds, 56, 8);
FIELD(nq_result, cpu_seconds, 64, 8);
FIELD(nq_result, busy_seconds, 72, 8);
FIELD(nq_result, chunks, 80, 8);
FIELD(nq_result, steals, 88, 8);
FIELD(nq_result, least_memory, 96, 8);
FIELD(nq_result, n, 104, 4);
FIELD(nq_result, chunks_added, 112, 8);
FIELD(nq_result, chunks_recorded, 120, 8);
FIELD(nq_result, chunks_needed, 128, 8);
FIELD(nq_result, recorded_seconds, 136, 8);
FIELD(nq_result, damaged_lines, 144, 8);
FIELD(nq_result, message, 152, 1024);
FIELD(nq_result, split, 1176, 8);
FIELD(nq_result, conflicts_settled, 1184, 8);
FIELD(nq_result, chunks_resumed, 1192, 8);
FIELD(nq_result, preparing_seconds, 1200, 8);

SIZE(nq_square, 8);
FIELD(nq_square, row, 0, 4);
FIELD(nq_square, column, 4, 4);

SIZE(nq_board, 1096);
FIELD(nq_board, n, 0, 4);
FIELD(nq_board, queens, 8, 512);
FIELD(nq_board, blocked, 520, 512);

SIZE(nq_position, 120);
FIELD(nq_position, n, 0, 4);
FIELD(nq_position, columns, 8, 8);
FIELD(nq_position, crowded, 16, 4);
FIELD(nq_position, extra, 20, 8);
FIELD(nq_position, board, 32, 8);
FIELD(nq_position, line, 40, 8);
FIELD(nq_position, from_one, 48, 4);
FIELD(nq_position, notation, 52, 4);
FIELD(nq_position, has_stray, 56, 8);
FIELD(nq_position, stray, 64, 8);

SIZE(nq_verdict, 56);
FIELD(nq_verdict, fault, 0, 4);
FIELD(nq_verdict, first, 4, 8);
FIELD(nq_verdict, second, 12, 8);
FIELD(nq_verdict, n, 24, 8);
FIELD(nq_verdict, wanted_n, 32, 8);

SIZE(nq_assignment_rules, 64);
FIELD(nq_assignment_rules, n, 0, 4);
FIELD(nq_assignment_rules, board, 8, 8);
FIELD(nq_assignment_rules, partial, 16, 4);
FIELD(nq_assignment_rules, all, 20, 4);
FIELD(nq_assignment_rules, unique, 24, 4);

SIZE(nq_grade, 88);
FIELD(nq_grade, n, 0, 4);
FIELD(nq_grade, passed, 4, 4);
FIELD(nq_grade, distinct, 8, 8);
FIELD(nq_grade, is_total_known, 16, 4);
FIELD(nq_grade, total, 24, 16);
FIELD(nq_grade, missing, 40, 16);

SIZE(nq_read_options, 88);
FIELD(nq_read_options, base, 0, 4);
FIELD(nq_read_options, note, 8, 8);
FIELD(nq_read_options, user, 16, 8);
FIELD(nq_read_options, marks, 24, 8);
FIELD(nq_read_options, size, 32, 8);
FIELD(nq_read_options, keep_faults, 40, 8);
FIELD(nq_read_options, time_limit, 48, 8);
FIELD(nq_read_options, keep_attacks, 56, 8);

SIZE(nq_sheet_options, 88);
FIELD(nq_sheet_options, format, 0, 4);
FIELD(nq_sheet_options, base, 4, 4);
FIELD(nq_sheet_options, colour, 8, 4);
FIELD(nq_sheet_options, board, 16, 8);

SIZE(nq_merge_options, 80);
FIELD(nq_merge_options, output, 0, 8);
FIELD(nq_merge_options, salvage, 8, 4);
FIELD(nq_merge_options, settle, 16, 8);
FIELD(nq_merge_options, wrong, 24, 8);
FIELD(nq_merge_options, user, 32, 8);

SIZE(nq_status_row, 264);
FIELD(nq_status_row, writer, 0, 200);
FIELD(nq_status_row, chunks, 200, 8);
FIELD(nq_status_row, chunks_needed, 208, 8);
FIELD(nq_status_row, fraction, 216, 8);
FIELD(nq_status_row, seconds, 224, 8);
FIELD(nq_status_row, last_seen, 232, 8);
FIELD(nq_status_row, chunks_twice, 240, 8);

SIZE(nq_interval, 24);
FIELD(nq_interval, value, 0, 8);
FIELD(nq_interval, low, 8, 8);
FIELD(nq_interval, high, 16, 8);

SIZE(nq_journal_status, 1440);
FIELD(nq_journal_status, journal, 0, 1304);
FIELD(nq_journal_status, fraction, 1304, 8);
FIELD(nq_journal_status, seconds_left, 1312, 8);
FIELD(nq_journal_status, count, 1320, 24);
FIELD(nq_journal_status, shards, 1344, 8);
FIELD(nq_journal_status, writers, 1352, 8);
FIELD(nq_journal_status, shard_count, 1360, 8);
FIELD(nq_journal_status, writer_count, 1368, 8);
FIELD(nq_journal_status, twice, 1376, 8);
FIELD(nq_journal_status, by_two_kernels, 1384, 8);
FIELD(nq_journal_status, daily_fraction, 1392, 8);
FIELD(nq_journal_status, recent_seconds, 1400, 8);
FIELD(nq_journal_status, finish_date, 1408, 8);

SIZE(nq_part, 64);
FIELD(nq_part, board, 0, 8);
FIELD(nq_part, chunks, 8, 8);
FIELD(nq_part, chunk_ranges, 16, 8);
FIELD(nq_part, core_seconds, 24, 8);

SIZE(nq_todo_options, 96);
FIELD(nq_todo_options, parts, 0, 8);
FIELD(nq_todo_options, core_seconds, 8, 8);
FIELD(nq_todo_options, again, 16, 4);
FIELD(nq_todo_options, board, 24, 8);
FIELD(nq_todo_options, visit, 32, 8);
FIELD(nq_todo_options, user, 40, 8);

SIZE(nq_audit_result, 1472);
FIELD(nq_audit_result, journal, 0, 1304);
FIELD(nq_audit_result, recounted, 1304, 8);
FIELD(nq_audit_result, recounted_by_same_kernel, 1312, 8);
FIELD(nq_audit_result, cells, 1320, 8);
FIELD(nq_audit_result, nonzero_cells, 1328, 8);
FIELD(nq_audit_result, symmetry_checked, 1336, 4);
FIELD(nq_audit_result, seed, 1344, 8);
FIELD(nq_audit_result, sha256, 1352, 32);
FIELD(nq_audit_result, failed_check, 1384, 4);
FIELD(nq_audit_result, twice, 1392, 8);
FIELD(nq_audit_result, by_two_kernels, 1400, 8);

SIZE(nq_audit_options, 104);
FIELD(nq_audit_options, samples, 0, 8);
FIELD(nq_audit_options, seed, 8, 8);
FIELD(nq_audit_options, seed_from_hash, 16, 4);
FIELD(nq_audit_options, recounted, 24, 8);
FIELD(nq_audit_options, user, 32, 8);
FIELD(nq_audit_options, credit, 40, 8);
FIELD(nq_audit_options, second, 48, 8);
FIELD(nq_audit_options, second_user, 56, 8);
FIELD(nq_audit_options, layer, 64, 8);

SIZE(nq_line_set, 16);
FIELD(nq_line_set, lines, 0, 4);
FIELD(nq_line_set, weight, 4, 4);
FIELD(nq_line_set, key, 8, 8);

SIZE(nq_chunk_description, 152);
FIELD(nq_chunk_description, weight, 0, 4);
FIELD(nq_chunk_description, colour, 4, 4);
FIELD(nq_chunk_description, moves, 8, 8);
FIELD(nq_chunk_description, move_count, 16, 4);
FIELD(nq_chunk_description, lists, 24, 64);

SIZE(nq_estimate_result, 264);
FIELD(nq_estimate_result, count, 0, 24);
FIELD(nq_estimate_result, core_seconds, 24, 24);
FIELD(nq_estimate_result, wall_seconds, 48, 24);
FIELD(nq_estimate_result, memory, 72, 8);
FIELD(nq_estimate_result, least_memory, 80, 8);
FIELD(nq_estimate_result, count_samples, 88, 8);
FIELD(nq_estimate_result, time_samples, 96, 8);
FIELD(nq_estimate_result, reliable, 104, 4);
FIELD(nq_estimate_result, engine, 108, 4);
FIELD(nq_estimate_result, kernel, 112, 4);
FIELD(nq_estimate_result, threads, 116, 4);
FIELD(nq_estimate_result, warnings, 120, 4);
FIELD(nq_estimate_result, seconds, 128, 8);
FIELD(nq_estimate_result, chunks, 136, 8);
FIELD(nq_estimate_result, journal_bytes, 144, 8);
FIELD(nq_estimate_result, ln_count, 152, 24);
FIELD(nq_estimate_result, seconds_needed, 176, 8);
FIELD(nq_estimate_result, count_reliable, 184, 8);
FIELD(nq_estimate_result, is_exact, 192, 8);
FIELD(nq_estimate_result, exact_count, 200, 16);

SIZE(nq_scaling, 328);
FIELD(nq_scaling, n, 0, 4);
FIELD(nq_scaling, thread_counts, 4, 4);
FIELD(nq_scaling, threads, 8, 256);
FIELD(nq_scaling, ends, 264, 64);

SIZE(nq_timing, 2392);
FIELD(nq_timing, result, 0, 1304);
FIELD(nq_timing, cpus, 1304, 1024);

SIZE(nq_thread_rate, 24);
FIELD(nq_thread_rate, cpu, 0, 4);
FIELD(nq_thread_rate, counts, 8, 8);
FIELD(nq_thread_rate, solutions_per_second, 16, 8);

SIZE(nq_rate_options, 104);
FIELD(nq_rate_options, seconds, 0, 8);
FIELD(nq_rate_options, finish_one, 8, 4);
FIELD(nq_rate_options, each_second, 16, 8);
FIELD(nq_rate_options, user, 24, 8);
FIELD(nq_rate_options, threads, 32, 8);

SIZE(nq_selftest_result, 456);
FIELD(nq_selftest_result, comparisons, 0, 8);
FIELD(nq_selftest_result, threads, 8, 4);
FIELD(nq_selftest_result, warnings, 12, 4);
FIELD(nq_selftest_result, seconds, 16, 8);
FIELD(nq_selftest_result, part, 24, 256);
FIELD(nq_selftest_result, engine, 280, 4);
FIELD(nq_selftest_result, kernel, 284, 4);
FIELD(nq_selftest_result, cpu, 288, 4);
FIELD(nq_selftest_result, count, 296, 16);
FIELD(nq_selftest_result, expected, 312, 16);

SIZE(nq_info, 368);
FIELD(nq_info, cpu, 0, 128);
FIELD(nq_info, packages, 128, 4);
FIELD(nq_info, numa_nodes, 132, 4);
FIELD(nq_info, cores, 136, 4);
FIELD(nq_info, cpus, 140, 4);
FIELD(nq_info, core_kinds, 144, 4);
FIELD(nq_info, threads, 148, 4);
FIELD(nq_info, threads_reason, 152, 8);
FIELD(nq_info, compiler, 160, 8);
FIELD(nq_info, build_type, 168, 8);
FIELD(nq_info, kernel, 176, 4);
FIELD(nq_info, cpu_quota, 184, 8);
FIELD(nq_info, memory_limit, 192, 8);
FIELD(nq_info, fast_cores, 200, 4);
FIELD(nq_info, optimised, 204, 4);
FIELD(nq_info, workload_version, 208, 4);
FIELD(nq_info, commit, 216, 8);
FIELD(nq_info, flags, 224, 8);
FIELD(nq_info, openmp_runtime, 232, 8);
FIELD(nq_info, address_limit, 240, 8);
FIELD(nq_info, memory, 248, 8);

VALUE(NQ_OK, 0);
VALUE(NQ_ERROR_ARGUMENT, 1);
VALUE(NQ_ERROR_KERNEL, 2);
VALUE(NQ_ERROR_MEMORY_LIMIT, 3);
VALUE(NQ_ERROR_MEMORY, 4);
VALUE(NQ_ERROR_MISMATCH, 5);
VALUE(NQ_STOPPED, 6);
VALUE(NQ_ERROR_JOURNAL, 7);
VALUE(NQ_ERROR_IO, 8);
VALUE(NQ_INCOMPLETE, 9);
VALUE(NQ_NO_SOLUTION, 10);
VALUE(NQ_ERROR_INPUT, 11);
VALUE(NQ_ERROR_TOO_LARGE, 12);
VALUE(NQ_ENGINE_AUTO, 0);
VALUE(NQ_ENGINE_JOIN, 1);
VALUE(NQ_ENGINE_BACKTRACK, 2);
VALUE(NQ_KERNEL_AUTO, 0);
VALUE(NQ_KERNEL_PORTABLE, 1);
VALUE(NQ_KERNEL_AVX2, 2);
VALUE(NQ_KERNEL_AVX512, 3);
VALUE(NQ_KERNEL_NEON, 4);
VALUE(NQ_BIND_AUTO, 0);
VALUE(NQ_BIND_NONE, 1);
VALUE(NQ_BIND_COMPACT, 2);
VALUE(NQ_BIND_SPREAD, 3);
VALUE(NQ_SCHEDULE_STEAL, 0);
VALUE(NQ_SCHEDULE_STATIC, 1);
VALUE(NQ_SCHEDULE_DYNAMIC, 2);
VALUE(NQ_ACTIVITY_WAITING, 0);
VALUE(NQ_ACTIVITY_COUNTING, 1);
VALUE(NQ_ACTIVITY_PREPARING, 2);
VALUE(NQ_ACTIVITY_HELPING_TO_COUNT, 3);
VALUE(NQ_ACTIVITY_HELPING_TO_PREPARE, 4);
VALUE(NQ_REFERENCE_NONE, 0);
VALUE(NQ_REFERENCE_PUBLISHED, 1);
VALUE(NQ_REFERENCE_REPORTED, 2);
VALUE(NQ_REFERENCE_OTHER_ENGINE, 3);
VALUE(NQ_REFERENCE_MULTIPLE_OF_8, 4);
VALUE(NQ_REFERENCE_ESTIMATE, 5);
VALUE(NQ_WARNING_FEWER_THREADS, 1);
VALUE(NQ_WARNING_NOT_BOUND, 2);
VALUE(NQ_WARNING_JOURNAL_FAILED, 4);
VALUE(NQ_NOTATION_OTHER, 0);
VALUE(NQ_NOTATION_COLUMNS, 1);
VALUE(NQ_NOTATION_PAIRS, 2);
VALUE(NQ_FAULT_NONE, 0);
VALUE(NQ_FAULT_EMPTY_ROW, 1);
VALUE(NQ_FAULT_ROW, 2);
VALUE(NQ_FAULT_COLUMN, 3);
VALUE(NQ_FAULT_DIAGONAL, 4);
VALUE(NQ_FAULT_ANTI_DIAGONAL, 5);
VALUE(NQ_FAULT_OFF_BOARD, 6);
VALUE(NQ_FAULT_SIZE, 7);
VALUE(NQ_FAULT_BLOCKED, 8);
VALUE(NQ_FAULT_GIVEN_QUEEN, 9);
VALUE(NQ_MOVE_PLACE, 0);
VALUE(NQ_MOVE_REJECT, 1);
VALUE(NQ_MOVE_UNDO, 2);
VALUE(NQ_BASE_AUTO, 0);
VALUE(NQ_BASE_0, 1);
VALUE(NQ_BASE_1, 2);
VALUE(NQ_FORMAT_COLUMNS, 0);
VALUE(NQ_FORMAT_BOARD, 1);
VALUE(NQ_FORMAT_JSON, 2);
VALUE(NQ_FORMAT_SVG, 3);
VALUE(NQ_CHECK_NONE, 0);
VALUE(NQ_CHECK_RECORDS, 1);
VALUE(NQ_CHECK_TOTAL, 2);
VALUE(NQ_CHECK_CELLS, 3);
VALUE(NQ_CHECK_RECOUNT, 4);
VALUE(NQ_CHECK_LAYERS, 5);
VALUE(NQ_ENDS_SOCKET, 1);
VALUE(NQ_ENDS_CORE_KIND, 2);
VALUE(NQ_ENDS_CORES, 4);
VALUE(NQ_MESSAGE_SIZE, 1024);
VALUE(NQ_DECIMAL_SIZE, 40);
VALUE(NQ_VERDICT_SIZE, 160);
