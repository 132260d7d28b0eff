#!/usr/bin/env bash
# Dealing out a count, following it, and confirming it.
# shellcheck disable=SC2016 # those are jq's variables
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
nqueens=("$(realpath "$1")")
journal=(python3 "$(realpath "$(dirname "$0")/../support/journal.py")")
cd "$scratch" || exit

do_parts() { xargs -L 1 "${nqueens[@]}" 2>/dev/null; }
chunks_in() { cat "$@" | grep -c ^chunk; }

run "${nqueens[@]}" todo 16 --parts 5
check 'todo deals out a new count' test "$status" = 0 -a "$(wc -l <<<"$out")" = 5
sed -n '1p;4p' <<<"$out" | do_parts
"${nqueens[@]}" 16 --shard 1/7 --checkpoint q16-shard.journal 2>/dev/null
"${nqueens[@]}" merge q16-*.journal -o before 2>/dev/null
mkdir rest && cd rest || exit
"${nqueens[@]}" todo ../q16-*.journal --parts 3 2>/dev/null | do_parts
cd .. || exit
prints 14772512 merge before rest/* -o all
needed=$(sed -n '1s/.*chunks=\([0-9]*\).*/\1/p' all)
check 'the parts are just what was missing' test "$(chunks_in rest/*)" = \
  "$("${nqueens[@]}" status before --json | jq '.chunks_needed - .chunks_recorded')"
run "${nqueens[@]}" todo all --parts 3
check 'a whole count has no part' gave 0 '' '*no chunk is missing'
run "${nqueens[@]}" todo 8 --parts 1000000
check 'no part is empty' test "$(do_parts <<<"$out" && "${nqueens[@]}" merge q8-*)" = 92
"${nqueens[@]}" todo 14 --queen 0,3 --block 5,5 --parts 3 2>/dev/null | do_parts
prints "$("${nqueens[@]}" 14 --queen 0,3 --block 5,5)" merge q14-*
run "${nqueens[@]}" todo 30 --hours 100
check '--hours sizes the parts' gave 0 '30 *' '* parts, which take a core about 4.[0-2] days each'
refuses 'either --parts or --hours' todo 16
refuses 'nothing to count again' todo 16 --again --parts 2
refuses 'does not apply' todo all --split 1 --parts 2
tile_of() { "${nqueens[@]}" chunk 24 "$1" --describe | jq -c '[.A, .C, .D, .moves]'; }
parts_begin_tiles() {
  local first
  for first in $("${nqueens[@]}" todo 24 --parts 12 2>/dev/null | sed '1d;s/.*--chunks \([0-9]*\).*/\1/'); do
    [[ $(tile_of "$first") != "$(tile_of $((first - 1)))" ]] || return
  done
  [[ -n $first ]]
}
check 'parts do not share a tile' parts_begin_tiles

"${nqueens[@]}" 16 --checkpoint ann --label Ann >/dev/null 2>&1
"${nqueens[@]}" 16 --shard 0/2 --checkpoint bo --label Bo --kernel portable 2>/dev/null
prints 14772512 merge ann bo ann -o both
prints 14772512 merge both bo -o both
check 'merge keeps second counts, and no copies' test "$(chunks_in both)" = "$(chunks_in ann bo)"
kernels=$("${nqueens[@]}" info --json | jq '.kernels | length')
for command in status audit; do
  run "${nqueens[@]}" $command both ann --json
  check "$command credits both writers" json_has "[.writers[].chunks_twice] == [$(chunks_in bo), $(chunks_in bo)]
    and .counted_twice > 0.4 and .counted_twice < 0.6 and ($kernels == 1 or .counted_by_two_kernels == .counted_twice)"
