/* Every option, in the order of --help. This file has no guard: whoever includes it defines
 *
 *     OPTION(ID, name, letter or 0, how its value is read, help)
 *
 * and gets one use of that for each option. options.c defines the ways of reading. */
// clang-format off
OPTION(BOARD, "--board", 0, CUSTOM("FILE", read_board_file),
       "complete the board in this file; - is standard input")
OPTION(QUEEN, "--queen", 0, FIELD("R,C", read_square, queens),
       "give a queen there, or on a square such as d4; repeatable")
OPTION(BLOCK, "--block", 0, FIELD("R,C", read_square, blocks), "block that square; repeatable")
OPTION(SQUARE, "--square", 0, CUSTOM("R,C", read_asked_square), "the square to ask about")
OPTION(ROW, "--row", 0, NUMBER("R", row, 0, NQ_MAX_BOARD_N), "only this row")
OPTION(SIZE, "--size", 0, NUMBER("N", size, 1, NQ_MAX_COLUMNS_N),
       "the size of every board that is read")
OPTION(MARKS, "--marks", 0, FIELD("FQB", read_text, marks),
       "the free, queen and blocked characters of a grid")
OPTION(FORMAT, "--format", 0, FIELD("NAME", read_text, format_name),
       "the kind of output, as named above")
OPTION(BASE, "--base", 0, CUSTOM("0|1", read_base), "the number of the first row and column")
OPTION(LIMIT, "--limit", 0, NUMBER("K", limit, 0, UINT64_MAX), "stop after K solutions")
OPTION(TRACE, "--trace", 0, SWITCH, "show each step of the search, for N up to 8")
OPTION(PARTIAL, "--partial", 0, SWITCH, "accept empty rows")
OPTION(ALL, "--all", 0, SWITCH, "also name duplicates, and count missing solutions")
OPTION(ROWS, "--rows", 0, FIELD("LIST", read_lines, rows),
       "the rows of the queens on white squares, or a mask such as 0x4f8")
OPTION(COLUMNS, "--columns", 0, FIELD("LIST", read_lines, columns),
       "their columns too, which makes a cell")
OPTION(OUTPUT, "--output", 'o', FIELD("FILE", read_file_name, output),
       "also write one journal, even if chunks are missing")
OPTION(SALVAGE, "--salvage", 0, SWITCH, "skip damaged lines")
OPTION(SETTLE, "--settle", 0, SWITCH, "recount each chunk that has two sums")
OPTION(REPORT, "--report", 0, FIELD("FILE", read_file_name, report),
       "also write a page to publish, in Markdown")
OPTION(DESCRIBE, "--describe", 0, SWITCH, "print its sets and weights as JSON")
OPTION(RECOUNT_BY, "--recount-by", 0, CHOICE("NAME", engine_name, recount_by), "join or backtrack")
OPTION(PARTS, "--parts", 0, NUMBER("K", parts, 1, NQ_MAX_SHARDS), "cut the work into K parts")
OPTION(HOURS, "--hours", 0, FIELD("H", read_amount, hours),
       "or into parts that take a core about H hours")
OPTION(AGAIN, "--again", 0, SWITCH, "deal out the chunks that were counted only once")
OPTION(CORES, "--cores", 0, NUMBER("C", library.cores, 1, NQ_MAX_CORES),
       "give the time and memory for so many cores")
OPTION(SAMPLES, "--samples", 0, NUMBER("K", samples, 0, UINT64_MAX), "how many to draw")
OPTION(SECONDS, "--seconds", 0, FIELD("S", read_duration, seconds), "how long to keep at it")
OPTION(SEED, "--seed", 0, NUMBER("X", seed, 0, UINT64_MAX), "decides the random choices")
OPTION(WORKLOAD, "--workload", 0, FIELD("ID", read_text, workload),
       "fixed work, such as join-20-v3 or backtrack-17-v1")
