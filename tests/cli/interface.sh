#!/usr/bin/env bash
# What callers and maintainers rely on. The arguments are the shared and the static library.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/tap.sh"
root=$(realpath "$(dirname "$0")/../..")

run diff "$root/tests/interface/symbols.txt" <(nm --dynamic --defined-only --format=just-symbols "$1" | LC_ALL=C sort)
check 'the shared library exports just the listed functions' gave 0 '' ''
run diff "$root/tests/interface/symbols.txt" <(grep '^NQ_API' "$root/include/nqueens.h" | grep -o 'nq_[a-z0-9_]*(' | tr -d '(' | LC_ALL=C sort)
check 'which are those of the header' gave 0 '' ''
run objdump --private-headers "$1"
check 'it has its soname' gave 0 '*SONAME*libnqueens.so.1'$'\n*' ''
run nm --dynamic --undefined-only --format=just-symbols --without-symbol-versions "$1"
check 'it cannot print, exit or set what the process shares' test -n "$out" -a -z "$(grep -E \
  '^(stdout|stderr|_*v?printf(_chk)?|puts|perror|_?exit|abort|signal|sigaction|setenv|setlocale|omp_set_.*)$' <<<"$out")"
run nm --extern-only --defined-only --format=just-symbols "$2"
check "no name in the static library can clash with a caller's" test -n "$out" -a -z "$(grep -v '^nq_' <<<"$out")"

run grep --recursive --exclude-dir={cli,mpi,timing} --extended-regexp '"[^"]*--[a-z]' "$root/src" --include='*.c'
check "no message of the library names a flag of the program" gave 1 '' ''

run grep --recursive --exclude-dir={system,mpi,timing} --extended-regexp \
  '#include <(sys/|(unistd|fcntl|glob|poll|dlfcn|iconv|signal|windows|io)\.h)|_WIN32|__linux__|\<fopen\(' "$root/src"
check 'only src/system knows the operating system' gave 1 '' ''

strictly=(-Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -I "$root/include")
run "${CC:-cc}" -std=c11 "${strictly[@]}" -x c "$root/include/nqueens.h"
check 'the header compiles alone as C11' gave 0 '' ''
run "${CXX:-c++}" -std=c++11 "${strictly[@]}" -x c++ "$root/include/nqueens.h"
check 'and as C++' gave 0 '' ''
run "${CC:-cc}" -std=c11 "${strictly[@]}" "$root/tests/interface/layout.c"
check 'its types keep their layout' gave 0 '' ''

while read -r folder allowed; do
  run grep --recursive --no-filename '^#include "[a-z]*/' "$root/src/$folder"
  check "src/$folder uses only: $allowed" test -n "$out" -a -z "$(grep -vE "\"($folder|$allowed|system)/" <<<"$out")"
done <<END
system system
core core
machine core
boards core
drawing core|boards
journal core
run core|machine
backtrack core|machine
join core|machine
monte_carlo core|machine|run|backtrack
call core|machine|journal|run|backtrack|join|monte_carlo
checks core|run|backtrack|join|call
counting core|journal|run|backtrack|join|call|checks
api core|machine|boards|journal|run|backtrack|join|monte_carlo|call|checks|counting
cli cli
END
