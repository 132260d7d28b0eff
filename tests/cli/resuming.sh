#!/usr/bin/env bash
# Long runs as a user meets them. The arguments are nqueens and the forge.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
nqueens=("$(realpath "$1")")
forge=$(realpath "$2")
cd "$scratch" || exit

# A journal that gets finished before the kills run out is checked, and another begun.
survives_kills() {
  local kills=0 engines=(join backtrack) sizes=(18 16) counts=(666090624 14772512) turn=0
  RANDOM=1
  while ((kills < 50)); do
    local job=("${sizes[turn]}" --engine "${engines[turn]}" --checkpoint killed --threads $((1 + RANDOM % 3)))
    run timeout --foreground --signal KILL "0.0$((1 + RANDOM % 9))$((1 + RANDOM % 9))" "${nqueens[@]}" "${job[@]}"
    if ((status == 137 || status == 124)); then
      ((++kills < 50)) && continue
      run "${nqueens[@]}" "${job[@]}"
    fi
    gave 0 "${counts[turn]}" '*' || return
    rm killed
    turn=$((1 - turn))
  done
}
check 'fifty kills end in exact counts' survives_kills

run "${nqueens[@]}" 15 --checkpoint whole --kernel portable
check 'a run says what it added' gave 0 2279184 '*whole: added [1-9]* chunks in *'
run "${nqueens[@]}" 15 --checkpoint whole --unique
check 'a finished journal is not recounted' gave 0 285053 '*nothing was recounted*'
run "${nqueens[@]}" audit whole
check 'an audit says what it checked' gave 0 'Verdict: *passed*Recounted: *published*Not checked:*' ''
run "${nqueens[@]}" audit whole --samples 1
check 'and puts one chunk in the singular' gave 0 '*Recounted: *1 random chunk,*' ''
run "${nqueens[@]}" audit whole --samples 3 --json
check 'audit --json' json_has '.verdict == "passed" and .recounted == 3 and .cells >= 2000 and .count == "2279184"'

run "${nqueens[@]}" 30 --checkpoint large --shard 5/1000 --time-limit 0.2 --threads 1
check 'a run that adds nothing warns' gave 3 '' '*added 0 chunks*warning*'
run timeout --preserve-status --signal TERM 3 "${nqueens[@]}" 22 --checkpoint stopped --threads 2
check 'SIGTERM saves' gave 143 '' '*same command resumes*added [1-9]*'
run "${nqueens[@]}" merge stopped --json
recorded=$(jq .chunks_recorded <<<"$out")
run "${nqueens[@]}" 22 --checkpoint stopped --time-limit 0.5 --progress --json
check 'a resume goes on from there' json_has ".chunks_recorded - .chunks_added == $recorded"
check 'and so does its progress' gave 3 '*' 'n=22: @(0.[1-9]|[1-9])*'

for shard in 0 1 2; do
  run "${nqueens[@]}" 14 --shard $shard/3 --checkpoint "shard $shard"
  check "shard $shard prints no count" gave 0 '' '*added*'
done
prints 365596 merge shard\ ?
run "${nqueens[@]}" merge 'shard 0' - -o part <'shard 2'
check 'merge names what is missing' gave 3 '' '*chunks are missing: * (shard 1/3)*'
run "${nqueens[@]}" audit part
check 'so does audit' gave 3 'Verdict: *incomplete*' '*missing*'
refuses 'is for n=15' merge part whole
run "${nqueens[@]}" 14 --split 1 --shard 1/3 --checkpoint old
refuses 'the same --split' merge part old
run "${nqueens[@]}" 14 --checkpoint old --json
check 'a journal resumes in its own split' json_has '.count == "365596" and .split == 1'

board=(14 --queen '13,0' --engine backtrack)
for shard in 0 1; do "${nqueens[@]}" "${board[@]}" --shard $shard/2 --checkpoint board$shard 2>/dev/null; done
prints 11892 merge board0 board1 -o board
run "${nqueens[@]}" audit board --json
check 'a board is audited by recounting alone' json_has '.verdict == "passed" and .recounted > 0 and .cells == 0'
refuses 'no count up to symmetry' merge board --unique
refuses 'another board' merge board part

# A limit on file size stands in for a full disk.
with_small_files() { (ulimit -f 1 && exec "${nqueens[@]}" "$@"); }
run with_small_files 15 --checkpoint full
check 'a full disk is status 4' gave 4 '' '*cannot write full*'
run "${nqueens[@]}" 15 --checkpoint full --json
check 'and loses nothing earlier' json_has '.count == "2279184" and .chunks_added < .chunks_needed'
cp part before
run with_small_files merge shard\ ? -o part
check 'merge -o on a full disk is status 4' gave 4 '' '*cannot write*'
check 'and leaves the old file, and no other' test "$(cmp part before && echo part* .part*)" = 'part .part*'

"$forge" 29 1 10452175870118606720 >forged
run "${nqueens[@]}" merge forged -o copy --json
check 'sums past 2^64 pass through merge and JSON' json_has '.count == "28898919943828158336"'
run "${nqueens[@]}" 29 --checkpoint copy
check 'and through a resume, with a note on the report' gave 0 28898919943828158336 '*DIFFERS from the unconfirmed report*'
run env time --format %M --output peak "${nqueens[@]}" merge forged --memory 80M
check 'millions of records keep within --memory' test "$status" = 0 -a "$(cat peak)" -lt $((80 * 1024))
refuses 'needs *MiB' merge forged --memory 15M
