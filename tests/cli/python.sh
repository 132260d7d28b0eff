#!/usr/bin/env bash
# Installs the build whose folder is the argument, and runs the Python package's tests on that.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/tap.sh"
tests=$(realpath "$(dirname "$0")/../python")
meson install -C "$1" --no-rebuild --quiet --destdir "$scratch/root"
use_installed_python "$scratch/root"
cd "$scratch" || exit

while read -r name; do
  run python3 -B "$tests/test_package.py" "Package.$name"
  check "${name//_/ }" gave 0 '' '*OK*'
done < <(sed -n 's/^    def \(test_[a-z_0-9]*\).*/\1/p' "$tests/test_package.py")
run python3 -B "$tests/../../scripts/colorsplit.py" 28 2047
check 'a sum that ColorSplit published is reproduced' gave 0 '28 2047 1968 equals*' ''
