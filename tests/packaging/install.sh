#!/usr/bin/env bash
# Installs the build whose folder is the argument, moves it, and uses it from there.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

run meson install -C "$1" --no-rebuild --destdir "$scratch/root"
check 'meson install succeeds' gave 0 '*' '*'
run "$(find "$scratch/root" -path '*/bin/nqueens')" 10
check 'the installed program counts' gave 0 724 ''

cat >"$scratch/client.c" <<'END'
#include <nqueens.h>
#include <stdio.h>

int main(void) {
  nq_result result;
  char text[NQ_DECIMAL_SIZE];
  return nq_count(10, NULL, &result) != NQ_OK || puts(nq_to_decimal(result.count, text)) < 0;
}
END
package=$(find "$scratch/root" -name nqueens.pc)
sed -i "s|^prefix=|&$scratch/root|" "$package"
prefix=$(pkg-config --variable=prefix "$package")
read -ra flags < <(pkg-config --cflags --libs "$package")
run "${CC:-cc}" -std=c11 -Wall -Wextra -pedantic -Werror "$scratch/client.c" "${flags[@]}" -o "$scratch/client"
check 'a client builds with pkg-config' gave 0 '' ''
run env LD_LIBRARY_PATH="$(dirname "$package")/.." "$scratch/client"
check 'the client counts' gave 0 724 ''

# Asking for hwloc's own static libraries too would need packages that nothing else does.
read -ra private < <(sed -n 's/^Libs.private://p' "$package")
read -ra required < <(pkg-config --libs "$(pkg-config --print-requires-private "$package" | xargs)")
run "${CC:-cc}" "$scratch/client.c" "${flags[@]/#-lnqueens/-l:libnqueens.a}" "${private[@]}" "${required[@]}" -o "$scratch/static"
run "$scratch/static"
check 'so does one with the static library' gave 0 724 ''
run "$prefix/bin/nqueens-compare" "$prefix/bin/nqueens" "$prefix/bin/nqueens" --workload join-8 --repeat 2
check 'the installed timing tools run' gave 0 '*join-8-v3*' '*'
check 'the man page is there' test -s "$prefix/share/man/man1/nqueens.1"

completes_in_bash() {
  # shellcheck disable=SC2016
  run env PATH="$prefix/bin:$PATH" bash -c 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _nqueens nqueens; echo "${COMPREPLY[*]}"' "$prefix/share/bash-completion/completions/nqueens" nqueens "${@:2}"
  check "bash completes ${*:2}" gave 0 "$1" ''
}
completes_in_bash 'squares sample safe status slice score scale stress selftest' s
completes_in_bash '--threads --time-limit --time' list 8 --t
completes_in_bash 'portable' 8 --kernel = p

# Types into a real zsh, on a terminal of its own.
# shellcheck disable=SC2016
run env PATH="$prefix/bin:$PATH" timeout 60 zsh -fc 'zmodload zsh/zpty; zpty shell zsh -fi
  zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -uD"
  zpty -w shell $'\''nqueens fir\t4 --form\tbo\t; echo done$?'\''
  zpty -r shell screen "*done[0-9]*"; print -r -- $screen' zsh "$prefix/share/zsh/site-functions"
check 'zsh completes a command, an option and its value' gave 0 '*Q*done0*' ''

mkdir -p "$scratch/parent/subprojects"
ln -s "$(realpath "$(dirname "$0")/../..")" "$scratch/parent/subprojects/nqueens"
cp "$scratch/client.c" "$scratch/parent"
cat >"$scratch/parent/meson.build" <<'END'
project('parent', 'c')
executable('client', 'client.c', dependencies: dependency('nqueens'))
END
echo $'[wrap-file]\n[provide]\ndependency_names = nqueens' >"$scratch/parent/subprojects/nqueens.wrap"
run meson setup "$scratch/parent"{/build,} --force-fallback-for nqueens
run ninja -C "$scratch/parent/build" client
run "$scratch/parent/build/client"
check 'a client builds it as a meson subproject' gave 0 724 ''

# A system that has dnf, and none of what the build needs.
mkdir "$scratch/bare"
ln -s "$(command -v bash)" "$(command -v dirname)" "$(command -v paste)" "$scratch/bare"
ln -s "$(command -v bash)" "$scratch/bare/dnf"
run env -u CC PATH="$scratch/bare" "$(dirname "$0")/../../scripts/run" 8
check 'without apt, a script names the packages for dnf' gave 4 '' \
  '*dnf install gcc glibc-devel meson ninja-build pkgconf-pkg-config hwloc-devel zlib-devel nettle-devel jansson-devel;*'
