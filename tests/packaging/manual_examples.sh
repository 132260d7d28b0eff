#!/usr/bin/env bash
# Runs the manual's examples against a build, whose folder is the argument.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/manual.sh
source "$(dirname "$0")/../support/manual.sh"
root=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
meson install -C "$build" --no-rebuild --quiet --destdir "$scratch/root"
package=$(find "$scratch/root" -name nqueens.pc)
sed -i "s|^prefix=|&$scratch/root|" "$package"
export PATH=$build/src:$PATH PKG_CONFIG_PATH=${package%/*} LD_LIBRARY_PATH=${package%/*}/..
use_installed_python "$scratch/root"
cd "$scratch" || exit

lacking=()
[[ -n $PYTHONPATH ]] || lacking+=(python3)
manual=$(dirname "$(find "$scratch/root" -name CHANGELOG.md)")
for page in "$manual"/*.md "$manual"/{docs,results}/*.md; do
  run_examples "$page" "${lacking[@]}"
  while read -r link; do
    [[ -e ${page%/*}/$link ]] || broken+=" $link"
  done < <(grep -oE '\]\([^)#:]+[)#]' "$page" | tr -d '])(#')
done
check 'the C and Python examples were there to run' test -x example -a -s example.py
check "every link has its file${broken+:$broken}" test -z "${broken-}"

options=$(for command in $(nqueens --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p'); do
  echo "$command"
  nqueens "$command" --help | grep -oE -- ' --[a-z-]+'
done | sort -u)
names_all() {
  local option text
  text=$(sed 's/\\f[BIR]//g; s/\\-/-/g' "$@")
  for option in $options; do grep -qE -- "$option([^a-z-]|$)" <<<"$text" || { out=$option && return 1; }; done
}
check 'the man page names every command and option' names_all "$root/docs/nqueens.1"
check 'and so does the manual' names_all "$root"/docs/*.md
