#!/usr/bin/env bash
# Following and checking a count that many people share. The arguments are nqueens and the forge.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
nqueens=("$(realpath "$1")")
forge=$(realpath "$2")
recount=$(realpath "$(dirname "$0")/../support/recount.jq")
cd "$scratch" || exit

run "${nqueens[@]}" 16 --shard 0/3 --checkpoint a --label 'Zoë & co'
run "${nqueens[@]}" 16 --shard 2/3 --checkpoint c
run "${nqueens[@]}" status a c --json
check 'status lists absent shards, and projects the total' json_has '[.shards[].state] == ["done", "absent", "done"]
  and .fraction > 0.4 and .fraction < 0.9 and .projected > 1.3e7 and .projected < 1.7e7
  and ([.writers[].writer | select(endswith("label=Zoë & co"))] | length) == 1'
prints 'Problem:*Done:*Projected:*is absent: 1*Writer*' status a c
run "${nqueens[@]}" 16 --chunks 5,1..2 --checkpoint chosen
check 'a run does the chosen chunks' test "$(awk '$1 == "chunk" { print $2 }' chosen | sort | xargs)" = '1 2 5'
refuses '--chunks must be below' 16 --chunks 99999 --checkpoint chosen
refuses '--chunks must be below' 16 --chunks 99999 --checkpoint unmade
check 'a refused run leaves no file' test ! -e unmade
prints "$(awk '$1 == "chunk" && $2 == 5 { print $3 }' chosen)" chunk 16 5
run "${nqueens[@]}" 16 --chunks 7 --checkpoint chosen
check 'one chunk is one chunk' gave 0 '' '*added 1 chunk in*'

run "${nqueens[@]}" 16 --shard 1/3 --checkpoint b
run "${nqueens[@]}" merge - < <(cat a && head -c -7 chosen && cat b c)
check 'journals may be joined end to end, even after a torn line' gave 0 14772512 ''
run "${nqueens[@]}" audit a b c --samples 5 --json --report page.md
digest=$(cat a b c | sha256sum | cut -c 1-64)
check 'an audit takes its seed from the SHA-256' json_has ".verdict == \"passed\" and .sha256 == \"$digest\"
  and .seed == $((16#${digest:0:13})) and (.sampled_chunks | length) == 5 and .build.version != null"
check 'and writes a page' grep -q "SHA-256: *$digest" page.md
refuses 'will not be replaced' audit a --report a

"$forge" 16 0 8 1 >liar
run "${nqueens[@]}" merge a b c liar
check 'a conflict names both files' gave 5 '' '*two sums: * in [abc] (*) and 8 in liar (*--settle*'
run "${nqueens[@]}" merge liar a b c --settle -o all
check 'and a recount settles it' gave 0 14772512 '*8 in liar*was wrong*recounting: 1'
run "${nqueens[@]}" 16 --checkpoint all --time-limit 0.000001
check 'a finished journal needs no time' gave 0 14772512 '*already finished*'

"$forge" 12 0 8 >wrong
run "${nqueens[@]}" audit wrong --json
check 'an audit names the check that failed' json_has '.failed_check == "total" and (.total | startswith("DIFFERS"))'
"$forge" 28 0 0 >zeros
run "${nqueens[@]}" merge zeros
check 'an estimate rules out a journal of zeros' gave 5 '' '*a sample puts it near*'
"$forge" 28 0 0 100 >begun
run timeout 60 "${nqueens[@]}" audit begun --time-limit 1 --json
check 'an audit that runs out of time says what it did' json_has '.verdict == "stopped" and .sha256 != null'

for problem in '8 --split 1' '8 --split 2' '7 --split 2'; do
  read -ra words <<<"$problem"
  described=$(for chunk in 0 1 2; do "${nqueens[@]}" chunk "${words[@]}" $chunk --describe; done)
  for method in join backtrack; do
    sums=$(for chunk in 0 1 2; do "${nqueens[@]}" chunk "${words[@]}" $chunk --recount-by $method; done)
    check "another program recounts chunks of $problem as $method does" test "$(jq --from-file "$recount" <<<"$described")" = "$sums"
  done
done

# loses_journal COMMAND...: the command runs once a long count has begun its journal.
loses_journal() {
  rm -f live
  (until [[ -s live ]]; do sleep 0.05; done && "$@") &
  run timeout 60 "${nqueens[@]}" 26 --checkpoint live --threads 1
  wait $!
  gave 4 '' '*removed, replaced or changed*' && [[ $err != *resumes* ]]
}
check 'a journal that is removed ends its run' loses_journal rm live
check 'so does one that is replaced' loses_journal mv a live
check 'or overwritten' loses_journal cp b live
