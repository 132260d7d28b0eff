# shellcheck shell=bash
# Commands and options are read from the program's own help, so they cannot go stale.
_nqueens() {
  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} command=count words=
  [[ ${COMP_WORDS[1]} == [a-z]* ]] && ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
  # The shell makes a word of the = in --option=value.
  [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word == = ]] && word=
  case $option in
    --engine | --recount-by) words='auto join backtrack' ;;
    --kernel) words="auto $("$1" info | sed -n 's/,//g; s/^Kernels://p')" ;;
    --bind) words='auto none compact spread' ;;
    --format) words='columns board json svg csv' ;;
    --base) words='0 1' ;;
    *)
      if [[ $word == -* ]]; then
        words=$("$1" "$command" --help 2>/dev/null | sed -n 's/^  [-a-z, ]\{4\}\(--[a-z-]*\).*/\1/p')
      elif ((COMP_CWORD == 1)); then
        words=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
      fi
      ;;
  esac
  # shellcheck disable=SC2207 # macOS has a bash with no mapfile
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _nqueens nqueens
