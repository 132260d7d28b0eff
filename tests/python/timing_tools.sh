#!/usr/bin/env bash
# scripts/reproduce and scripts/compare, on tiny sizes and made-up times. The argument is a build.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
build=$(realpath "$1")
PYTHONPATH=$(realpath "$(dirname "$0")/../../python")
export PYTHONPATH
python=$(python3 -c 'import sys; print(sys.executable)')
reproduce=("$python" -B -m timing.reproduce --build "$build")
compare=("$python" -B -m timing.compare)
cd "$scratch" || exit

mkdir theirs
cat >theirs/recipe.json <<'END'
{"format": 1, "repeat": 2, "sizes": {"join": [8, 9], "backtrack": [8]}, "once_from": 9,
 "kernel_size": {"join": 8, "backtrack": 8}, "scale_size": {"join": 9, "backtrack": 9},
 "scale_repeat": 2, "threads": [1, 3], "counter_sizes": [8], "list_size": 8, "estimates": [[12, 1]],
 "replay": [10, 4], "ladder_size": 11}
END
echo '{"format": 1, "counters": {"theirs": "touch ran {n}"}}' >theirs/results.json
run "${reproduce[@]}" 'our run' --like theirs --counter "other='$build/src/nqueens' {n} -t {threads}"
check 'reproduce follows a recipe' gave 0 'our run/report.html' '*only if given with --counter*'
check "but runs no stranger's command" test ! -e ran
check 'the recipe is kept as it was' cmp <(jq --sort-keys . theirs/recipe.json) <(jq --sort-keys . 'our run/recipe.json')
run cat 'our run/results.json'
check 'the raw data has both engines and the other counter' json_has '([.cases[].program] | unique)
  == ["backtrack", "join", "list", "other"] and [.scaling[].runs[].threads] == [1, 3, 1, 3]'
check 'and no folder that was typed' json_has "tostring | contains(\"$build\") | not"
check 'the report holds its four plots' test "$(grep -c 'src="data:image/svg' 'our run/report.html')" = 4
check 'every peak of memory is known' json_has 'all(.cases[]; .peak_mib > 1)'

run "${reproduce[@]}" wrong --like theirs --counter 'liar=echo {n} 920'
check "another counter's wrong count is status 5" gave 5 '' '*liar did not print 92*'
stops_early() {
  local before
  before=$(find . -name results.json -exec cksum {} +)
  run "${@:3}"
  check "reproduce stops early: $2" gave "$1" '' "reproduce: *$2*"
  check 'with nothing timed, in any folder' test "$(find . -name results.json -exec cksum {} +)" = "$before"
}
stops_early 2 '--threads must' "${reproduce[@]}" new --threads 1,,2
stops_early 2 'cannot write' "${reproduce[@]}" theirs/recipe.json/new
stops_early 2 'not empty' "${reproduce[@]}" theirs
stops_early 2 'no program' "${reproduce[@]}" new --counter 'x=./absent {n}'
stops_early 4 'gnuplot is missing' env PATH=/nowhere "${reproduce[@]}" new
jq '.threads = ["1; touch ran"]' 'our run/recipe.json' >theirs/recipe.json
stops_early 2 "'threads' is missing or malformed" "${reproduce[@]}" new --like theirs

