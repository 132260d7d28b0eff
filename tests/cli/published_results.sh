#!/usr/bin/env bash
# Each journal in results/ is whole, and is the one that its audit and the page describe.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
results=$(dirname "$0")/../../results

for compressed in "$results"/q*.journal.xz; do
  name=$(basename "$compressed" .journal.xz)
  report=$results/$name-audit.md
  xz --decompress --stdout "$compressed" >"$scratch/$name"

  # merge also compares the total with the published one.
  run "${nqueens[@]}" merge "$scratch/$name"
  check "$name is whole" gave 0 '[1-9]*' ''
  check "the page gives the total of $name" grep -qF "| Q(${name#q}) | $out |" "$results/README.md"

  read -r digest _ < <(sha256sum "$scratch/$name")
  check "the audit of $name is of this journal" grep -qE "^ +SHA-256: +$digest\$" "$report"
  check "the audit of $name passed" grep -qE '^ +Verdict: +passed$' "$report"
done
