# shellcheck shell=bash
# What the shell tests share. Each gets the command that runs nqueens as its arguments.
set -u
unset OMP_NUM_THREADS OMP_PROC_BIND OMP_PLACES OMP_THREAD_LIMIT OMP_DYNAMIC "${!SLURM_@}"

nqueens=("$@")
scratch=$(mktemp -d)
# The journals of long counts stay out of the user's own folder.
export XDG_STATE_HOME=$scratch/state
checks=0
trap 'rm -rf "$scratch"; echo "1..$checks"' EXIT

# Leaves $out, $err and $status.
run() {
  out=$("$@" 2>"$scratch/err")
  status=$?
  err=$(cat "$scratch/err")
}

# check NAME COMMAND...: passes if the command succeeds.
check() {
  local name=$1
  shift
  checks=$((checks + 1))
  if "$@"; then
    echo "ok $checks - $name"
  else
    echo "not ok $checks - $name"
    printf 'status %s\nstdout: %s\nstderr: %s\n' "${status-}" "${out-}" "${err-}" | sed 's/^/# /'
  fi
}

# gave STATUS OUT ERR: the last run ended so. OUT and ERR are patterns.
gave() {
  # shellcheck disable=SC2053
  [[ $status == "$1" && $out == $2 && $err == $3 ]]
}

# prints OUT ARGUMENT...: nqueens succeeds with just this output.
prints() {
  local expected=$1
  shift
  run "${nqueens[@]}" "$@"
  check "nqueens $*" gave 0 "$expected" ''
}

one_line_refusal() {
  gave 2 '' "nqueens: *$1*" && [[ $err != *$'\n'* ]]
}

# refuses WORDS ARGUMENT...: status 2, no output, and one line that has the words.
refuses() {
  local words=$1
  shift
  run "${nqueens[@]}" "$@"
  check "refuses $(printf '%q ' "$@")" one_line_refusal "$words"
}

# json_has FILTER: the last run's lines of JSON all pass the jq filter.
json_has() {
  [[ -n $out ]] && jq --exit-status --slurp "all($1)" <<<"$out" >/dev/null
}

# use_installed_python ROOT: python3 then finds the package that was installed under ROOT.
use_installed_python() {
  local package
  package=$(find "$1" -name '_native*.so' -print -quit)
  export PYTHONPATH=${package%/nqueens/*}
  # The one that the package was built for, which has the system's NumPy, pandas and Dask.
  [[ -z ${NQ_TEST_PYTHON-} ]] || PATH=${NQ_TEST_PYTHON%/*}:$PATH
}
