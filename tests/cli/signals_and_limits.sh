#!/usr/bin/env bash
# Signals, terminals, affinity and limits. These need Linux and a plain native build.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

# A run that ignored the signal would be killed, which gives another status.
signalled() {
  run timeout --preserve-status --kill-after 30 --signal "$1" 1 "${nqueens[@]}" "${@:2}" --threads 2
}
signalled INT 32
check 'Ctrl-C stops a long count, which said that it is long' gave 130 '' '*will take roughly*years*interrupted*'
signalled TERM 26 --engine backtrack
check 'SIGTERM stops the backtracker' gave 143 '' '*interrupted*'
signalled INT estimate 30
check 'Ctrl-C stops an estimate' gave 130 '*' '*interrupted*'
signalled INT estimate 24 --seconds 1000
check 'which prints what it has' gave 130 'Q(24):*rough guess*' '*interrupted*'
signalled INT stress --json
check 'and so does stress' json_has '.kind == "second" or (.complete == false and (.cores | length) == 2)'
run timeout 60 "${nqueens[@]}" estimate 32 --seconds 0.5 --json
check 'an estimate cuts its slow samples short' json_has '.count > 1e21 and .core_seconds > 0'
run "${nqueens[@]}" 30 --shard 0/1000 --checkpoint "$scratch/shard" --time-limit 0.1 --threads 1
check "a shard's time is named as such" gave 3 '' '*shard 0/1000 of n=30 will take*'
run env SLURM_CPUS_PER_TASK=5000 "${nqueens[@]}" 8
check "CPUs that Slurm grants and the process lacks get a warning" gave 0 92 '*Slurm grants 5000 CPUs*'
signalled INT selftest --seconds 1000
check 'Ctrl-C stops a soak' gave 130 '' '*interrupted*'

run "${nqueens[@]}" 4..30 --time-limit 2s
check 'the time limit keeps finished lines' gave 3 $'4 2\n5 10\n*' '*time limit passed*'
run "${nqueens[@]}" 26 --time-limit 0.3 --json
check 'an unfinished count is null' json_has '.count == null and .complete == false'

to_full_disk() { "${nqueens[@]}" "$@" >/dev/full; }
for arguments in 8 1..32 info --help 'list 28' 'first 100000' 'list 8 --format svg'; do
  read -ra words <<<"$arguments"
  run to_full_disk "${words[@]}"
  check "a full disk is status 4 for $arguments" gave 4 '' 'nqueens: cannot write*'
done

# The second has no solution to write for a long time.
into_head() { timeout 60 "${nqueens[@]}" "${@:2}" | head -n "$1"; return "${PIPESTATUS[0]}"; }
run into_head 1 list 28
check 'head ends a listing quietly' gave 141 '0 2 4 1 3 8 10 *' ''
run into_head 0 list 32
check 'even before it has written' gave 141 '' ''
ignoring_sigpipe() { (trap '' PIPE && into_head "$@"); }
run ignoring_sigpipe 1 list 28
check 'and where SIGPIPE is ignored' gave 141 '0 2 4 *' ''

on_terminal() { TERM=xterm script --quiet --return --command "$(printf '%q ' "${nqueens[@]}" "$@")" /dev/null </dev/null; }
run on_terminal 26 --time-limit 2.5
check 'a terminal gets a bar, which is then cleared' gave 3 $'*\r\\[-*\\] n=26: *left*\r\e\\[Knqueens: the time limit*' ''
run on_terminal 26 --time-limit 1.5 --no-progress
check '--no-progress draws nothing' test "$status" = 3 -a "${out/$'\e'/}" = "$out"
run on_terminal first 4 --format board
check 'a terminal gets a chequered board' gave 0 $'\e\\[48*Q *' ''
NO_COLOR=1 run on_terminal first 4 --format board
check 'but not under NO_COLOR' gave 0 '. Q . .*' ''

first_cpu=$(taskset --cpu-list --pid $$ | sed 's/.*: \([0-9]*\).*/\1/')
default_threads=$("${nqueens[@]}" info --json | jq .threads)
threads_are() {
  run env "${@:2}" "${nqueens[@]}" 12 --json
  check "$1 threads under ${*:2}" json_has ".threads == $1 and .count == \"14200\""
}
threads_are 1 taskset --cpu-list "$first_cpu"
threads_are 1 OMP_PROC_BIND=true taskset --cpu-list "$first_cpu"
threads_are "$default_threads" OMP_PROC_BIND=true
threads_are "$default_threads" OMP_PLACES=cores
threads_are 5 OMP_NUM_THREADS=5
run env OMP_NUM_THREADS=5 "${nqueens[@]}" 12 --json --threads 3
check '--threads beats OMP_NUM_THREADS' json_has '.threads == 3'
run env HWLOC_SYNTHETIC='package:2 core:64 pu:2' "${nqueens[@]}" info --json
check 'info describes a large machine' json_has '.packages == 2 and .cores == 128 and .cpus == 256'
run env HWLOC_SYNTHETIC='package:2 core:64 pu:2' "${nqueens[@]}" 14 --threads 256
check 'a count runs on it' gave 0 365596 ''

run env OMP_THREAD_LIMIT=2 "${nqueens[@]}" 11..12 --threads 6
check 'too few threads is a warning' gave 0 $'11 2680\n12 14200' '*fewer threads*(2)*'
run env HWLOC_COMPONENTS=stop "${nqueens[@]}" 12 --bind compact
check 'a count works when hwloc does not' gave 0 14200 '*could not be bound*'

with_address_space() { (ulimit -s 8192 -v "$1" && exec "${nqueens[@]}" "${@:2}"); }
run with_address_space 200000 28 --time-limit 2
check 'ulimit -v sizes a job' gave 3 '' '*time limit*'
run with_address_space 60000 32 --threads 1
check 'a failed allocation is status 4' gave 4 '' '*out of memory*'
run with_address_space 4000000 10 --threads 2000 --engine backtrack
check 'threads that cannot start are a warning' gave 0 724 '*fewer threads*'

peak_within() {
  gave 0 "$1" '' && (($(cat "$scratch/peak") <= $2 * 1024))
}
run env time --format %M --output "$scratch/peak" "${nqueens[@]}" slice 25 --rows 0,2,3,5,6,7,8,12,17,18,23 --memory 40M
check '--memory caps the whole process' peak_within 171490734 40

run "${nqueens[@]}" 28 --threads 1 --time-limit 0.5
check 'a long count names what else there is' gave 3 '' "*nqueens estimate 28*reported value is 2564269152506723832*"
run script --quiet --return --command "${nqueens[*]} check" /dev/null <<<'1 3 0 2'
check 'check says that it waits for a terminal' gave 0 '*waiting for a board*Ctrl-D*valid*' ''
