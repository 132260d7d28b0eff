#!/usr/bin/env bash
# scripts/slurm, against mocks of sbatch and scontrol. The argument is nqueens.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
program=$(realpath "$1")
slurm=$(realpath "$(dirname "$0")/../../scripts/slurm")
cd "$scratch" || exit

# The mock runs each task at once, with no environment but Slurm's own.
mkdir mocks
cat >mocks/sbatch <<'END'
#!/usr/bin/env bash
echo "$*" >>submitted
last=0
[[ $* =~ --array\ 0-([0-9]+) ]] && last=${BASH_REMATCH[1]}
until [[ $1 == */scripts/slurm ]]; do shift; done
for ((task = 0; task <= last; task++)); do env -i PATH="$PATH" SLURM_ARRAY_TASK_ID=$task "$@" 2>>log; done
wc -l <submitted
END
cat >mocks/scontrol <<'END'
#!/bin/sh
if [ "$1" = show ]; then printf 'MaxArraySize            = 3\nSchedulerParameters     = %s\n' "$SCHEDULER"; else echo "$*" >>requeued; fi
END
chmod +x mocks/*
PATH=$PWD/mocks:$PATH

mkdir campaign
"$program" 14 --split 1 --shard 0/5 --checkpoint campaign/shard-0-of-5.journal 2>/dev/null
NQUEENS=$program NQUEENS_OPTIONS='--label night' run "$slurm" 14 5 campaign --export=NONE -p long --cpus-per-task 32 --time 12:00:00
check 'a count needs no environment, and follows the split in its folder' test "$(cat campaign/count.txt)" = 365596
check 'the shards get their options' grep -q label=night campaign/shard-4-of-5.journal
run cat submitted
check 'arrays keep within MaxArraySize' gave 0 $'*--array 0-2 *\n*--array 0-1 *\n*afterany:1:2 *' ''
check 'the merge job gets the partition, and no resources' test "$(tail -n 1 submitted | grep -e '-p long' | grep -cv -e --cpus -e --time -e --array)" = 1
rm campaign/shard-3-* campaign/all.journal
run "$slurm" --merge 14 5 campaign "$program"
check 'a merge that fails leaves no count' test "$status" = 3 -a ! -e campaign/count.txt

rm submitted
SCHEDULER=bf_continue,max_array_tasks=2 NQUEENS=$program run "$slurm" 8 3 narrow
run cat submitted
check 'and within max_array_tasks' gave 0 $'*--array 0-1 *\n*--array 0-0 *' ''

runs_out_of_time() {
  rm -f long/*.journal
  SLURM_RESTART_COUNT=50 SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=0 "$slurm" --shard 26 1 long "$program" -t1 2 2>/dev/null &
  until [[ -s long/shard-0-of-1.journal ]]; do sleep 0.05; done
  kill -USR1 $!
  wait $!
}
mkdir long
for _ in 1 2 3; do runs_out_of_time; done
check 'only its own requeues count against the limit' test "$(grep -c 'requeue 7_0' requeued)" = 2

rm -f submitted
NQUEENS=$program run "$slurm" 8 1 '100%j'
check "a % in the folder's name is not one of Slurm's patterns" test "$(grep -c -e '--output [^ ]*/100%%j/' submitted)" = 2