done
mkdir again && cd again || exit
"${nqueens[@]}" todo ../both --again --parts 2 2>/dev/null | do_parts
cd .. || exit
run "${nqueens[@]}" status both again/* --json
check 'todo --again completes the second count' json_has '.counted_twice > 0.999999'
check 'and counts nothing a third time' test "$(chunks_in bo again/*)" = "$needed"

ago() { date -u -d "@$(($(date +%s) - $1))" +%Y%m%dT%H%M%SZ; }
head -1 ann >dated
"${journal[@]}" append dated <<END
writer version=1 shard=0/1000 date=$(ago 7200) label=dead date=20010101T000000Z
chunk 0 1 1
writer version=1 shard=1/1000 date=$(ago 3600) label=slow
chunk 1 1 1
writer version=1 shard=1/1000 date=$(ago 60) label=slow
writer version=1 shard=1/1000000 date=20240229T235959Z label=forged
chunk 2 1 1
END
"${nqueens[@]}" merge dated -o copied 2>/dev/null
for file in dated copied; do
  run "${nqueens[@]}" status $file --json
  check "status tells a dead writer from a slow one ($file)" json_has '(.writers | map(.last_seen | now - fromdate))
    as [$dead, $forged, $slow] | $dead >= 7200 and $dead < 7500 and $slow < 360 and .writers[1].last_seen == "2024-02-29T23:59:59Z"'
done
check 'a forged shard leaves the table as it was' json_has '.shards | length == 1000'
check 'the pace gives a finishing date' json_has '((.finish_date | fromdate) - now) / 86400 * .daily_fraction / (1 - .fraction) | . > 0.99 and . < 1.01'
run "${nqueens[@]}" status dated
check 'absent shards are one line' test "$(wc -l <<<"$out")" -lt 25 -a "${out/shards are absent: /}" != "$out"
check 'a run dates its writer line' grep -q "^writer .* date=20[0-9]*T[0-9]*Z label=Ann " ann

head -1 ann >impossible
run "${nqueens[@]}" audit impossible
check 'an audit of no record fails' gave 5 'Verdict: *failed*' '*no record*'
"${journal[@]}" append impossible <<<'chunk 5 2361183241434822606848 1'
run "${nqueens[@]}" audit impossible --samples 0
check 'and so does an impossible sum' gave 5 'Verdict: *failed*' '*chunk 5 *more than the whole count*'
for chunk in 0 17 $((needed - 1)); do
  cp ann wrong
  "${journal[@]}" add wrong $chunk 1000001
  run "${nqueens[@]}" merge wrong
  check "a wrong total points to chunk $chunk" gave 5 '' "*recounts one: chunk $chunk in wrong*"
done
"${nqueens[@]}" 16 --queen 0,3 --checkpoint board >/dev/null 2>&1
"${journal[@]}" add board 1 1000001
for command in 'merge board' 'status board' '16 --queen 0,3 --checkpoint board'; do
  read -ra words <<<"$command"
  run "${nqueens[@]}" "${words[@]}"
  check "a board's total is checked by $command" gave 5 '' '*1893000, but a sample puts it near 8.*'
done

for n in 15 16; do
  for split in 1 2 3; do "${nqueens[@]}" $n --split $split --checkpoint "n$n-$split" >/dev/null 2>&1; done
  run "${nqueens[@]}" audit "n$n-1" "n$n-3" --samples 2 --json
  check "splits 3 and 1 confirm each other for n=$n" json_has '.verdict == "passed" and .split == 3 and .count as $count
    | .confirmation | .independent and .second.count == $count and .second.recounted == 2 and all(.layers[]; .equal)
    and ([.layers[].totals[1] | tonumber] | add | tostring) == $count'
done
run "${nqueens[@]}" audit - --report page.md < <(cat n16-3 n16-2)
check 'splits 3 and 2 do not' grep -q 'no independent confirmation' page.md
refuses 'the same --split' audit n16-1 n16-2 n16-3
run "${nqueens[@]}" audit n16-1 bo
check 'an unfinished split confirms nothing' gave 3 'Verdict: *incomplete*' '*missing*'
"${journal[@]}" add n16-1 0 -8
"${journal[@]}" add n16-1 "$(($(chunks_in n16-1) - 1))" 8
run "${nqueens[@]}" audit n16-3 n16-1 --samples 0
check 'errors that cancel in the total show in the layers' gave 5 'Verdict: *failed*layers*DIFFERENT*' '*layer of 8 queens*'