OPTION(WEAK, "--weak", 0, SWITCH, "give each thread a copy of the work")
OPTION(REPEAT, "--repeat", 0, NUMBER("R", repeat, 1, 1000),
       "runs for each thread count (default 5)")
OPTION(STRICT, "--strict", 0, SWITCH, "end with status 1 after any warning")
OPTION(PLOT, "--plot", 0, CUSTOM("FILE", read_plot_name), "also draw a chart, as SVG")
OPTION(TIMELINE, "--timeline", 0, CUSTOM("FILE", read_timeline_name),
       "record what each thread does, as .json or .svg")
OPTION(SCHEDULE_LIST, "--schedule", 0, CHOICES(schedule_name, schedules),
       "any of steal, static and dynamic, with commas")
OPTION(BIND_LIST, "--bind", 0, CHOICES(bind_name, binds), "any of auto, none, compact and spread")
OPTION(KERNEL_LIST, "--kernel", 0, CHOICES(kernel_name, kernels),
       "any of auto, portable, avx2, avx512 and neon")
OPTION(SCHEDULE, "--schedule", 0, CUSTOM("HOW", read_schedule),
       "steal, or OpenMP's own static or dynamic")
OPTION(THREAD_LIST, "--threads", 't', CUSTOM("LIST", read_thread_list), "such as 1,2,4 or 1..8")
OPTION(THREADS, "--threads", 't', CUSTOM("T", read_threads),
       "default: OMP_NUM_THREADS, or all that may be used")
OPTION(BIND, "--bind", 0, CHOICE("HOW", bind_name, library.bind),
       "thread placement: auto, none, compact or spread")
OPTION(ENGINE, "--engine", 0, CHOICE("NAME", engine_name, library.engine),
       "auto, join or backtrack")
OPTION(KERNEL, "--kernel", 0, CHOICE("NAME", kernel_name, library.kernel),
       "auto, portable, avx2, avx512 or neon")
OPTION(UNIQUE, "--unique", 0, SWITCH,
       "only one solution of those that turn or mirror into each other")
OPTION(DOUBLE_CHECK, "--double-check", 0, SWITCH, "count with both engines and compare")
OPTION(CHECKPOINT, "--checkpoint", 0, FIELD("FILE", read_file_name, library.checkpoint),
       "keep a journal, and resume from it if it exists")
OPTION(NO_CHECKPOINT, "--no-checkpoint", 0, SWITCH, "keep no journal, even of a long count")
OPTION(SHARD, "--shard", 0, CUSTOM("I/K", read_shard),
       "do only part I of K, from 0; needs --checkpoint")
OPTION(CHUNKS, "--chunks", 0, CUSTOM("LIST", read_chunks),
       "do only these, such as 7,20..29; needs --checkpoint")
OPTION(LABEL, "--label", 0, FIELD("TEXT", read_text, library.label),
       "name a contributor in the journal")
OPTION(SPLIT, "--split", 0, NUMBER("K", library.split, 1, NQ_MAX_SPLIT),
       "the join's chunks: 3, or 1 to confirm a count, or 2")
OPTION(MEMORY, "--memory", 0, FIELD("SIZE", read_bytes, library.memory),
       "a cap for the whole process, such as 512M or 4G")
OPTION(TIME_LIMIT, "--time-limit", 0, FIELD("TIME", read_duration, library.time_limit),
       "stop after this long, such as 90s, 30m or 12h")
OPTION(TIME, "--time", 0, SWITCH, "print the seconds taken on standard error")
OPTION(JSON, "--json", 0, SWITCH, "print one JSON object a line")
OPTION(CSV, "--csv", 0, SWITCH, "print comma-separated values")
OPTION(PROGRESS, "--progress", 0, SWITCH, "show progress even when not on a terminal")
OPTION(NO_PROGRESS, "--no-progress", 0, SWITCH, "never show progress")
OPTION(HELP, "--help", 'h', SWITCH, "show this help")
// clang-format on
