#!/usr/bin/env bash
# Results, JSON and refusals.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

prints 92 8
prints 0 count 3
prints $'1 1\n2 0\n3 0\n4 2' count 1..4
prints '8 92' 8..8
prints $'0 1\n1 1' 0..1
prints 14200 -t 3 12 --bind spread
prints 14200 count -t3 --engine=backtrack --kernel portable -- 12
prints 12 8 --unique
prints 724 10 --double-check --memory 1.5GiB --time-limit 1h --no-progress
prints 41 slice 12 --rows 3,4,5,6,7,10
prints 41 slice 12 --rows 10,3,4,5,6,7 --double-check
prints 41 slice 12 --rows 0x4f8
prints 0 slice 12 --rows none
prints 24 slice 22 --rows 2,3,4,5,8,9,11,12,14,17 --columns 0,5,7,12,14,17,18,19,20,21 --double-check
prints 'nqueens [0-9]*.[0-9]*.[0-9]*' --version
prints 'Usage: *Commands:*Count*estimate*boards*sample*long counts*audit*machine*score*Example:*' --help
prints 'Version:*Kernels:*portable*Threads:*, from *' info
prints 'passed: *comparisons*' selftest --seconds 0.2
for command in count list first sample check safe draw squares slice chunk estimate status merge audit scale score stress selftest info; do
  prints "Usage: nqueens $command *Example:*nqueens $command*" "$command" --help
done

run "${nqueens[@]}" 9 --time
check '--time goes to standard error' gave 0 352 'Seconds: [0-9]*.[0-9][0-9][0-9]'
run "${nqueens[@]}" 9 --progress
check '--progress gives plain lines when redirected' gave 0 352 'n=9: 0.0%, * left*'
run "${nqueens[@]}" estimate 8 --seconds 1000
check 'estimate names its figures' gave 0 'Q(8):*Core-seconds:*Wall time:*Memory:*' '*'
run "${nqueens[@]}" estimate 18 --seconds 0.000001 --threads 1
check 'estimate says when it cannot be trusted, and what would do' gave 0 'Q(18):*' '*try --seconds [1-9]*'
run "${nqueens[@]}" estimate 100 --seconds 1
check 'estimate goes past n=32' gave 0 'Q(100): *.*e11[678] (*ln Q(100): *Samples:*' '*'
run "${nqueens[@]}" estimate 8,300 --seconds 0.5 --json
check 'what has no meaning or does not fit is null' json_has 'if .n == 8 then .count == 92 and .count_reliable and .published == "92"
  else .count == null and .core_seconds == null and .engine == null and .published == null and .ln_count > 1100 end'
run "${nqueens[@]}" estimate 3..4,40 --seconds 0.2 --csv --plot "$scratch/q.svg"
check 'a list gives a row for each size' gave 0 $'n,count,*\n3,0,0,0,,,,*,0\r\n4,2,2,2,0.69*,2\r\n40,*' '*'
check 'and a plot' grep -q "Simkin's limit" "$scratch/q.svg"
# The first two rows have only the first column, which no single line shows.
dead_end() {
  local free
  free=$(printf '.%.0s' $(seq "$1"))
  printf ".${free//./*}\n%.0s" 1 2 && printf ".$free\n%.0s" $(seq $(($1 - 1)))
}
run "${nqueens[@]}" estimate --board - --seconds 1000 --engine join --json < <(dead_end 11)
check 'a count that fits the time is exact' json_has '.exact_count == "0" and .count_high == 0 and .reliable'
run "${nqueens[@]}" estimate --board - --seconds 0.2 --engine join --json < <(dead_end 25)
check 'a sample with no hit claims nothing' json_has '.count == 0 and .count_high == null and .reliable == false and .count_reliable == false'

run "${nqueens[@]}" 7..8 --json --threads 2
check 'count --json' json_has '.count == {"7": "40", "8": "92"}[.n | tostring] and .complete and .engine == "join"
  and .threads == 2 and (.kernel | type) == "string" and .seconds > 0 and .cpu_seconds >= 0'
