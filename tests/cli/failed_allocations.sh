#!/usr/bin/env bash
# Fails each of the program's allocations in turn. The argument is its starvable copy.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

# survives OUT ARGUMENT...: each run has this output, or else status 4 and a reason.
survives() {
  local number
  for ((number = 0; ; number++)); do
    NQ_STARVE=$number run "${nqueens[@]}" "${@:2}"
    [[ $err != *LEAK* ]] && { gave 0 "$1" '*' || gave 4 '*' 'nqueens: *[mM]emory*'; } || return
    [[ $err == *UNTOUCHED* ]] && break
  done
  ((number > 0 && status == 0))
}

printf '1 3 0 2\n2 0 3 1\n' >"$scratch/boards"
check 'count' survives '{"n":4,"count":"1",*}'$'\n''{"n":4,"count":"1",*}' --board "$scratch/boards" --json -t 1
check 'slice' survives '{"n":4,"count":"0",*"rows":\[0\],"columns":null}' slice 4 --rows 0 --json -t 1
check 'list' survives '<svg*2 boards*</svg>' list 4 --format svg -t 1
check 'first' survives '1 3 0 2' first 4 -t 1
check 'check' survives '*"valid":true*"valid":true*"missing":"0"}' check --all --json "$scratch/boards"
check 'todo' survives '8 *journal' todo 8 --parts 1
check 'a timeline' survives 2 4 --timeline "$scratch/trace.json"
check 'scale' survives '{"workload":*"runs":\[{"threads":1,*"command":*"complete":true}' scale 1 --engine backtrack -t 1 --repeat 1 --json
