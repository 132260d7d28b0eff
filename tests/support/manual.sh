# shellcheck shell=bash
# In a `console` block of the manual, each line after "$ " is a command, and the other lines are all
# that they print. A `c` or `python` block is saved as example.c or example.py, for the commands
# that follow. They run in the current folder, with the `nqueens` of the path.

# run_block NAME TEXT LACKING...
run_block() {
  # The tests cannot run themselves.
  local block=${2%%'$ scripts/test'*} word
  for word in "${@:3}"; do [[ $block != *"$word"* ]] || return 0; done
  run bash -c "exec 2>&1; $(sed -n 's/^\$ //p' <<<"$block")" </dev/null
  # shellcheck disable=SC2154
  check "$1: ${block%%$'\n'*}" test "$out" = "$(grep -v '^\$ ' <<<"$block")"
}

# run_examples PAGE LACKING...: leaves out the blocks that name something that is lacking.
run_examples() {
  local kind='' text='' line
  mkdir -p scripts
  ln -sf "$(command -v nqueens)" scripts/run
  while IFS= read -r line; do
    if [[ $line != '```'* ]]; then
      text+=$line$'\n'
      continue
    fi
    case $kind in
      console) run_block "${1##*/}" "$text" "${@:2}" ;;
      c) printf %s "$text" >example.c ;;
      python) printf %s "$text" >example.py ;;
    esac
    kind=${line#'```'} text=
  done <"$1"
}