run "${nqueens[@]}" slice 12 --rows 0,3,8,9 --json
check 'slice --json' json_has '.count == "5" and .rows == [0, 3, 8, 9] and .columns == null'
run "${nqueens[@]}" estimate 10 --json --seconds 1000
check 'estimate --json' json_has '.n == 10 and .core_seconds > 0 and .count_low == 724 and .exact_count == "724"'
run "${nqueens[@]}" estimate 12 --block 5,2 --engine join --cores 64 --json --seconds 0.5
check 'estimate takes a board and --cores' json_has '.threads == 64 and .journal_bytes > 0 and .count > 8000 and .count < 20000'
run "${nqueens[@]}" info --json
# shellcheck disable=SC2016
check 'info --json' json_has '.kernel as $best | (.kernels | index($best)) != null and .threads >= 1 and .version != null'
run "${nqueens[@]}" selftest --seconds 0.1 --json
check 'selftest --json' json_has '.passed and .comparisons > 0'

for size in 0 -1 33 8x 1e3 '' ' 8' +8 8.0 0x8 - 99999999999999999999999 18446744073709551624 $'8\n9'; do
  refuses 'from 1 to 32' "$size"
done
for range in 5..4 -1..4 4..33 4.. ..4 1..2..3 1...3; do refuses 'A..B' "$range"; done
for threads in 0 -2 4097 two ''; do refuses '--threads must' 8 --threads "$threads"; done
for time in 0 -1 1e3 inf 5x . ''; do refuses '--time-limit must' 8 --time-limit "$time"; done
for size in 0 -1G 1X 1Gi G 99999999999T; do refuses '--memory must' 8 --memory "$size"; done
for rows in '' '1,' ,1 1,,2 32 -1 '1 2'; do refuses '--rows must' slice 8 --rows "$rows"; done
for shard in 3/3 1 0/0 -1/2 1/ /2 1/2/3 0/1000000001; do refuses '--shard must' 8 --shard "$shard"; done
refuses 'needs --checkpoint' 8 --shard 0/2
refuses 'must name a file' 8 --checkpoint --json
refuses 'does not apply to a range' 8..9 --checkpoint "$scratch/unused"
refuses 'one engine' 8 --double-check --checkpoint "$scratch/unused"
refuses 'has no count' 8 --unique --shard 0/2 --checkpoint "$scratch/unused"
refuses 'needs a journal' merge
refuses 'No such file' audit "$scratch/unused"
refuses 'size is missing'
refuses 'size is missing' count --time
refuses 'neither a command' cuont 8
refuses 'unexpected argument' 8 9
refuses 'unknown option' 8 --fast
refuses 'unknown option' 8 -x
refuses 'unknown option' 8 --thread 2
refuses 'needs a value' 8 --threads
refuses 'takes no value' 8 --json=yes
refuses 'auto, join, backtrack' 8 --engine gpu
refuses 'both engines' 8 --double-check --engine join
refuses 'exclude each other' 8 --progress --no-progress
refuses 'does not apply to count' 8 --rows 1
refuses 'does not apply to slice' slice 8 --rows 1 --unique
refuses 'does not apply to info' info --threads 2
refuses 'takes no argument' info 8
refuses 'from 1 to 10000' estimate 8..10001
refuses 'lists 9 twice' estimate 8..9,9
refuses 'no count to plan' estimate 40 --cores 4
refuses 'does not apply to a board' estimate 8 --queen 0,0 --plot "$scratch/unused.svg"
refuses 'only SVG*q.svg' estimate 8 --plot q.PNG
refuses "estimate 33'*first 33'*sample 33'" 33
refuses "estimate 100'*first 100'*sample 100'" list 100
refuses "first 20000'" sample 20000
refuses "nqueens list*nqueens first" 8 --print
refuses "nqueens list*nqueens first" 8 --format board
refuses "nqueens list*nqueens first" solve 8
refuses "nqueens first 8*nqueens list 8" draw 8
refuses "'nqueens 8'" -n 8
refuses 'as in 4..10' 4-10
refuses 'one of columns, board, json, svg, not' first 8 --format png
refuses 'one of board, svg, not' draw --format json
refuses 'mask such as' slice 8 --rows 0x100000000
refuses 'from 0 to 7' slice 8 --rows 0x100
refuses 'needs --rows' slice 8
refuses 'lists 1 twice' slice 8 --rows 1,1
refuses 'from 0 to 7' slice 8 --rows 1 --columns 8
refuses 'needs *MiB*--memory' 20 --memory 5M

usable=$("${nqueens[@]}" info --json | jq --raw-output '.kernels | join(", ")')
for kernel in portable avx2 avx512 neon; do
  if [[ $usable == *$kernel* ]]; then
    prints 73712 13 --kernel "$kernel" --double-check
  else
    refuses "usable kernels: $usable" 8 --kernel "$kernel"
  fi
done
