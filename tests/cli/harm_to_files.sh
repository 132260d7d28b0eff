#!/usr/bin/env bash
# No command destroys a file that it was not meant to replace.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
nqueens=("$(realpath "$1")")
cd "$scratch" || exit

"${nqueens[@]}" 12 --checkpoint twelve >/dev/null 2>&1
"${nqueens[@]}" 11 --checkpoint other >/dev/null 2>&1
cp other kept
for link in --symbolic --physical; do
  ln "$link" other .all.merging
  prints 14200 merge twelve -o all
  check "merge writes through no link ($link) at its draft's name" cmp other kept
done
ln -s nowhere .all.merging
prints 14200 merge all -o all
check 'nor through one that leads nowhere' test ! -e nowhere -a ! -L .all.merging

xz <twelve >twelve.xz
echo '<svg xmlns="http://www.w3.org/2000/svg"/>' >drawing.svg
echo '# Notes' >notes.md
for file in twelve twelve.xz drawing.svg notes.md; do
  cp "$file" kept
  refuses 'not an earlier report or plot' audit twelve --report "$file"
  refuses 'not an earlier report or plot' estimate 6 --plot "$file"
  check "$file is as it was" cmp "$file" kept
done
: >empty
for turn in first second; do
  run "${nqueens[@]}" audit twelve --report empty
  check "a report is written a $turn time" test "$status" = 0 -a -s empty
  run "${nqueens[@]}" estimate 6 --plot plot.svg
  check 'and so is a plot' test "$status" = 0 -a -s plot.svg
done
for command in 'scale 26 --plot' 'stress --seconds 1000 --plot' 'audit - --report' 'estimate 30 --seconds 1000 --plot'; do
  read -ra words <<<"$command"
  for file in absent/file .; do
    run timeout 20 "${nqueens[@]}" "${words[@]}" "$file" </dev/zero
    check "$command $file fails before the work" gave 4 '' 'nqueens: cannot write*'
  done
done
run "${nqueens[@]}" audit absent --report unwritten
check 'that check leaves no file behind' test "$status" = 2 -a ! -e unwritten

run "${nqueens[@]}" scale 8 --repeat 1 --threads 1 --json --plot="$scratch/plot.svg"
check 'a shared result has no folder in it' json_has '.environment.command | endswith(" --plot=plot.svg")'
# shellcheck disable=SC2016
for name in 'a`split`b' 'my `old` one'; do refuses "$name" merge "$name"; done
