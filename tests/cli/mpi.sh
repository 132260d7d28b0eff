#!/usr/bin/env bash
# The arguments are nqueens, nqueens-mpi and mpi_sums. mpirun listens on every address, so this runs
# in a network namespace that has only loopback.
if [[ -z ${NQ_TEST_ISOLATED-} ]]; then
  isolate=(unshare --net)
  ((EUID == 0)) || isolate+=(--map-root-user)
  if ! "${isolate[@]}" ip link set lo up 2>/dev/null; then
    echo '1..0 # SKIP this user cannot make a network namespace'
    exit
  fi
  NQ_TEST_ISOLATED=1 exec "${isolate[@]}" "$0" "$@"
fi
ip link set lo up
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/tap.sh"

plain=$1 parallel=$2 sums=$3
mpirun=(mpirun --quiet --allow-run-as-root --oversubscribe --bind-to none --stdin none)
nqueens=(timeout 120 "${mpirun[@]}" -np 3 "$parallel")

prints 95815104 17
prints $'8 12\n9 46' count 8..9 --unique --double-check --threads 2
printf '%s\n' '-1 -1 -1 3 1 -1 -1 -1' '-1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 0' >"$scratch/boards"
prints $'2\n11892' --board "$scratch/boards"
refuses 'from 1 to 32' 33
run "${nqueens[@]}" 14 --json --threads 2 --engine backtrack
check 'every thread of every rank takes part' json_has '.count == "365596" and .threads == 6'
run timeout 120 "${mpirun[@]}" -np 3 "$sums"
check 'sums past 2^64 pass between ranks' gave 0 1267650600237452773533557981683500 ''
run "${nqueens[@]}" 30 --time-limit 0.5
check 'the time limit stops every rank' gave 3 '' '*time limit*'
run timeout 120 "${mpirun[@]}" -np 1 "$parallel" 12 : -np 1 "$parallel" 12 --memory 1M
check 'a rank that fails ends the job, with no count' gave 2 '' '*memory*'

run timeout 120 "${mpirun[@]}" -np 1 "$parallel" 1 --split 1 : -np 1 "$parallel" 1 --split 2
check 'ranks must agree on the split, even with as many chunks' gave 2 '' '?*'
"$plain" 15 --split 1 --shard 0/2 --checkpoint "$scratch/old" 2>/dev/null
run "${nqueens[@]}" 15 --checkpoint "$scratch/old" --json
check "every rank follows the journal's split" json_has '.count == "2279184" and .split == 1'

journal=$scratch/journal
has_records() { [[ -f $journal ]] && (($(wc -l <"$journal") > 30)); }
"${mpirun[@]}" -np 3 "$parallel" 19 --checkpoint "$journal" >/dev/null 2>&1 &
job=$!
while kill -0 $job 2>/dev/null && ! has_records; do sleep 0.02; done
pkill -KILL --parent $job
wait $job
cp "$journal" "$journal.copy"
run timeout 120 "${mpirun[@]}" -np 2 "$parallel" 19 --checkpoint "$journal" --json
check 'a killed job resumes on other ranks' json_has '.count == "4968057848" and .chunks_added < .chunks_needed - 20'
run "$plain" 19 --checkpoint "$journal.copy" --json
check 'or without MPI' json_has '.count == "4968057848" and .chunks_added < .chunks_needed - 20'
refuses 'is for n=19' 18 --checkpoint "$journal"
