#!/usr/bin/env bash
# Installs the build whose folder is the argument, and runs the Python package's tests on that.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
tests=$(realpath "$(dirname "$0")")
meson install -C "$1" --no-rebuild --quiet --destdir "$scratch/root"
use_installed_python "$scratch/root"
cd "$scratch" || exit

while read -r name; do
  run python3 -B "$tests/test_package.py" "Package.$name"
  check "${name//_/ }" gave 0 '' '*OK*'
done < <(sed -n 's/^    def \(test_[a-z_0-9]*\).*/\1/p' "$tests/test_package.py")
nqueens=(python3 -B -m nqueens)
prints 92 8
refuses 'neither a command' eight
run python3 -B "$tests/../../scripts/colorsplit.py" 28 2047
check 'a sum that ColorSplit published is reproduced' gave 0 '28 2047 1968 equals*' ''

pnqueens=(python3 -B "$tests/../../scripts/pnqueens.py" --samples 128)
python3 -B "$tests/slices_by_search.py" >slices.csv
run "${pnqueens[@]}" slices.csv
check "a file in pnqueens' form is recounted" gave 0 'rows 0x*equals line*total: 92 equals*' ''
run "${pnqueens[@]}" <(sed 's/^8,0,2,0/8,0,0,1/' slices.csv)
check 'a wrong line is found, even if the total is right' gave 5 '*rows 0x0: 0 DIFFERS from line 2*' ''
run "${pnqueens[@]}" <(head -n 40 slices.csv)
check 'missing lines are status 3' gave 3 '*should be 92' ''
run "${pnqueens[@]}" <(sed '3s/,/;/' slices.csv)
check 'a malformed line is named' gave 2 '' '*:3: expected n,*'
