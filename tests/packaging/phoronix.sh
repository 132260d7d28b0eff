#!/usr/bin/env bash
# The Phoronix profile picks each of four different scores. The argument is nqueens.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
definition=$(dirname "$0")/../../scripts/phoronix-profile/results-definition.xml

mapfile -t templates < <(sed -n 's/.*<OutputTemplate>\(.*thread:.*\)<.*/\1/p' "$definition")
mapfile -t hints < <(sed -n 's/.*<LineHint>\(.*thread:\)<.*/\1/p' "$definition")
run "${nqueens[@]}" score --seconds 0.01
out=$(awk '/^[a-z]* *[a-z]*-thread:/ { sub(/[0-9]+\.[0-9]/, ++scores) } 1' <<<"$out")

# As the suite does: the last line with the hint, and its word in the place of the template's.
picks() {
  local place
  [[ ${templates[$1]} == *"${hints[$1]}"* ]] || return
  place=$(wc -w <<<"${templates[$1]%%#_RESULT_#*}")
  [[ $(grep -F "${hints[$1]}" <<<"$out" | tail -n 1 | awk -v word=$((place + 1)) '{ print $word }') == $(($1 + 1)) ]]
}
for i in 0 1 2 3; do check "the profile picks score $i" picks $i; done
