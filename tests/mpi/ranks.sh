#!/usr/bin/env bash
# The arguments are nqueens, nqueens-mpi and mpi_sums. mpirun listens on every address, so this runs
# in a network namespace that has only loopback.
# shellcheck source=tests/support/isolate.sh
source "$(dirname "$0")/../support/isolate.sh"
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

plain=$1 parallel=$2 sums=$3
# Open MPI 4 and 5 read these, and MPICH needs none.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
mpirun=(mpirun --bind-to none)

# Drops what the launcher itself says, such as its banner after a status other than 0.
launch() {
  timeout 120 "${mpirun[@]}" "$@" </dev/null 2>"$scratch/all" | grep -v -e '^=' -e '^$'
  local status=${PIPESTATUS[0]}
  grep '^nqueens' "$scratch/all" >&2
  return "$status"
}
nqueens=(launch -np 3 "$parallel")

prints 95815104 17
prints $'8 12\n9 46' count 8..9 --unique --double-check --threads 2
printf '%s\n' '-1 -1 -1 3 1 -1 -1 -1' '-1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 0' >"$scratch/boards"
prints $'2\n11892' --board "$scratch/boards"
refuses 'from 1 to 32' 33
run "${nqueens[@]}" 14 --json --threads 2 --engine backtrack
check 'every thread of every rank takes part' json_has '.count == "365596" and .threads == 6'
run launch -np 3 "$sums"
check 'sums past 2^64 pass between ranks' gave 0 1267650600237452773533557981683500 ''
run "${nqueens[@]}" 30 --time-limit 0.5
check 'the time limit stops every rank' gave 3 '' '*time limit*'
run launch -np 1 "$parallel" 12 : -np 1 "$parallel" 12 --memory 1M
check 'a rank that fails ends the job, with no count' gave 2 '' '*memory*'

run launch -np 1 "$parallel" 1 --split 1 : -np 1 "$parallel" 1 --split 2
check 'ranks must agree on the split, even with as many chunks' gave 2 '' '?*'
"$plain" 15 --split 1 --shard 0/2 --checkpoint "$scratch/old" 2>/dev/null
run "${nqueens[@]}" 15 --checkpoint "$scratch/old" --json
check "every rank follows the journal's split" json_has '.count == "2279184" and .split == 1'

# MPICH starts its ranks through a proxy.
ranks_of() {
  local child
  for child in $(pgrep --parent "$1"); do
    if [[ $(ps -o comm= "$child") == nqueens-mpi ]]; then echo "$child"; else ranks_of "$child"; fi
  done | xargs
}

"${mpirun[@]}" -np 2 "$parallel" 24 --time-limit 3 --checkpoint "$scratch/frozen" </dev/null >/dev/null 2>"$scratch/err" &
job=$!
while kill -0 $job 2>/dev/null && [[ ! -s $scratch/frozen ]]; do sleep 0.02; done
read -ra ranks < <(ranks_of $job)
kill -STOP "${ranks[1]}"
wait $job
check 'a frozen rank does not hold the job' grep -q 'does not answer' "$scratch/err"

journal=$scratch/journal
has_records() { [[ -f $journal ]] && (($(wc -l <"$journal") > 30)); }
"${mpirun[@]}" -np 3 "$parallel" 19 --checkpoint "$journal" </dev/null >/dev/null 2>&1 &
job=$!
while kill -0 $job 2>/dev/null && ! has_records; do sleep 0.02; done
read -ra ranks < <(ranks_of $job)
kill -KILL "${ranks[@]}"
wait $job
cp "$journal" "$journal.copy"
run launch -np 2 "$parallel" 19 --checkpoint "$journal" --json
check 'a killed job resumes on other ranks' json_has '.count == "4968057848" and .chunks_added < .chunks_needed - 20'
run "$plain" 19 --checkpoint "$journal.copy" --json
check 'or without MPI' json_has '.count == "4968057848" and .chunks_added < .chunks_needed - 20'
refuses 'is for n=19' 18 --checkpoint "$journal"

# Four threads share one CPU, so each chunk's wall time is several times its CPU time.
run launch -np 2 taskset -c "$(python3 -c 'import os; print(min(os.sched_getaffinity(0)))')" "$parallel" 18 --threads 2 \
  --checkpoint "$scratch/times" --json
check 'a journal gets CPU time' json_has '.recorded_seconds <= .cpu_seconds and .recorded_seconds > .cpu_seconds / 4'
