#!/usr/bin/env bash
# Runs the one x86-64 binary on emulated CPUs. A wrong dispatch would die of SIGILL.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

binary=$1
while read -r cpu kernels; do
  nqueens=(qemu-x86_64 -cpu "$cpu" "$binary")
  run "${nqueens[@]}" info --json
  check "$cpu has $kernels" json_has "(.kernels | join(\", \")) == \"$kernels\""
  prints 45752 14 --double-check --unique
  prints 'passed: *' selftest --seconds 1
  run "${nqueens[@]}" estimate 12 --seconds 0.2 --json
  check "$cpu estimates" json_has '.n == 12'
  refuses "usable kernels: $kernels" 8 --kernel avx512
done <<END
qemu64 portable
Nehalem portable
max,-bmi2 portable
max,-xsave portable
max,-avx512f portable, avx2
max,-avx512f,vendor=HygonGenuine portable, avx2
END
