#!/usr/bin/env bash
# The journal that a long count keeps unasked.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
state=$XDG_STATE_HOME/nqueens
long=(24 --kernel portable --threads 1)

prints 14772512 16
check 'a short count writes nothing' test ! -e "$XDG_STATE_HOME"
run "${nqueens[@]}" "${long[@]}" --time-limit 0.5 --no-checkpoint
check 'nor does --no-checkpoint' test "$status" = 3 -a ! -e "$XDG_STATE_HOME"
refuses 'exclude each other' 8 --checkpoint a --no-checkpoint

"${nqueens[@]}" "${long[@]}" 2>"$scratch/first" &
journal=$state/q24-join-3.journal
for _ in {1..600}; do
  grep -qs ^chunk "$journal" && break
  sleep 0.1
done
run "${nqueens[@]}" "${long[@]}" --time-limit 0.5
check 'a second run goes on without the held journal' gave 3 '' '*warning*keeps no journal*another run*time limit*'
kill -KILL $! && wait $! 2>/dev/null
check 'a long count names its journal first' grep -q "^nqueens: keeping a journal in $journal" "$scratch/first"
recorded=$(grep -c ^chunk "$journal")
run "${nqueens[@]}" 24 --time-limit 0.5 --json --time
check 'other threads and kernels resume it, and say so first' gave 3 '*' "nqueens: resuming from $journal*Resumed: *"
check 'the JSON shows that too' json_has ".resumed and .chunks_recorded - .chunks_added == $recorded"
run "${nqueens[@]}" 32 --time-limit 0.3
check 'a journal with no record is not left behind' test "$status" = 3 -a ! -e "$state/q32-join-3.journal"

begin() { "${nqueens[@]}" "${@:2}" --shard 0/2 --checkpoint "$state/$1.journal" 2>/dev/null; }
begin q14-join-3 14
run "${nqueens[@]}" 14 --no-checkpoint --json
check '--no-checkpoint ignores a journal' json_has '.resumed == false and .count == "365596"'
run "${nqueens[@]}" scale 14 --threads 1 --repeat 1
check 'and so does a benchmark' test "$status" = 0 -a -e "$state/q14-join-3.journal"
to_full_disk() { "${nqueens[@]}" "$@" >/dev/full; }
run to_full_disk 14
check 'a total that could not be printed keeps its journal' test "$status" = 4 -a -e "$state/q14-join-3.journal"
run "${nqueens[@]}" 14
check 'a published total deletes it' test "$out" = 365596 -a ! -e "$state/q14-join-3.journal"

begin q14-join-3 14
sed -i '4s/^chunk /chunk 9/' "$state/q14-join-3.journal"
run "${nqueens[@]}" 14 --json
check 'a damaged line costs only its own chunk' json_has '.resumed and .count == "365596"'
begin q14-join-3 14
python3 "$(dirname "$0")/../support/journal.py" add "$state/q14-join-3.journal" 0 8
run "${nqueens[@]}" 14
check 'a wrong total keeps the evidence' gave 5 '' '*published value*kept as evidence*'
rm "$state/q14-join-3.journal"

begin q14-backtrack-1 14 --engine backtrack
run "${nqueens[@]}" 14 --double-check --json
check 'a double check resumes too' json_has '.resumed and .double_check and .count == "365596"'
check 'and deletes the journals of both engines' test "$(echo "$state"/q14-*)" = "$state/q14-*"

run "${nqueens[@]}" 27 --queen 0,3 --time-limit 0.5
check 'a long board keeps a journal' gave 3 '' "nqueens: keeping a journal in $state/q27-board-*"
name=$(python3 -c 'import zlib; print(f"{zlib.crc32(bytes([8]) + bytes(1023)):08x}")')
begin "q14-board-$name-auto-3" 14 --queen 0,3
run "${nqueens[@]}" 14 --queen 0,3
check 'with no published total, it is kept and named' gave 0 '[1-9]*' "*resuming*q14-board-$name*kept as evidence*"

XDG_STATE_HOME=/dev/null run "${nqueens[@]}" "${long[@]}" --time-limit 0.5
check 'a folder that cannot be made is a warning' gave 3 '' '*warning*keeps no journal*time limit*'
XDG_STATE_HOME='' HOME=$scratch/home run "${nqueens[@]}" "${long[@]}" --time-limit 0.3
check 'the usual folder is in the home' gave 3 '' "*in $scratch/home/.local/state/nqueens/*"
"${nqueens[@]}" 16 --chunks 0 --checkpoint "$state/q16-join-3.journal" 2>/dev/null
with_small_files() { (ulimit -f 1 && exec "${nqueens[@]}" "$@"); }
run with_small_files 16
check 'a full disk does not stop the count' gave 0 14772512 '*warning*without its journal*'
