#!/usr/bin/env bash
# Counts on Dask, with the build whose folder is the first argument. `dask.sh FOLDER 23 10 --apart` is
# the full rehearsal; see fleet.py.
# shellcheck source=tests/support/isolate.sh
source "$(dirname "$0")/../support/isolate.sh"
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
tests=$(realpath "$(dirname "$0")")
meson install -C "$1" --no-rebuild --quiet --destdir "$scratch/root"
use_installed_python "$scratch/root"
cd "$scratch" || exit

rehearsal=("${@:2}")
if (($# == 1)); then
  rehearsal=(21 2)
  run python3 -B "$tests/test_distribute.py"
  check 'distribute() copes with faulty workers' gave 0 '' '*OK*'
fi
run python3 -B "$tests/fleet.py" "${rehearsal[@]}"
check 'a count survives the deaths of its workers and its client' gave 0 'ok *ok *ok *' ''
check 'with each chunk recorded once' test "${out/not ok/}" = "$out"
