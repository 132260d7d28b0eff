#!/usr/bin/env bash
# Schedules, timelines and losses, and benchmarks that are disturbed or stopped.
# shellcheck disable=SC2016 # those are jq's variables
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
nqueens=("$(realpath "$1")")
cd "$scratch" || exit

if [[ ${2-} == slow ]]; then
  run "${nqueens[@]}" scale --workload join-28-parts-v3 --threads 2 --json
  check 'the parts of n=28 have their known sums' json_has '.complete and .weak and .n == 28'
  exit
fi

sums_of() { "${nqueens[@]}" "$@" --checkpoint sums >/dev/null 2>&1 && grep ^chunk sums | cut -d' ' -f2,3 | sort -n; rm sums; }
for problem in '15' '14 --engine backtrack' '23 --chunks last'; do
  read -ra words <<<"$problem"
  [[ $problem != 23* ]] || words[2]=$("${nqueens[@]}" chunk 23 0 --describe | jq -r '"\(.chunks - 4)..\(.chunks - 1)"')
  expected=$(sums_of "${words[@]}")
  for schedule in steal static dynamic; do
    for threads in 1 3 130; do
      check "$schedule on $threads threads gives the same sums for ${words[*]}" \
        test -n "$expected" -a "$(sums_of "${words[@]}" --schedule $schedule --threads $threads)" = "$expected"
    done
  done
done
OMP_STACKSIZE=64K refuses 'OMP_STACKSIZE' 14 --schedule dynamic --threads 2

for problem in '18' '15 --engine backtrack --schedule static' '23 --chunks 0..3 --checkpoint part'; do
  read -ra words <<<"$problem"
  run "${nqueens[@]}" "${words[@]}" --threads 3 --json --timeline trace.json
  check "a timeline of $problem agrees with the run" json_has "$(jq -c '.traceEvents | [("busy", "idle") as $kind
    | map(select(.cat == $kind).dur) | add / 1e6] + [map(.args.steals // 0) | add]' trace.json)"' as [$busy, $idle, $steals]
    | ($busy / .busy_seconds - 1 | fabs) < 0.02 and ($idle / (3 * .seconds - .busy_seconds) - 1 | fabs) < 0.02 and $steals == .steals'
done
check 'a crew is seen to help' grep -q 'helping to prepare' trace.json
run "${nqueens[@]}" 16 --threads 256 --timeline trace.svg
check 'a picture of 256 threads is small' test "$(wc -c <trace.svg)" -lt 2000000
check 'and well formed' python3 -c 'import xml.dom.minidom as m; m.parse("trace.svg")'
refuses 'ends in .json or .svg' 8 --timeline trace.png
refuses 'to a range' 4..8 --timeline trace.svg

run "${nqueens[@]}" scale 15 --threads 1,3 --repeat 2 --schedule steal,static --bind none,compact --kernel portable,auto \
  --json --plot curves.svg --timeline trace.json
check 'scale has a curve for each choice' test "$(jq -c '[.schedule, .bind]' <<<"$out" | sort | uniq -c | grep -c ' 2 ')" = 4
check 'whose losses add up' json_has 'all(.runs[]; .efficiency + .loss_idle + .loss_repeated + .loss_slower - 1 | fabs < 1e-6)'
check 'and are stacked in its plot' grep -q 'work done again' curves.svg
run "${nqueens[@]}" scale 10 --threads 1 --repeat 1 --schedule static,dynamic --csv
check 'a table of several curves has one header' test "$(cut -d, -f1 <<<"$out" | paste -sd' ')" = 'repetition 0 0'
refuses 'lists static twice' scale --schedule static,static

interrupted() { run timeout --preserve-status --kill-after 30 --signal INT "$1" "${nqueens[@]}" "${@:2}"; }
interrupted 2 scale 15 --threads 1,2 --repeat 1000 --json
check 'Ctrl-C keeps the finished runs of scale' json_has "$status == 130"' and .complete == false and (.runs[0].samples | length) > 0'
interrupted 4 score --seconds 20
check 'and of score' gave 130 '*Not to be quoted: *incomplete*one-thread*' '*interrupted*'
run taskset -c "$(python3 -c 'import os; print(min(os.sched_getaffinity(0)))')" "${nqueens[@]}" score --seconds 0.1 --threads 2 --csv
check 'a doubtful score says so in its CSV' gave 0 $'workload,*\r\nscore-v1,*,both,false,1,*oversubscription*' '*'

run "${nqueens[@]}" stress --seconds 0.01 --engine backtrack --kernel portable --json
check 'stress checks a count on every thread' json_has '.kind == "second" or (.passed and all(.cores[]; .counts > 0))'
"${nqueens[@]}" stress --seconds 2.5 --threads 1 --json >stress.json 2>/dev/null &
sleep 1.5 && kill -STOP $! && sleep 3 && kill -CONT $! && wait $!
out=$(tail -1 stress.json)
check 'time for which it was stopped counts' json_has '.solutions_per_second <= (.cores[0].counts + 1) * 95815104 / (0.95 * .seconds)'
