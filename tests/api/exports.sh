#!/usr/bin/env bash
# What the library exports and imports, and the layout of its types. The arguments are the shared and the static library.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
root=$(realpath "$(dirname "$0")/../..")

run diff "$root/tests/api/symbols.txt" <(nm --dynamic --defined-only --format=just-symbols "$1" | LC_ALL=C sort)
check 'the shared library exports just the listed functions' gave 0 '' ''
run diff "$root/tests/api/symbols.txt" <(grep '^NQ_API' "$root/include/nqueens.h" | grep -o 'nq_[a-z0-9_]*(' | tr -d '(' | LC_ALL=C sort)
check 'which are those of the header' gave 0 '' ''
run objdump --private-headers "$1"
check 'it has its soname' gave 0 '*SONAME*libnqueens.so.1'$'\n*' ''
run nm --dynamic --undefined-only --format=just-symbols --without-symbol-versions "$1"
check 'it cannot print, exit or set what the process shares' test -n "$out" -a -z "$(grep -E \
  '^(stdout|stderr|_*v?printf(_chk)?|puts|perror|_?exit|abort|signal|sigaction|setenv|setlocale|omp_set_.*)$' <<<"$out")"
run nm --extern-only --defined-only --format=just-symbols "$2"
check "no name in the static library can clash with a caller's" test -n "$out" -a -z "$(grep -v '^nq_' <<<"$out")"

strictly=(-Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -I "$root/include")
run "${CC:-cc}" -std=c11 "${strictly[@]}" -x c "$root/include/nqueens.h"
check 'the header compiles alone as C11' gave 0 '' ''
run "${CXX:-c++}" -std=c++11 "${strictly[@]}" -x c++ "$root/include/nqueens.h"
check 'and as C++' gave 0 '' ''
run "${CC:-cc}" -std=c11 "${strictly[@]}" "$root/tests/api/abi.c"
check 'its types keep their layout' gave 0 '' ''

unpinned() {
  "${CC:-cc}" -E -P "$root/include/nqueens.h" | python3 "$root/tests/api/public_names.py" |
    while read -r start; do grep -qF "$start" "$root/tests/api/abi.c" || echo "$start"; done
}
run unpinned
check 'and that pins every struct, field and enumerator' gave 0 '' ''
