#!/usr/bin/env bash
# A count keeps to the CPUs, memory and time that it was given, whatever goes on around it.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
nqueens=("$(realpath "$1")")
support=$(realpath "$(dirname "$0")/../support")
cd "$scratch" || exit

for engine in join backtrack; do
  run env OMP_STACKSIZE=32K "${nqueens[@]}" 16 --threads 4 --engine $engine
  check "$engine counts with a small OMP_STACKSIZE" gave 0 14772512 ''
done
on_server() { run env HWLOC_SYNTHETIC='package:2 core:32 pu:1' "$@" "${nqueens[@]}" info --json; }
on_server SLURM_CPUS_PER_TASK=4 SLURM_CPUS_ON_NODE=8 SLURM_MEM_PER_CPU=100
check "a job that is not confined keeps to Slurm's grant" json_has '.threads == 4 and .memory_limit == 800 * 1048576'
on_server SLURM_CPUS_ON_NODE=8 SLURM_MEM_PER_NODE=500
check 'which may be for the node' json_has '.threads == 8 and .memory_limit == 500 * 1048576'

read -ra cpus <<<"$(python3 -c 'import os; print(*sorted(os.sched_getaffinity(0)))')"
lstopo-no-graphics --of xml machine.xml
run env HWLOC_XMLFILE=machine.xml taskset -c "${cpus[-1]}" "${nqueens[@]}" scale 12 --repeat 1 --json
check 'HWLOC_XMLFILE leaves the mask and binding in force' json_has "[.runs[].ran_on] == [\"${cpus[-1]}\"]
  and all(.warnings[]; test(\"bound\") | not)"
sed -i 's/name="CPUModel" value="[^"]*"/name="CPUModel" value="a\&#10;# b"/' machine.xml
run env HWLOC_XMLFILE=machine.xml "${nqueens[@]}" info
check "a line end in the CPU's name is tamed" test "$status" = 0 -a "${out/$'\n# b'/}" = "$out"

keeps_to() {
  "${nqueens[@]}" "${@:2}" >/dev/null 2>&1 &
  local child=$! strays=0
  sleep 0.5
  # A thread may start or end while taskset goes through them.
  for _ in 1 2 3; do taskset -apc "$1" $child >/dev/null 2>&1; done
  for _ in {1..20}; do
    sleep 0.1
    grep -hs Cpus_allowed_list /proc/$child/task/*/status | grep -qvx $'.*:\t'"$1" && strays=$((strays + 1))
  done
  kill $child && wait $child
  ((strays == 0))
}
for cpu in "${cpus[0]}" "${cpus[-1]}"; do
  check "a range keeps to CPU $cpu after taskset" keeps_to "$cpu" 19..23
  check 'and so does a benchmark on one thread' keeps_to "$cpu" scale 18 --threads 1 --repeat 1000
done

# Standard error is a full pipe that nobody reads, as a paused terminal is.
run python3 - "${nqueens[@]}" <<'END'
import os, subprocess, sys, time
reader, writer = os.pipe()
os.set_blocking(writer, False)
while True:
    try:
        os.write(writer, b"x")
    except BlockingIOError:
        break
os.set_blocking(writer, True)
child = subprocess.Popen([*sys.argv[1:], "18", "-t1", "--progress", "--checkpoint", "paused"], stderr=writer)
merge = [*sys.argv[1:], "merge", "paused"]
for _ in range(300):
    if subprocess.run(merge, stderr=subprocess.DEVNULL).returncode == 0:
        break
    time.sleep(0.1)
child.kill()
END
check 'a paused terminal does not pause the count' gave 0 666090624 ''

"${nqueens[@]}" 12 --shard 0/2 --checkpoint half 2>/dev/null
mkfifo unopened stalled
exec 3<>stalled
for command in merge status audit 'todo --parts 2' 'count --board' 'list --board'; do
  read -ra words <<<"$command"
  for pipe in stalled unopened; do
    [[ $pipe == unopened || $command == *board ]] || cat half >&3
    run timeout -s KILL 20 "${nqueens[@]}" "${words[@]}" $pipe --time-limit 0.2
    check "the time limit covers the $pipe pipe of $command" gave 3 '*' '*time limit*'
  done
done
run timeout --preserve-status --kill-after 20 --signal INT 0.5 "${nqueens[@]}" merge stalled
check 'and so does Ctrl-C' gave 130 '*' '*'
run timeout -s KILL 20 "${nqueens[@]}" count --board - --time-limit 0.2 < <(yes '')
check 'and it covers endless blank lines' gave 3 '' '*time limit*'

within_32_mib() { run env time --format %M --output peak "${nqueens[@]}" "$@" --memory 32M && (($(tail -1 peak) <= 32768)); }
yes $'.Q..\n....\n....\n....\n' | head -n 500000 >boards
check '--memory holds for many boards' within_32_mib count --board boards
check 'which are all counted' test "$(uniq -c <<<"$out" | tr -s ' ')" = ' 100000 1'
cp half busy
seq -f 'writer label=%.0f' 500000 | python3 "$support/journal.py" append half
check 'it holds for many writer lines' within_32_mib status half
check 'which are all read' gave 0 'Problem*' ''
seq 200000 | awk '{ print "writer label=" $1; print "chunk 1 " $1 " 1" }' | python3 "$support/journal.py" append busy
check 'and for many writers with records' within_32_mib merge busy --settle
check 'which are refused' gave 2 '' '*--memory does not allow*'