# made_up FOLDER FACTOR WORKLOAD CPU
made_up() {
  mkdir "$1"
  touch "$1/recipe.json"
  jq --null-input "{format: 1, environment: {cpu: \"$4\"}, cases: [{workload: \"$3\", program: \"join\",
    kernel: \"auto\", threads: 1, cpu_seconds: [0.98, 1.03, 1, 0.97, 1.02, 1] | map(. * $2)}]}" >"$1/results.json"
}
made_up base 1 join-20-v1 A
made_up slower 1.1 join-20-v1 A
made_up alike 1.03 join-20-v1 B
made_up recut 2 join-20-v3 A
run "${compare[@]}" base slower
check 'compare finds a slowdown' gave 0 '*1.100*1.055-1.147*10.0% slower' ''
run "${compare[@]}" base alike
check 'or none, and warns of another machine' gave 0 '*no significant difference' '*machines differ in cpu*'
run "${compare[@]}" base recut
check 'it gives no ratio across workloads' gave 0 '*v1*no ratio*v3*no ratio*' ''
run "${compare[@]}" 'our run' 'our run'
check 'it reads what reproduce writes' gave 0 '*join-8-v3 * 1.000 *scale*' '*warning for our run: too short*'
jq '.cases[0].cpu_seconds = [0.3, 3, 1]' base/results.json >alike/results.json
run "${compare[@]}" base alike
check 'a wide interval is inconclusive, and the columns agree with the ratio' gave 0 '* 0.9998 * 0.9655 * 0.966 *inconclusive*' ''
for name in a b "c'\`touch ran\`"; do "$build/src/nqueens" scale 9 --threads 1,2 --repeat 2 --json >"$name.json" 2>/dev/null; done
run "${compare[@]}" ./*.json --plot three.svg
check 'it compares and draws three files of scale' gave 0 '*b.json against*against*' '*'
check "and runs nothing that a name says" test -s three.svg -a ! -e ran
run "${compare[@]}" base absent
check 'a missing folder is status 2' gave 2 '' '*cannot read absent/results.json*'

made_up_score() {
  jq --null-input "{workload: \"score-v1\", environment: {cpu: \"A\"}, scores: [{engine: (\"join\", \"backtrack\"),
    all_threads: (false, true), solutions_per_second: $2, low: ($2 * 0.99), high: ($2 * 1.01)}]}" >"$1"
}
made_up_score old.score 1e9
made_up_score new.score 1.2e9
run "${compare[@]}" old.score new.score old.score --plot scores.svg
check 'it compares scores' gave 0 '*single thread *1000.0 *1200.0 *1.200 *20.0% faster*no significant difference*' ''
check 'and draws their bars' grep -q 'Score, in million solutions' scores.svg
run "${compare[@]}" old.score a.json
check 'a score compares only with scores' gave 2 '' '*a.json is not a score*'
run "${compare[@]}" old.score new.score --plot scores.png
check 'a plot is not written under the name of another format' gave 2 '' '*only SVG*'

cp b.json kept
run "${compare[@]}" a.json b.json --plot b.json
check 'a plot does not replace its input' test "$status" = 2 -a "$(cat b.json)" = "$(cat kept)"
run "${compare[@]}" a.json b.json --plot three.svg
check 'but does replace a plot' gave 0 '*' '*'
run "${compare[@]}" absent absent --plot absent/plot.svg
check 'a plot that cannot be written is found out first' gave 4 '' '*absent/plot.svg*'

steady='.warnings = [] | .runs[] |= (.samples = [1, 1.01, 0.99] | .cpu_samples = .samples)'
jq -c "$steady" a.json >quiet.json
jq -c '.runs[].samples |= map(. * 9)' quiet.json >waited.json
run "${compare[@]}" quiet.json waited.json
check 'one thread is compared by its CPU time' gave 0 '* 1 * 1.000 *no significant*2 *slower' ''
jq -c '.warnings = ["throttling: other work"]' waited.json >busy.json
run "${compare[@]}" quiet.json busy.json
check 'a throttled run gets no verdict, and its warning is shown' gave 0 '*no verdict*no verdict*' '*busy.json: throttling*'
jq -c '.warnings = ["throttling: other work"]' new.score >busy.score
run "${compare[@]}" old.score busy.score
check 'nor does a throttled score' test "$status" = 0 -a "${out/faster/}" = "$out"
jq '.cases[0] |= (.seconds = (.cpu_seconds | map(. * 2)))' slower/results.json >alike/results.json
run "${compare[@]}" base alike
check 'nor a whole count that had its CPU half the time' gave 0 '*no verdict*' ''
jq -c '., (.kernel = "other" | .bind = "none")' quiet.json >two.json
run "${compare[@]}" quiet.json two.json --plot two.svg
check 'other kernels and bindings are told of' gave 0 '*' '*differ in kernel*differ in bind*'
check 'and named in the plot' grep -q 'two.json, kernel other, bind none' two.svg
jq -c '.workload = "\u001b[31m" | .warnings = ["\u001b[2J"]' quiet.json >$'\e]]>.json'
run "${compare[@]}" quiet.json $'\e]]>.json' quiet.json --plot odd.svg
check "a stranger's text drives no terminal" test "$status" = 0 -a "$(grep -c $'\e' <<<"$out$err")" = 0
check 'and breaks no SVG' "$python" -c 'import xml.dom.minidom as m; m.parse("odd.svg")'
run "$build/bench/nqueens-bench" --benchmark_format=json --benchmark_min_time=0 --benchmark_filter=ladder/n:11
check "Google Benchmark's context names the build" json_has '.context | all(.nqueens_version, .nqueens_commit, .nqueens_compiler, .nqueens_kernel; length > 0)'
