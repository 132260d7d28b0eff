#!/usr/bin/env bash
# What `scale` reports. No check depends on how fast the machine is.
# shellcheck source=tests/support/tap.sh
# shellcheck disable=SC2016
source "$(dirname "$0")/../support/tap.sh"

near='def near($x): (. - $x | fabs) < 1e-6 * (1 + ($x | fabs));'
run env OMP_WAIT_POLICY=passive "${nqueens[@]}" scale 12 --threads 4,1..2 --repeat 9 --json
check 'a series names its work' json_has '.workload == "join-12-v3" and .count == "14200" and [.runs[].threads] == [1, 2, 4]'
check 'its figures follow from its samples' json_has "$near"' .runs[0].median_seconds as $one | all(.runs[];
  (.samples | sort) as $sorted | .threads as $t | .speedup as $s | ($sorted | length) == 9
  and [.low_seconds, .median_seconds, .high_seconds] == [$sorted[1], $sorted[4], $sorted[7]]
  and (.median_seconds * $s | near($one)) and (.efficiency | near($s / $t))
  and (if $t == 1 then .serial_fraction == null else .serial_fraction | near((1 / $s - 1 / $t) / (1 - 1 / $t)) end)
  and .idle_share >= 0 and .idle_share < 1 and .steals >= 0)'
check 'nine samples give 96%' json_has "$near"' .confidence | near(1 - 20 / 512)'
check 'it keeps the environment' json_has '.environment | .variables.OMP_WAIT_POLICY == "passive"
  and (.command | startswith("nqueens scale 12 --threads 4,1..2")) and (.openmp_runtime | contains("omp"))
  and has("governor") and has("boost") and has("cpu_quota") and .load >= 0 and .cores >= 1'
check 'a short run is a warning' json_has 'any(.warnings[]; startswith("too short"))'

run "${nqueens[@]}" scale --workload backtrack-10-v1 --weak --threads 2,3 --repeat 1 --kernel portable --json
check '--weak is another workload' json_has '.workload == "backtrack-10-weak-v1" and .count == "724"
  and .kernel == "portable" and .runs[0].efficiency == 1 and .runs[1].serial_fraction == null'

cpu=$(taskset --cpu-list --pid $$ | sed 's/.*[^0-9]\([0-9]*\)$/\1/')
run taskset --cpu-list "$cpu" "${nqueens[@]}" scale 12 --threads 1,3 --repeat 1 --json --strict
check 'it shows where threads ran' json_has "all(.runs[]; .ran_on == \"$cpu\")"
check '--strict fails on oversubscription' gave 1 '*' '*warning: oversubscription: 3 threads share 1 CPU[^s]*'

run env HWLOC_SYNTHETIC='package:2 core:48 pu:2' "${nqueens[@]}" scale 8 --repeat 1 --json
check 'thread counts mark sockets and SMT' json_has '[.runs[].threads] == [1, 2, 4, 8, 16, 32, 48, 64, 96, 128, 192]'
check 'what cannot be read is null' json_has '.runs[0].ran_on == null and .environment.cpu == null'

run "${nqueens[@]}" scale 10 --threads 1,2 --repeat 2
check 'the table has a line for each thread count' gave 0 $'Workload join-10-v3*Efficiency*\n      1 *\n      2 *' '*'
OMP_ODD=$'=1+"2",\n\xff' run "${nqueens[@]}" scale 10 --threads 1,2 --repeat 2 --csv
csv_is_clean() {
  python3 -c 'import csv, sys
rows = list(csv.DictReader(sys.stdin, strict=True))
assert len(rows) == 4 and all(None not in row and None not in row.values() for row in rows)
assert float(rows[3]["seconds"]) > 0 and rows[3]["threads"] == "2" and rows[0]["count"] == "\x27724"
assert "OMP_ODD==1+\"2\", ?" in rows[0]["environment_variables"]
assert not any(cell.startswith(("=", "+", "@")) for row in rows for cell in row.values())' <<<"$out"
}
check 'CSV has a row for each sample, and its text stays text' csv_is_clean

for list in 0 '' 1,,2 '1,' 4..2 1..4097 1-4 two; do refuses '--threads must list' scale --threads "$list"; done
refuses 'lists 2 twice' scale --threads 1..3,2
run "${nqueens[@]}" scale --workload join-13-v1 --threads 1 --repeat 1 --json
check 'the first workloads keep their name' json_has '.workload == "join-13-v1" and .count == "73712"'
refuses 'unknown workload' scale --workload join-20-v0
refuses 'from 1 to 27' scale 28
refuses 'names its size' scale 12 --workload join-12-v1
refuses 'names its engine' scale --workload join-12-v1 --engine join
refuses 'exclude each other' scale --json --csv
refuses '--repeat must' scale --repeat 0
refuses '--memory' scale 20 --threads 1,64 --memory 100M

run "${nqueens[@]}" scale 12 --threads 1,2 --repeat 2 --plot "$scratch/plot.svg"
run cat "$scratch/plot.svg"
check 'a plot names its workload and its warnings' gave 0 '<svg*join-12-v3*Warning: noise*>Speedup<*>Parallel efficiency*</svg>' ''
run "${nqueens[@]}" stress --seconds 1.2 --threads 3 --engine backtrack --csv --plot "$scratch/stress.svg"
check 'stress logs each second and each thread' gave 0 $'kind,*,time,*\nsecond,*,2*T*Z,*\nthread,*,2,*\ntotal,*' '*'
check 'and plots the seconds' grep -q '<circle' "$scratch/stress.svg"
crowd=$(($(nproc) + 1))
run "${nqueens[@]}" stress --seconds 0.2 --threads $crowd --strict
check 'stress warns as scale does' gave 1 '*' '*warning: oversubscription*'
run "${nqueens[@]}" score --seconds 0.01 --threads $crowd --strict
check 'so does score, which leads with two figures' gave 1 $'Single-thread score: [1-9]*\nAll-thread score: *' '*warning: oversubscription*'
run "${nqueens[@]}" score --seconds 0.1 --json
check 'score rates both engines, even with too little time' json_has '.rounds == 3 and .single_thread > 0 and .all_threads > 0 and .environment.version != null
  and (.scores | length == 4 and all(0 < .low and .low <= .solutions_per_second and .solutions_per_second <= .high))'
