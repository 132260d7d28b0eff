#!/usr/bin/env bash
# Each journal in results/ is whole, and is the one that its audit and the page describe.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
results=$(dirname "$0")/../../results

shopt -s nullglob
for report in "$results"/q*-audit.md; do
  name=$(basename "$report" -audit.md)
  journals=("$results/$name.journal.xz" "$results/$name"-split-*.journal.xz)
  for compressed in "${journals[@]}"; do
    # merge also compares the total with the published one.
    run "${nqueens[@]}" merge - < <(xz --decompress --stdout "$compressed")
    check "${compressed##*/} is whole" gave 0 '[1-9]*' ''
    check "the page gives the total of $name" grep -qF "| Q(${name#q}) | $out |" "$results/README.md"
  done

  read -r digest _ < <(xz --decompress --stdout "${journals[@]}" | sha256sum)
  check "the audit of $name is of its journals" grep -qE "^ +SHA-256: +$digest\$" "$report"
  check "the audit of $name passed" grep -qE '^ +Verdict: +passed$' "$report"
done
